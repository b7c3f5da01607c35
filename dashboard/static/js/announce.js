// Tells a screen reader what has changed, once. The line that takes the focus is read for that reason, and the
// other new lines go to one live region. A line that was already on the screen is not repeated.

// What the table is told, and whose turn it is. Nothing else is spoken unasked, so keep secrets out of these classes.
const LINES = `.heading, .lead, .ask, .warning, .own-screen, .rest, .asleep, .played, .tableau .words p, .outcome > p,
  .verdicts li:not(.pending), .total, .spirit-stage > p, .spirit-step, .listening-value, .lesson, .resting,
  .recording, .passing, .sign:not(.hand *), .keys`;
const LIVE = "[role=status], [role=alert]";
const KEPT_MS = 10000;

const region = document.body.appendChild(Object.assign(document.createElement("div"), { id: "announcements", className: "spoken" }));
region.setAttribute("aria-live", "polite");
const triangles = new WeakSet();
let shown = [], turn = {}, hasMovedOn = false;

function say(text) {
  if (!text) return;
  const line = region.appendChild(Object.assign(document.createElement("p"), { textContent: text }));
  setTimeout(() => line.remove(), KEPT_MS);
}

// This waits until after the paint, which reading the layout would delay. The Triangle is hidden until its script comes.
export async function painted(screen, movedOn) {
  hasMovedOn ||= movedOn;
  const piece = screen.querySelector("[data-script]");
  if (piece) await customElements.whenDefined(piece.localName);
  requestAnimationFrame(() => setTimeout(() => screen.isConnected && announce(screen)));
}

const textOf = (element) => element.innerText.replace(/\s+/g, " ").trim();
const sentence = (text) => (/[.?!:…]$/.test(text) ? text : `${text}.`);

function announce(screen) {
  const { phaseId, panel } = screen.dataset;
  const lines = [...screen.querySelectorAll(LINES)].filter((line) => line.getClientRects().length && !line.closest(LIVE)).map(textOf);
  // Closing a panel returns to a turn that has been announced.
  const known = !panel && turn.phaseId === phaseId ? turn.lines : shown;
  const fresh = new Set(lines.filter((line) => line && !known.includes(line)));
  shown = lines;
  if (!panel) turn = { phaseId, lines };

  // From here, Tab reaches the first box. On a secret panel it is the warning, which comes before the heading.
  const first = screen.querySelector("#secret-shown, .heading"), active = document.activeElement;
  if (first && first !== active && (hasMovedOn || fresh.has(textOf(first))) && !active.closest("form, :popover-open")) {
    first.focus({ preventScroll: true });
    if (document.activeElement === first) fresh.delete(textOf(first));
  }
  hasMovedOn = false;

  // The Triangle has a live region of its own, which speaks its changes but not its first words.
  const status = screen.querySelector("live-triangle [role=status]");
  if (status && !triangles.has(status)) fresh.add(textOf(status.querySelector("[data-says]:not([hidden])") ?? status));
  if (status) triangles.add(status);
  const said = [...fresh].map(sentence);
  say(said.filter((line) => !said.some((other) => other.endsWith(`. ${line}`))).join(" "));  // A death is told twice on the screen.
}
