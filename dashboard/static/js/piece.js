// A piece of the Triangle's screens. The server draws it once, and play.js fetches the script that it names.
const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/velada/triangle.css" });
const styled = new Promise((done) => { sheet.onload = sheet.onerror = done; });
document.head.append(sheet);

// Until then it is hidden.
export const define = (name, kind) => styled.then(() => customElements.define(name, kind));

// An element whose `begin(signal)` runs once it is on the page, and whose signal aborts when it leaves.
export class Piece extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    this.begin(this.leaving.signal);
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  every(milliseconds, work) {
    const timer = setInterval(work, milliseconds);
    this.leaving.signal.addEventListener("abort", () => clearInterval(timer));
  }

  // The server wrote every sentence that it may need.
  say(which) {
    for (const each of this.querySelectorAll("[data-says]")) each.hidden = !each.dataset.says.split(" ").includes(which);
  }
}
