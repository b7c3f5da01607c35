// Keeps what is typed in an ordinary page's boxes, until the server says that it is saved: see ui.kept.
import { tab } from "velada/store.js";

const kept = tab.held.boxes ??= {};
const BOXES = "[class*=st-key-kept-] :is(textarea, input[type=text], input[type=number]):not([role=combobox])";
const seen = new WeakMap();  // each box's last known text

const formOf = (box) => box.closest("[class*=st-key-kept-]");
const scopeOf = (box) => /st-key-kept-(\S+)/.exec(formOf(box).className)[1];
const nameOf = (box) => box.getAttribute("aria-label");

function keep(box) {
  seen.set(box, box.value);
  (kept[scopeOf(box)] ??= {})[nameOf(box)] = box.value;
  tab.save();
}
addEventListener("input", ({ target }) => target.matches(BOXES) && keep(target));

export function drawn(saved) {
  for (const box of document.querySelectorAll(BOXES)) {
    if (seen.has(box) && seen.get(box) !== box.value) keep(box);  // a button filled it in
    if (saved.includes(scopeOf(box))) delete formOf(box).dataset.unsaved;
  }
  for (const scope of saved) delete kept[scope];
  tab.save();
}

export function restore() {
  for (const box of document.querySelectorAll(BOXES)) {
    if (seen.has(box) || box.disabled) continue;
    seen.set(box, box.value);
    // Later, once Streamlit listens to the box and the page's last word on what is saved has come.
    setTimeout(() => retype(box), 50);
  }
}

function retype(box) {
  const text = box.isConnected ? kept[scopeOf(box)]?.[nameOf(box)] : undefined;
  if (text === undefined || text === box.value) return;
  // As a person would, since React hears nothing else: type, then leave the box.
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(() => box.dispatchEvent(new FocusEvent("focusout", { bubbles: true })));
  formOf(box).dataset.unsaved = document.getElementById("drawn")?.dataset.unsaved ?? "";
}
