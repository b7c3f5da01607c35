// Keeps what is typed in an ordinary page's boxes until the server says that it is saved: see ui.kept.
// When a box is drawn again without its text, the text is sent to the server, which fills the box.
import { lasting } from "velada/store.js";

const BOXES = "[class*=st-key-kept-] :is(textarea, input[type=text], input[type=number]):not([role=combobox])";
const WAIT_MS = 50;
const { entries: kept, set: setKept } = lasting("velada-boxes");
const seen = new WeakMap();  // each box's last known text
const fresh = new Set();  // the boxes that were drawn without their text
let trigger = null, triggerPage = null, timer = null;

const formOf = (box) => box.closest("[class*=st-key-kept-]");
const scopeOf = (box) => /st-key-kept-(\S+)/.exec(formOf(box).className)[1];
const nameOf = (box) => box.getAttribute("aria-label");
const keyOf = (box) => /st-key-(\S+)/.exec(box.closest("[class*=st-key-]").className)[1];
const textOf = (box) => kept[scopeOf(box)]?.[nameOf(box)] ?? box.value;

// The component that every ordinary page has: see shell/frame.py.
export function mountBoxes({ data, setTriggerValue }) {
  [trigger, triggerPage] = [setTriggerValue, data.page];
}

function keep(box) {
  seen.set(box, box.value);
  setKept(scopeOf(box), { ...kept[scopeOf(box)], [nameOf(box)]: box.value });
}
addEventListener("input", ({ target }) => target.matches(BOXES) && keep(target));

export function drawn(saved) {
  if (timer === null) stopWaiting();
  for (const box of document.querySelectorAll(BOXES)) {
    if (seen.has(box) && seen.get(box) !== box.value) keep(box);  // a button filled it in
    if (saved.includes(scopeOf(box))) delete formOf(box).dataset.unsaved;
  }
  for (const scope of saved) setKept(scope, undefined);
}

export function restore() {
  for (const box of document.querySelectorAll(BOXES)) {
    if (seen.has(box) || box.disabled) continue;
    seen.set(box, box.value);
    if (textOf(box) === box.value) continue;
    fresh.add(box);
    formOf(box).dataset.busy = "";  // until the server has answered
    timer ??= setTimeout(send, WAIT_MS);
  }
}

function send() {
  timer = null;
  // A box stays in the set until it has its text, since Streamlit may drop the earlier of two triggers.
  for (const box of fresh) if (!box.isConnected || textOf(box) === box.value) fresh.delete(box);
  if (!fresh.size) return stopWaiting();
  // Only the end of a run says which texts are saved by now, and the last page's trigger would reach nobody.
  const mark = document.getElementById("drawn")?.dataset;
  if (mark?.page !== triggerPage || !document.querySelector('[data-test-script-state="notRunning"]')) {
    timer = setTimeout(send, WAIT_MS);
    return;
  }
  const texts = {};
  for (const box of fresh) {
    texts[keyOf(box)] = box.type === "number" ? Number.parseInt(textOf(box), 10) : textOf(box);
    formOf(box).dataset.unsaved = mark.unsaved;
  }
  trigger("texts", texts);
}

function stopWaiting() {
  for (const form of document.querySelectorAll("[class*=st-key-kept-][data-busy]")) delete form.dataset.busy;
}
