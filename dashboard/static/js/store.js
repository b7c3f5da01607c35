// What one screen remembers through a reload. Where storage is blocked, the tab's name holds it.
const shelf = (storage) => {
  let held = {};
  try { held = JSON.parse(window[storage].velada ?? "{}"); } catch { held = named()[storage] ?? {}; }
  let timer = null;
  const write = () => {
    if (timer === null) return;  // another tab may have written since
    timer = null;
    try { window[storage].velada = JSON.stringify(held); } catch { window.name = JSON.stringify({ ...named(), [storage]: held }); }
  };
  // Soon, and not while a tap is waiting to be painted.
  addEventListener("pagehide", write);
  return { held, save() { clearTimeout(timer); timer = setTimeout(write, 200); } };
};
const named = () => (window.name.startsWith("{") ? JSON.parse(window.name) : {});

export const tab = shelf("sessionStorage");
export const device = shelf("localStorage");
