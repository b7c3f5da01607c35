// What only the browser can do: double taps, the dimmer, staying awake, following, focus and the language.
(() => {
  const root = document.documentElement;

  // The second half of a double tap would land on the next screen's button, where it looks like a fresh move.
  const DOUBLE_TAP_MS = 350, SAME_SPOT_PX = 40;
  let last = null;
  addEventListener("click", (event) => {
    if (!event.detail || !event.target.closest(".stButton button, .stFormSubmitButton button, [class*=st-key-times-] button")) return;
    const again = last && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS
      && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_SPOT_PX;
    if (again || event.detail === 2) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = event;
  }, true);

  const DIM_LEVELS = 4;
  const dim = (level) => { localStorage.dim = root.dataset.dim = level % DIM_LEVELS; };
  const dimMore = () => dim(Number(root.dataset.dim) + 1);
  dim(Number(localStorage.dim) || 0);
  addEventListener("click", (event) => { if (event.target.closest(".dimmer")) dimMore(); });

  let pressed = null;
  addEventListener("keydown", (event) => {
    if (event.target.closest?.("input, textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!/^[\w ]$|^Enter$/.test(event.key)) return;
    // A key that is held down, or bounces, is a double tap too.
    if (event.repeat || (pressed?.key === event.key && event.timeStamp - pressed.timeStamp < DOUBLE_TAP_MS / 2)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    pressed = event;
    if (event.key.toLowerCase() === "b") dimMore();
  }, true);

  root.classList.toggle("can-stay-awake", "wakeLock" in navigator);
  let lock = null;
  const stayAwake = (wanted) => {
    if (wanted && !lock && navigator.wakeLock && !document.hidden) {
      lock = navigator.wakeLock.request("screen");
      lock.then((held) => held.addEventListener("release", () => { lock = null; }), () => { lock = null; });
    } else if (!wanted && lock) lock.then((held) => held.release(), () => {});
  };

  // Following other screens: see following.py.
  const FOLLOW_MS = 400;
  const catchUp = () => document.querySelector(".st-key-catch-up button")?.click();
  let asking = false, acted = 0;
  addEventListener("click", () => { acted = performance.now(); }, true);
  setInterval(async () => {
    const mark = document.getElementById("follows");
    if (!mark || asking || document.hidden) return;
    asking = true;
    try {
      const address = `/velada/version?game=${encodeURIComponent(mark.dataset.game)}`;
      const version = await (await fetch(address, { signal: AbortSignal.timeout(5000) })).json();
      // Our own tap is saved a moment before its page arrives, and needs no catching up with.
      const idle = mark.isConnected && performance.now() - acted > FOLLOW_MS && document.querySelector('[data-test-script-state="notRunning"]');
      if (idle && version !== null && version !== mark.dataset.version) catchUp();
    } catch { /* The connection is down, and Streamlit says so. */ }
    asking = false;
  }, FOLLOW_MS);

  const FLEETING_MS = 8000;
  let run = null, page = null, wipe = null;
  // Rules that match nothing still cost time at each tap, so a game in play runs without the other pages' sheets.
  const spare = document.querySelectorAll(["archive", "data", "decks", "story"].map((name) => `link[href$="/${name}.css"]`).join());
  const drawn = () => {
    const playing = document.getElementById("follows")?.dataset.awake === "True", media = playing ? "not all" : "all";
    for (const sheet of spare) if (sheet.media !== media) sheet.media = media;
    const mark = document.getElementById("drawn");
    if (!mark || mark === run) return;
    run = mark;
    if (root.lang !== mark.lang) root.lang = mark.lang;
    root.classList.toggle("seance", Boolean(document.querySelector(".st-key-spirit-exchanges, .st-key-spirit-revelation")));
    if (mark.dataset.chosen) document.cookie = `velada-language=${mark.dataset.chosen}; max-age=31536000; path=/; samesite=lax`;
    stayAwake(playing);
    const place = mark.dataset.page + (document.querySelector("[data-place]")?.dataset.place ?? "");
    if (page !== place) document.querySelector(".stMain")?.scrollTo(0, 0);
    page = place;
    document.querySelector(".notice.refused")?.scrollIntoView({ block: "nearest" });
    clearTimeout(wipe);
    const fleeting = document.querySelector(".fleeting");
    if (fleeting) wipe = setTimeout(() => { fleeting.hidden = true; catchUp(); }, FLEETING_MS);
    // The tapped button has gone with its step. From the new heading, Tab reaches the first field.
    requestAnimationFrame(() => setTimeout(() => {  // after the paint, which focusing would delay
      if (document.activeElement === document.body) document.querySelector(".st-key-page-game .heading")?.focus({ preventScroll: true });
    }, 10));
  };
  new MutationObserver(drawn).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", () => { run = null; drawn(); });
})();
