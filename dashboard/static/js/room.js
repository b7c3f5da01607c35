// What every page needs of the browser: the dimmer, staying awake, double taps, Back, and the language.
import * as boxes from "velada/boxes.js";
import "velada/keys.js";
import * as line from "velada/line.js";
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

const DIM_LEVELS = 4;
root.dataset.dim = device.held.dim ?? 0;
addEventListener("click", (event) => {
  if (!event.target.closest(".dimmer")) return;
  root.dataset.dim = device.held.dim = (Number(root.dataset.dim) + 1) % DIM_LEVELS;
  device.save();
});

// Streamlit changes the query and then the path, which leaves an address in between that never was a page.
// So one gesture makes at most one entry for Back, and a redirect makes none.
let gestured = false;
for (const kind of ["click", "keydown", "popstate"]) addEventListener(kind, () => { gestured = kind !== "popstate"; }, true);
const push = history.pushState.bind(history);
history.pushState = (...entry) => {
  if (gestured) push(...entry); else history.replaceState(...entry);
  gestured = false;
};

root.classList.toggle("can-stay-awake", "wakeLock" in navigator);
let lock = null;
const stayAwake = () => {
  const wanted = document.querySelector("#table[data-awake]");
  if (wanted && !lock && navigator.wakeLock && !document.hidden) {
    lock = navigator.wakeLock.request("screen");
    lock.then((held) => held.addEventListener("release", () => { lock = null; }), () => { lock = null; });
  } else if (!wanted && lock) lock.then((held) => held.release(), () => {});
};
document.addEventListener("visibilitychange", stayAwake);

// Rules that match nothing still cost time at each tap, so a game in play runs without the other pages' sheets.
const spare = document.querySelectorAll("link[data-spare]");
let run = null, place = null;
new MutationObserver(() => {
  const table = document.getElementById("table"), mark = document.getElementById("drawn");
  const media = table?.hasAttribute("data-awake") ? "not all" : "all", tone = table?.dataset.tone ?? "";
  for (const sheet of spare) if (sheet.media !== media) sheet.media = media;
  if (root.dataset.tone !== tone) root.dataset.tone = tone;
  stayAwake();
  if (mark && mark.dataset.run !== run) drawn(mark, table);
  if (!table && mark) boxes.restore();
}).observe(document.body, { childList: true, subtree: true });

function drawn(mark, table) {
  run = mark.dataset.run;
  root.lang = mark.lang;
  if (mark.dataset.chosen) document.cookie = `velada-language=${mark.dataset.chosen}; max-age=31536000; path=/; samesite=lax`;
  boxes.drawn(JSON.parse(mark.dataset.saved));
  line.drawn();
  if (!table) line.follow(mark.dataset.watched ?? null, mark.dataset.stamp);
  // A form or a deck is another place, where a filter or a search is not.
  const address = new URLSearchParams(location.search);
  const now = mark.dataset.page + ["id", "do", "level", "journey", "polish"].map((name) => address.get(name))
    + (document.querySelector("[data-place]")?.dataset.place ?? "");
  if (place !== now) document.querySelector(".stMain")?.scrollTo(0, 0);
  place = now;
  if (!table) document.querySelector(".notice.refused")?.scrollIntoView({ block: "nearest" });
}
