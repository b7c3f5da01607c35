// All that Velada's scripts know of Streamlit. Check this file before upgrading Streamlit.
import * as boxes from "velada/boxes.js";
import * as connection from "velada/connection.js";
import "velada/room.js";

export { mountBoxes } from "velada/boxes.js";

const CHECK_MS = 500, TO_REJOIN_MS = 2000, TO_ANSWER_MS = 8000;
const root = document.documentElement;
let trigger = null, play = null, run = null, place = null;
const rerun = () => trigger?.("rerun", true);
// A rerun would cut short the run of a tap, so it waits for that to end.
const isIdle = () => document.querySelector('[data-test-script-state="notRunning"]');

// The component that every page has. It draws nothing, and lets this script run the page again: see shell/frame.py.
export function mountRerun({ setTriggerValue }) {
  trigger = setTriggerValue;
}

// The component of the Game page: see play/component.py.
export function mountPlay({ data, parentElement, setTriggerValue }) {
  const leave = ({ go, notice }) => (lost ? location.assign(go) : setTriggerValue("leave", { go, notice }));
  import("velada/play.js").then((module) => {
    play = module;
    play.mount({ ...data, container: parentElement, scroller: parentElement.closest(".stMain"), leave, failed: rerun });
  });
}

// The player on a story's page, whose element Streamlit would strip from plain HTML: see screens/espinas/voices.py.
export function mountVoices({ data, parentElement }) {
  if (parentElement.dataset.html !== data.html) parentElement.innerHTML = parentElement.dataset.html = data.html;
  import("velada/voices.js");
}

// Streamlit forgets a browser that was away, and does not always notice. So after any break the page is run again,
// and if that gets no answer it is reloaded, which loses nothing.
let lost = false, since = 0, asked = false;
function lose() {
  if (!lost) [lost, since, asked] = [true, Date.now(), false];
  connection.setPageLost(true);
}
connection.events.addEventListener("down", lose);

function rejoin() {
  if (run === null || document.hidden) return;
  const joined = document.querySelector(".stApp")?.dataset.testConnectionState === "CONNECTED", now = Date.now();
  if (!joined) lose();
  if (!lost) return catchUp();
  if (!(connection.isUp() && joined)) asked = false;
  if (!connection.isUp()) since = now;
  else if (now - since > (joined ? TO_ANSWER_MS : TO_REJOIN_MS)) {
    since = now;
    location.reload();
  } else if (joined && !asked && isIdle()) {
    asked = true;
    rerun();
  }
}
setInterval(rejoin, CHECK_MS);
new MutationObserver(rejoin).observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });

// A page that watches something runs again when its etag changes, once nobody has just tapped.
// A page that cannot be drawn never reaches the new etag, so each etag is tried once.
let shown = {}, wanted = null, tried = null, lull = 0;
addEventListener("click", ({ target }) => { if (target.closest("button:not(.dimmer), a")) lull = Date.now() + TO_ANSWER_MS; }, true);
connection.events.addEventListener("watched", ({ detail: { game, etag } }) => {
  if (game === shown.watched) wanted = etag === shown.etag || etag === tried ? null : etag;
});
function catchUp() {
  if (wanted === null || Date.now() < lull || !isIdle()) return;
  [tried, wanted] = [wanted, null];
  rerun();
}

// Streamlit changes the query and then the path, which leaves an address in between that never was a page.
// So one gesture makes at most one entry for Back, and a redirect makes none.
let gestured = false;
for (const kind of ["click", "keydown", "popstate"]) addEventListener(kind, () => { gestured = kind !== "popstate"; }, true);
const push = history.pushState.bind(history);
history.pushState = (...entry) => {
  if (gestured) push(...entry); else history.replaceState(...entry);
  gestured = false;
};

new MutationObserver(() => {
  const mark = document.getElementById("drawn");
  play?.unmountIfGone();
  if (mark && mark.dataset.run !== run) drawn(mark);
  if (mark && !document.getElementById("play")) boxes.restore();
}).observe(document.body, { childList: true, subtree: true });

// `mark` is the last element of each run of a page: see shell/frame.py.
function drawn(mark) {
  shown = { ...mark.dataset };
  run = shown.run;
  root.lang = mark.lang;
  if (shown.chosen) document.cookie = `velada-language=${shown.chosen}; max-age=31536000; path=/; samesite=lax`;
  boxes.drawn(JSON.parse(shown.saved));
  if (lost && asked) connection.setPageLost(lost = false);
  if (tried === shown.etag) tried = null;
  [wanted, lull] = [null, Date.now() + CHECK_MS];
  connection.watch(shown.watched ?? null);
  connection.start();  // Only now, so that the first page does not wait while the server loads the play layer.
  // A form or a deck is another place, and is read from its top. A filter or a search is not.
  const address = new URLSearchParams(location.search);
  const now = shown.page + ["id", "do", "level", "journey"].map((name) => address.get(name))
    + (document.querySelector("[data-place]")?.dataset.place ?? "");
  if (place !== now) document.querySelector(".stMain")?.scrollTo(0, 0);
  place = now;
  if (!document.getElementById("play")) document.querySelector(".notice.refused")?.scrollIntoView({ block: "nearest" });
}
