// What is half typed on the play screen. The server keeps it: see play/drafts.py.
// The browser holds the form that is open, and any text that it could not yet send.
import { lasting } from "velada/store.js";

const { entries: unsent, set: setUnsent } = lasting("velada-unsent");
let open = { game: "", name: "", fields: {}, was: {} };  // `fields` has only the boxes that were touched.
const isText = (box) => !["radio", "checkbox"].includes(box.type);
const keyOf = ({ game, name }) => `${game}/${name}`;

export const firstUnsent = (game) => Object.values(unsent).find((form) => !game || form.game === game);

function values(form, value = "value", checked = "checked") {
  const found = {};
  for (const box of form?.querySelectorAll("[name]") ?? []) {
    if (isText(box)) found[box.name] = box[value];
    else found[box.name] = box[checked] ? box.value : found[box.name] ?? "";
  }
  return found;
}
const defaults = (form) => values(form, "defaultValue", "defaultChecked");

function grow(box) {
  if (box.nodeName !== "TEXTAREA" || !(box.value || box.style.height)) return;
  box.style.height = "";
  if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

export function edited(box) {
  grow(box);
  if (!box.form.dataset.form) return;  // A private form, such as the Answer check, is never stored.
  open.was[box.name] ??= defaults(box.form)[box.name];
  open.fields[box.name] = values(box.form)[box.name];
  setUnsent(keyOf(open), open);
}

export const chosen = (box) => open.fields[box.name] ?? defaults(box.form)[box.name];
export const inProgress = () => Object.keys(open.fields).length > 0;

// The form as a request sends it.
export const read = (screen, more = {}) =>
  ({ ...structuredClone(open), fields: { ...open.fields, ...values(screen.querySelector("form")), ...more } });

// The server has this form now, as a draft or, if `saved`, in the game. Whatever was typed since is still to send.
export function received(form, saved) {
  const now = keyOf(form) === keyOf(open) ? open : unsent[keyOf(form)], names = Object.keys(now?.fields ?? {});
  if (names.every((name) => now.fields[name] === form.fields[name])) setUnsent(keyOf(form), undefined);
  for (const name of names) if (saved && name in form.fields) now.was[name] = form.fields[name];
}

export function discard() {
  setUnsent(keyOf(open), undefined);
  open = { ...open, fields: {}, was: {} };
}

// Puts the draft into the boxes after each update. With `afresh`, the server's draft replaces what was typed here.
export function fill(screen, afresh) {
  const form = screen.querySelector("form[data-form]"), start = defaults(form);
  const now = { game: screen.dataset.game, name: form?.dataset.form ?? "" };
  // Otherwise the server's draft fills only the boxes that are untouched here, as when Undo hands words back.
  const stored = JSON.parse(form?.dataset.draft ?? "{}"), here = afresh || keyOf(now) !== keyOf(open) ? {} : open;
  open = unsent[keyOf(now)] ?? { ...now, fields: { ...stored.fields, ...here.fields }, was: { ...stored.was, ...here.was } };
  for (const box of form?.querySelectorAll("[name]") ?? []) {
    const own = open.fields[box.name], isTyping = box === document.activeElement && isText(box);
    const changed = own !== undefined && (own !== open.was[box.name] || isTyping);
    if (!changed) for (const part of [open.fields, open.was]) delete part[box.name];
    const text = changed ? own : start[box.name];
    if (!isText(box)) box.checked = box.value === text;
    else if (box.value !== text) box.value = box.nodeName === "INPUT" ? text.replaceAll("\n", " ") : text;
    grow(box);
  }
}
