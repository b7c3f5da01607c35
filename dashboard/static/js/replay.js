// After the verdict: the Triangle goes its stored way again, and this time its letters stay.
import { painter } from "velada/eye.js";
import { define, Piece } from "velada/piece.js";

const PACE = 1.5;

define("triangle-replay", class extends Piece {
  begin(signal) {
    const { path, stops } = JSON.parse(this.dataset.trace), paint = painter(this), last = path.at(-1)[0];
    const [trail, said] = [this.querySelector(".trail"), this.querySelectorAll(".spelt > *")];
    const show = (time) => {
      const past = path.filter(([at]) => at <= time), from = past.at(-1), to = path[past.length] ?? from;
      const share = (time - from[0]) / (to[0] - from[0] || 1), at = [1, 2].map((n) => from[n] + (to[n] - from[n]) * share);
      const made = stops.filter((stop) => stop.at <= time), stopped = made.length > 0 && time <= made.at(-1).at + made.at(-1).held;
      paint({ at, mark: stopped ? made.at(-1).mark : null, resting: 0, stopped, stops: made.map((stop, n) => stop.mark === made[n - 1]?.mark) });
      trail.setAttribute("points", [...past.map((point) => point.slice(1)), at].join(" "));
      said.forEach((each, n) => each.classList.toggle("coming", n >= made.length));
    };
    let frame = null;
    const play = () => {
      const start = performance.now(), next = () => {
        const time = Math.min(last, (performance.now() - start) * PACE);
        show(time);
        if (time < last && !signal.aborted) frame = requestAnimationFrame(next);
      };
      cancelAnimationFrame(frame);
      next();
    };
    this.querySelector(".again-button").addEventListener("click", play, { signal });
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) show(last);
    else play();
  }
});
