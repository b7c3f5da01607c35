// What every page needs of the browser: the dimmer, staying awake, and dropping double taps.
import "velada/keys.js";
import { device } from "velada/store.js";

const root = document.documentElement;

// The second half of a double tap would land on the next screen's button, where it looks like a fresh move.
const DOUBLE_TAP_MS = 350, SAME_SPOT_PX = 40;
let last = null;
const follows = (event) => last && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS
  && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_SPOT_PX;
addEventListener("click", (event) => {
  const button = event.target.closest("[data-do], .stButton button, .stFormSubmitButton button");
  if (!event.detail) return;
  if (follows(event) || (button && event.detail === 2)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (button) last = event;
}, true);
// Or on a box, where it would bring up the keyboard.
addEventListener("mousedown", (event) => { if (follows(event)) event.preventDefault(); }, true);

// A slower second tap is dropped too if it would reveal or decide something. Only that spot is covered, and only
// briefly, so a tap anywhere else on the same button works at once.
const SLOW_DOUBLE_TAP_MS = 800;
export function guardAgainstDoubleTap(screen) {
  const tap = last, left = tap ? tap.timeStamp + SLOW_DOUBLE_TAP_MS - performance.now() : 0;
  if (left <= 0 || !screen.querySelector("[data-guarded]")) return;
  requestAnimationFrame(() => setTimeout(() => {
    if (!document.elementFromPoint(tap.clientX, tap.clientY)?.closest("[data-guarded]")) return;
    const cover = Object.assign(document.createElement("i"), { className: "double-tap-cover" });
    cover.style.cssText = `left: ${tap.clientX}px; top: ${tap.clientY}px`;
    document.body.append(cover);
    setTimeout(() => cover.remove(), left);
  }));
}

const DIM_LEVELS = 4;
root.dataset.dim = device.held.dim ?? 0;
addEventListener("click", (event) => {
  if (!event.target.closest(".dimmer")) return;
  root.dataset.dim = device.held.dim = (Number(root.dataset.dim) + 1) % DIM_LEVELS;
  device.save();
});

root.classList.toggle("can-stay-awake", "wakeLock" in navigator);
let lock = null;
const stayAwake = () => {
  const wanted = document.querySelector("#play[data-awake]");
  if (wanted && !lock && navigator.wakeLock && !document.hidden) {
    lock = navigator.wakeLock.request("screen");
    lock.then((held) => held.addEventListener("release", () => { lock = null; }), () => { lock = null; });
  } else if (!wanted && lock) lock.then((held) => held.release(), () => {});
};
document.addEventListener("visibilitychange", stayAwake);

// Rules that match nothing still cost time at each tap, so a game in play runs without the other pages' sheets.
const spare = document.querySelectorAll("link[data-spare]");
new MutationObserver(() => {
  const screen = document.getElementById("play");
  const media = screen?.hasAttribute("data-awake") ? "not all" : "all", tone = screen?.dataset.tone ?? "";
  for (const sheet of spare) if (sheet.media !== media) sheet.media = media;
  if (root.dataset.tone !== tone) root.dataset.tone = tone;
  stayAwake();
}).observe(document.body, { childList: true, subtree: true });
