// The live Triangle: a shared screen's board, or a phone's pad. Both only say where their fingers are,
// and the server moves it: see server/fingers.py.
import { painter } from "velada/eye.js";
import * as connection from "velada/connection.js";
import { define, Piece } from "velada/piece.js";
import { touches } from "velada/touches.js";

const SEND_MS = 33, ALIVE_MS = 250;

define("live-triangle", class extends Piece {
  begin(signal) {
    const { phaseId, most } = this.dataset, paint = this.querySelector(".ground") ? painter(this) : null;
    let sent = 0, due = null, begun = false, lost = false;
    const send = (lifted) => {
      clearTimeout(due);
      [sent, due] = [performance.now(), null];
      connection.post({ finger: { phase_id: phaseId, lifted, down: Object.fromEntries([...down].map(([id, { at }]) => [id, at])) } });
    };
    const { down, cancel } = touches(this, Number(most), signal, (how, id) => {
      const wait = sent + SEND_MS - performance.now();
      if (how !== "moved" || wait <= 0) send(how === "lifted" ? id : undefined);
      else due ??= setTimeout(send, wait);
      this.toggleAttribute("data-held", down.size > 0);
    });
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
    }, { signal });
    send();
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
