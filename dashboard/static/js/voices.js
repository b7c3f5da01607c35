// Plays a night's recordings in order, round the ring of Times. It imports nothing, since a downloaded night holds it too.
customElements.define("voice-player", class extends HTMLElement {
  audio = new Audio();
  at = null;  // which of `takes` is playing or paused

  connectedCallback() {
    if (this.takes) return;  // A paint has only moved it.
    const spots = [...this.querySelectorAll("[data-telling]")], button = this.querySelector("[data-action=hear]");
    const label = button.firstElementChild, hear = label.textContent;
    this.takes = spots.flatMap((spot) => {
      const telling = JSON.parse(spot.dataset.telling);
      return telling.sources.map((source) => ({ spot, telling, source }));
    });
    for (const spot of spots) spot.onclick = () => this.play(this.takes.findIndex((take) => take.spot === spot));
    button.onclick = () => {
      if (this.at === null) {
        this.play(0);
        this.scrollIntoView({ block: "nearest" });  // On a laptop, the ring unfolds below the screen.
      } else if (this.audio.paused) this.resume();
      else this.audio.pause();
    };
    this.audio.onplay = () => { label.textContent = button.dataset.pause; };
    this.audio.onpause = this.audio.onemptied = () => { if (this.audio.paused) label.textContent = hear; };
    this.audio.onended = () => this.play(this.at + 1);
    this.audio.onerror = () => this.skip();
  }

  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.play(this.takes.length));
  }

  // Past the last take, it stops.
  async play(at) {
    const take = this.takes[at];
    URL.revokeObjectURL(this.audio.src);
    this.audio.removeAttribute("src");
    this.audio.load();
    this.at = take ? at : null;
    this.querySelector(".unfolds").hidden = false;
    for (const { spot } of this.takes) spot.parentElement.classList.toggle("now", spot === take?.spot);
    for (const line of this.querySelectorAll("[data-shows]")) line.textContent = take?.telling[line.dataset.shows] ?? "";
    if (!take) return;
    this.resume();  // Safari allows it only within the tap itself.
    // Fetched whole, since Safari would otherwise ask for byte ranges.
    const blob = await fetch(take.source).then((response) => response.ok && response.blob()).catch(() => null);
    if (this.at !== at) return;
    if (!blob) return this.skip();
    const { paused } = this.audio;
    this.audio.src = URL.createObjectURL(blob);
    if (!paused) this.resume();
  }

  resume() {
    this.audio.play().catch(() => { /* Another take has replaced it, or its error event follows. */ });
  }

  skip() {
    if (this.at === null) return;
    this.querySelector(".notice").hidden = false;
    this.play(this.at + 1);
  }
});
