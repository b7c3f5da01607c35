// The line to the server: it hears that a game has moved, says when it is down, and brings the page back.
// Streamlit forgets a screen that was away, and does not always notice. So after any break the page is run again
// whole, and if that gets no answer it is reloaded, which loses nothing.
const TICK_MS = 500, REPORT_MS = 2000, SILENCE_MS = 7000, TO_REJOIN_MS = 2000, TO_ANSWER_MS = 8000;
const root = document.documentElement;
const guest = root.hasAttribute("data-guest");  // whose page has no Streamlit: see guest.js

let socket = null, heard = 0, live = false, locked = false, over = false;
let watched = null, onNews = () => {};
let trigger = null, begun = false, broken = false, since = 0, asked = false;

export const screen = crypto.getRandomValues(new Uint32Array(4)).join("-");
export const changes = new EventTarget();
export const sound = () => !broken;
export const post = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const report = () => post({ watch: watched, awake: !document.hidden });
const rerun = () => trigger?.("rerun", true);

// For an ordinary page. A rerun would cut short the run of a tap, so it waits until that is answered.
// And a page that cannot be drawn never reaches its stamp, so each stamp is tried once.
let lull = 0, tried = null, wanted = null;
addEventListener("click", ({ target }) => { if (target.closest("button:not(.dimmer), a")) lull = Date.now() + TO_ANSWER_MS; }, true);
export function follow(game, drawnStamp) {
  if (tried === drawnStamp) tried = null;
  [wanted, lull] = [null, Date.now() + TICK_MS];
  watch(game, (stamp) => { wanted = stamp === drawnStamp || stamp === tried ? null : stamp; });
}
function catchUp() {
  if (wanted === null || broken || Date.now() < lull || document.getElementById("table")) return;
  if (!document.querySelector('[data-test-script-state="notRunning"]')) return;
  [tried, wanted] = [wanted, null];
  rerun();
}

// The component that every page has: see shell/frame.py.
export default ({ setTriggerValue }) => { trigger = setTriggerValue; };

export function watch(game, listener) {
  onNews = listener;
  if (game === watched) return;
  watched = game;
  report();
}

export function drawn() {
  begun = true;
  if (broken && (asked || guest)) {
    broken = false;
    check();
    changes.dispatchEvent(new Event("mended"));
  }
}

export function doubt() {
  if (!broken) [broken, since, asked] = [true, Date.now(), false];
  if (guest && socket) drop();  // a new line brings a new picture
}

export function hangUp() {
  drop();
  [over, root.dataset.line] = [true, ""];
}

function connect() {
  const own = socket = new WebSocket(`${location.origin.replace("http", "ws")}/velada/live?screen=${screen}`);
  heard = Date.now();
  own.onopen = report;
  own.onmessage = ({ data }) => {
    const { game, stamp, ...others } = JSON.parse(data);
    [heard, live, locked] = [Date.now(), true, false];
    for (const [name, detail] of Object.entries(others)) changes.dispatchEvent(new CustomEvent(name, { detail }));
    if (game === watched && !document.hidden) onNews(stamp);
    check();
  };
  own.onclose = async () => {
    drop();
    try { locked = (await fetch("/favicon.png", { cache: "no-store" })).status === 403; } catch { locked = false; }
    if (guest && locked) location.reload();  // to the page that says why
  };
}

function drop() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  [socket, live] = [null, false];
  if (begun) doubt();
}

function check() {
  if (over || document.hidden || root.dataset.line === "old") return;
  const now = Date.now();
  if (socket && now - heard > SILENCE_MS) drop();  // after a phone locks, a socket can look open and be dead
  if (!socket) connect();
  if (!guest) rejoin(now);
  const state = broken ? (locked ? "locked" : "offline") : "";
  if (root.dataset.line !== state) root.dataset.line = state;
}

function rejoin(now) {
  const joined = document.querySelector(".stApp")?.dataset.testConnectionState === "CONNECTED";
  if (begun && !joined) doubt();
  if (broken && !(live && joined)) asked = false;
  if (!live) since = now;
  else if (broken && now - since > (joined ? TO_ANSWER_MS : TO_REJOIN_MS)) {
    since = now;
    location.reload();
  } else if (broken && joined && !asked) {
    asked = true;
    rerun();
  }
  catchUp();
}

setInterval(check, TICK_MS);
if (guest) setInterval(report, REPORT_MS);
addEventListener("offline", drop);
document.addEventListener("visibilitychange", () => {
  check();
  report();
});
new MutationObserver(check).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
check();
