// Records each Scene from its start until it is saved, once the table has chosen that. See server/voices.py.
import { lasting } from "velada/store.js";

const BITS_A_SECOND = 16000, PIECE_MS = 2000, RETRY_MS = 500;
const WEBM = "audio/webm;codecs=opus";
const DELETED = 404, TOO_LONG = 413, BUSY = 503;
// The latest Time reached in each game that is being recorded. So a reload or a new tab goes on recording.
const chosen = lasting("velada-recording");
const unsent = new Set();  // the takes that have pieces to send, oldest first
let element = null, game = null, socket = null, microphone = null, take = null, limit = null, uploading = false;
let time = "";  // the one that the server last asked for

const shownGame = () => element?.closest("#play")?.dataset.game;

// Nothing is recorded unless the game is on the screen, which then says so.
function follow() {
  const wanted = element?.isConnected && chosen.entries[shownGame()] ? shownGame() : null;
  if (wanted !== game) {
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    [game, socket] = [wanted, null];
    turnTo("");
  }
  if (game && !socket) connect();
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/velada/recorder?id=${game}`);
  socket.onmessage = ({ data }) => {
    const order = JSON.parse(data);
    if (take?.cutOff && order.time === time) take.cutOff = false;
    if (order.off) return switchOff();
    if (order.time !== time) turnTo(order.time);
    report();
  };
  // Other screens may play on meanwhile, so what is said from here goes in a take of its own.
  socket.onclose = () => {
    socket = null;
    if (take && !take.cutOff) beginTake();
    setTimeout(follow, RETRY_MS);
  };
}

const report = () => socket?.readyState === WebSocket.OPEN && socket.send(take?.recorder ? "live" : "idle");

function turnTo(next) {
  time = next;
  clearTimeout(limit);
  if (!time) return closeMicrophone();
  if (time > chosen.entries[game]) chosen.set(game, time);
  say("");
  limit = setTimeout(reachLimit, element.dataset.minutes * 60000);
  beginTake();
}

function reachLimit() {
  closeMicrophone();
  say("long");
}

// An unsure take may hold a later Scene, so the server hides it until the game ends. Undo leads to one, since the
// next narrator may go on speaking while someone mends the last Scene.
async function beginTake() {
  endTake();
  const own = take = { game, time, cutOff: !socket, unsure: time < chosen.entries[game], pieces: [], saved: 0 };
  try {
    const stream = await (microphone ??= navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }));
    if (take !== own) return;
    stream.getTracks()[0].onended = () => switchOff("missing");
    const isWebm = MediaRecorder.isTypeSupported(WEBM);  // Older Safari has only MP4.
    own.recorder = new MediaRecorder(stream, { mimeType: isWebm ? WEBM : "audio/mp4", audioBitsPerSecond: BITS_A_SECOND });
    Object.assign(own, { began: Date.now(), suffix: isWebm ? "webm" : "mp4" });
    own.recorder.ondataavailable = ({ data }) => {
      if (!data.size || own.isRefused) return;
      own.pieces.push(data);
      unsent.add(own);
      upload();
    };
    own.recorder.start(PIECE_MS);
    report();
  } catch (error) {
    if (take === own) switchOff(error.name === "NotAllowedError" ? "refused" : "missing");
  }
}

function endTake() {
  if (take?.cutOff) Object.assign(take, { cutOff: false, unsure: true });
  take?.recorder?.stop();
  take = null;
}

function closeMicrophone() {
  endTake();
  microphone?.then((stream) => stream.getTracks()[0].stop(), () => { /* It never opened. */ });
  microphone = null;
  report();
}

function switchOff(trouble = "", cause = "") {
  chosen.set(game, undefined);
  follow();
  say(trouble, cause);
}

async function upload() {
  if (uploading) return;
  uploading = true;
  for (const own of unsent) {
    while (own.pieces.length && !own.isRefused) {
      if (own.cutOff || !await send(own)) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
    unsent.delete(own);
  }
  uploading = false;
}

// All that waits goes at once, since the page may reload soon after an outage. False if it should be sent again.
async function send(own) {
  const name = `${own.time.replace(":", "")}-${own.began}${own.unsure ? "-unsure" : ""}.${own.suffix}`;
  const query = new URLSearchParams({ id: own.game, name, at: own.saved, lang: document.documentElement.lang });
  const body = new Blob(own.pieces), count = own.pieces.length;
  const response = await fetch(`/velada/take?${query}`, { method: "PUT", body }).catch(() => null);
  if (!response || response.status === BUSY) return false;
  own.pieces.splice(0, count);
  own.saved += body.size;
  own.isRefused = !response.ok;
  if (response.ok) return true;
  if (![DELETED, TOO_LONG].includes(response.status)) switchOff("unsaved", await response.text());
  else if (own === take) (response.status === DELETED ? beginTake : reachLimit)();
  return true;
}

function say(trouble, cause = "") {
  element?.replaceChildren();
  if (!trouble) return;
  const text = `${JSON.parse(element.dataset.troubles)[trouble]} ${cause}`;
  const notice = Object.assign(document.createElement("p"), { className: "notice refused offer", role: "alert", textContent: text });
  notice.append(Object.assign(document.createElement("button"), { type: "button", textContent: element.dataset.dismiss, onclick: () => say("") }));
  element.append(notice);
}

addEventListener("click", ({ target }) => {
  // Stopping is also a command, for the other tabs. This one does not wait for the server.
  if (target.closest("[data-action=stop_recording]")) switchOff();
  if (!target.closest("[data-action=record]")) return;
  target.closest("[popover]").hidePopover();
  if (!navigator.mediaDevices) return say("insecure");
  chosen.set(shownGame(), "00:00");
  follow();
});

// A paint may take it off the page and put it back, so `follow` waits until that is over.
customElements.define("voice-recorder", class extends HTMLElement {
  connectedCallback() {
    element = this;  // oxlint-disable-line no-this-alias
    queueMicrotask(follow);
  }

  disconnectedCallback() {
    queueMicrotask(follow);
  }
});
