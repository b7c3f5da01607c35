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

// Typed text that outlives its tab. Each entry is written alone, so that two tabs do not overwrite each other's.
export function lasting(name) {
  const read = () => JSON.parse(localStorage[name] ?? "{}");
  let entries = {};
  try { entries = read(); } catch { /* Storage is blocked, so the entries last as long as the page. */ }
  function set(key, value) {
    if (value) entries[key] = value; else if (!(key in entries && delete entries[key])) return;
    try { localStorage[name] = JSON.stringify({ ...read(), [key]: value }); } catch { /* As above. */ }
  }
  return { entries, set };
}
