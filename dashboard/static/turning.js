// Streamlit redraws the page for each of a run's messages as they trickle in. Handing them over together, when the
// run ends, turns the page in one frame: it halves a tap's time, and never shows half of two screens.
(() => {
  const LONGEST_HOLD_MS = 150;  // a slow page still appears bit by bit
  const SCRIPT_FINISHED = 6;  // a field of Streamlit's ForwardMsg

  const endsRun = (data) => {
    const bytes = new Uint8Array(data);
    let at = 0;
    const varint = () => {
      let value = 0, scale = 1;
      do { value += (bytes[at] & 127) * scale; scale *= 128; } while (bytes[at++] & 128);
      return value;
    };
    while (at < bytes.length) {
      const tag = varint(), value = varint();
      if (tag >> 3 === SCRIPT_FINISHED) return true;
      if ((tag & 7) === 2) at += value;
    }
    return false;
  };

  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      const held = [];
      let timer = null;
      const release = () => {
        clearTimeout(timer);
        timer = null;
        for (const data of held.splice(0)) this.dispatchEvent(new MessageEvent("message", { data }));
      };
      this.addEventListener("close", release);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        held.push(event.data);
        if (endsRun(event.data)) release();
        else timer ??= setTimeout(release, LONGEST_HOLD_MS);
      });
    }
  };
})();
