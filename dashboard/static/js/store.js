// What one screen remembers through a reload. Where storage is blocked, the tab's name holds it.
const shelf = (storage) => {
  let held = {};
  try { held = JSON.parse(window[storage].velada ?? "{}"); } catch { held = named()[storage] ?? {}; }
  const save = () => {
    try { window[storage].velada = JSON.stringify(held); } catch { window.name = JSON.stringify({ ...named(), [storage]: held }); }
  };
  return { held, save };
};
const named = () => (window.name.startsWith("{") ? JSON.parse(window.name) : {});

export const tab = shelf("sessionStorage");
export const device = shelf("localStorage");
