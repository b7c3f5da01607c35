// Can this glass keep hold of everyone's finger? A device steals them for its own gestures only once they slide.
import { define, Piece } from "velada/piece.js";
import { touches } from "velada/touches.js";

const HOLD_MS = 3000, SLID = 0.3, LOOK_MS = 100;

define("triangle-rehearsal", class extends Piece {
  begin(signal) {
    const needed = Number(this.dataset.fingers), slid = new Set();
    let state, since = 0, most = 0;
    const now = (next) => {
      if (state !== next) this.say(this.dataset.phase = state = next);
    };
    const { down } = touches(this, 10, signal, (how, id) => {
      if (state === "passed") return;
      if (how === "cancelled") now("stolen");
      else if (how === "lifted" && state !== "stolen") now(most < needed ? "few" : "early");
      else if (how === "moved" && Math.hypot(...down.get(id).at) > SLID) slid.add(id);
      else if (how === "down") {
        [most, since] = [Math.max(down.size > 1 ? most : 0, down.size), performance.now()];
        slid.clear();
        now(down.size < needed ? "gathering" : "sliding");
      }
      this.querySelectorAll(".awaited > *").forEach((each, at) => each.classList.toggle("down", at < down.size));
    });
    this.every(LOOK_MS, () => {
      if (state === "sliding" && slid.size >= needed && performance.now() - since > HOLD_MS) now("passed");
    });
    now(navigator.maxTouchPoints ? "gathering" : "untouched");
  }
});
