// The live Triangle: a shared screen's board, or a phone's pad. Both only say where their fingers are,
// and the server moves it: see server/fingers.py.
import { arrows, FINGER } from "velada/arrows.js";
import { painter } from "velada/eye.js";
import * as connection from "velada/connection.js";
import { define, Piece } from "velada/piece.js";
import { touches } from "velada/touches.js";

const SEND_MS = 33, ALIVE_MS = 250;

define("live-triangle", class extends Piece {
  begin(signal) {
    const { phaseId, most } = this.dataset, paint = this.querySelector(".ground") ? painter(this) : null;
    let sent = 0, due = null, begun = false, lost = false;
    const send = (more) => {
      clearTimeout(due);
      [sent, due] = [performance.now(), null];
      const spots = Object.fromEntries([...down].map(([id, { at }]) => [id, at])), alone = [...down.values()].some((each) => each.alone);
      connection.post({ finger: { phase_id: phaseId, down: spots, alone, board: Boolean(paint), ...more } });
    };
    const changed = (how, id, key) => {
      const wait = sent + SEND_MS - performance.now();
      if (how !== "moved" || wait <= 0) send(how === "lifted" ? { lifted: id } : { key });
      else due ??= setTimeout(send, wait);
      this.toggleAttribute("data-held", down.size > 0);
      this.toggleAttribute("data-keyed", down.has(FINGER));
    };
    const { down, cancel } = touches(this, Number(most), signal, changed);
    if (Number(most)) arrows(this, down, signal, changed);
    this.every(ALIVE_MS, () => {
      if (!document.hidden && performance.now() - sent > SEND_MS) send();
    });
    connection.events.addEventListener("fingers", ({ detail }) => {
      if (detail.phase_id !== phaseId) return;
      // The server has lost the path. A finger still down would end the new one, empty, as it gave up.
      if (begun && !detail.begun) cancel();
      lost = (lost || begun) && !detail.begun && detail.phase !== "moving";
      begun = detail.begun;
      this.tell(lost && !down.size && detail.phase === "gathering" ? { ...detail, phase: "afresh" } : detail);
      paint?.(detail);
      if (detail.phase === "moving") this.name(detail);
    }, { signal });
    send();
  }

  // A screen reader is told what the eye shows, and never the letters before it.
  name({ mark, stopped, stops }) {
    const line = this.querySelector(".in-the-eye");
    if (!line || this.named === (this.named = `${mark} ${stops.length}`) || mark === null) return;
    const name = JSON.parse(line.dataset.names)[mark] ?? mark;
    line.replaceChildren(stopped ? `${line.dataset.stop} ${name}` : name);
  }

  tell({ phase, awaited, missing }) {
    if (this.told === (this.told = `${phase} ${awaited} ${missing}`)) return;
    this.say(this.dataset.phase = phase);
    const candles = [...this.querySelectorAll(".awaited > *")];
    candles.forEach((each, at) => {
      const out = each.dataset.seat ? awaited.includes(Number(each.dataset.seat)) : at >= candles.length - missing;
      each.classList.toggle("down", !out);
    });
  }
});
