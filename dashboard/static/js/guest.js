// A guest's page, which is the play screen and nothing else. See server/guests.py.
import * as connection from "velada/connection.js";
import * as drafts from "velada/drafts.js";
import * as play from "velada/play.js";
import "velada/room.js";

const scroller = document.getElementById("guest");
// Text that could not be sent is delivered first, even if another game has begun since.
play.mount({ game: drafts.firstUnsent()?.game, scroller, container: scroller.firstElementChild, largest: Number(document.documentElement.dataset.guest) });
connection.start();

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-language]");
  if (!button) return;
  document.cookie = `velada-language=${document.documentElement.lang = button.lang}; max-age=31536000; path=/; samesite=lax`;
  button.closest("[popover]")?.hidePopover();
  play.redraw();
});

// Plain HTTP has no wake lock, so a silent video keeps the screen on. It can start only at a tap.
if (!navigator.wakeLock) {
  const video = new window.NoSleep(), isWanted = () => document.querySelector("#play[data-awake], #play.joining");
  const start = () => isWanted() && video.enable().catch(() => { /* The next tap tries again. */ });
  addEventListener("click", start, true);
  document.addEventListener("visibilitychange", () => document.hidden || start());
  new MutationObserver(() => {
    if (!document.querySelector("#play[data-awake]")) video.disable();
    else if (!video.isEnabled) start();
  }).observe(scroller, { childList: true, subtree: true, attributeFilter: ["data-awake"] });
}
