// The websocket to the server. It reconnects by itself, and shows a notice while it is down. See server/connection.py.
const CHECK_MS = 500, REPORT_MS = 2000, SILENCE_MS = 7000, GIVEN_UP_MS = 60000;
const SERVER_STOPPED = 1012;
const root = document.documentElement;
const guest = root.hasAttribute("data-guest");

let socket = null, heard = 0, watched = null;
let state = "idle";  // then "connecting", "up", "down" or "ended"
let lastUp = Date.now(), stopped = false, locked = false, pageIsLost = false;

// Each key of a message is an event here, and so are "up" and "down".
export const events = new EventTarget();
export const isUp = () => state === "up";
export const post = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const report = () => post({ watch: watched, awake: !document.hidden });

export function start() {
  if (state === "idle") state = "connecting";
  check();
}

// An ordinary page asks to be told the etag of a game or, with "", of the unfinished games.
export function watch(game) {
  if (game === watched) return;
  watched = game;
  report();
}

// The notice also stays while Streamlit's own connection is down.
export function setPageLost(lost) {
  pageIsLost = lost;
  showNotice();
}

export function end() {
  reconnect();
  state = "ended";
  showNotice();
}

export function reconnect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  if (state === "idle" || state === "ended") return;
  state = "down";
  events.dispatchEvent(new Event("down"));
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/velada/live`);
  heard = Date.now();
  socket.onopen = report;
  socket.onmessage = ({ data }) => {
    heard = lastUp = Date.now();
    if (state !== "up") {
      [state, stopped, locked] = ["up", false, false];
      events.dispatchEvent(new Event("up"));
      showNotice();
    }
    for (const [name, detail] of Object.entries(JSON.parse(data))) events.dispatchEvent(new CustomEvent(name, { detail }));
  };
  socket.onclose = async ({ code }) => {
    stopped ||= code === SERVER_STOPPED;
    reconnect();
    // A websocket cannot tell a refusal from an outage, but a plain request can.
    locked = await fetch("/favicon.png", { cache: "no-store" }).then(({ status }) => status === 403, () => false);
    if (guest && locked) location.reload();  // The page that comes back says why.
  };
}

function check() {
  if (state === "idle" || state === "ended" || document.hidden) return;
  if (socket && Date.now() - heard > SILENCE_MS) reconnect();  // After a phone locks, a socket can look open and be dead.
  if (!socket) connect();
  showNotice();
}

function showNotice() {
  // A phone that slept while the invitation closed finds only a shut port, so it goes by how long that has lasted.
  const over = guest && (stopped || Date.now() - lastUp > GIVEN_UP_MS);
  const notice = state !== "down" && !pageIsLost ? "" : locked ? "locked" : over ? "over" : "offline";
  if (![notice, "old"].includes(root.dataset.connection)) root.dataset.connection = notice;
}

setInterval(check, CHECK_MS);
if (guest) setInterval(report, REPORT_MS);
addEventListener("offline", reconnect);
document.addEventListener("visibilitychange", () => {
  lastUp = Date.now();
  check();
  report();
});
