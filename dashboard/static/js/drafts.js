// What is half typed at the table. A draft belongs to one form at one phase, and holds only the boxes touched.
import { tab } from "velada/store.js";

const drafts = tab.held.drafts ??= {};
const isText = (box) => !["radio", "checkbox"].includes(box.type);
const formOn = (screen) => screen.querySelector("form:not([data-private])");
// A form that stays on a phone while others move the game on keeps its draft.
const lasts = (form, name) => form?.dataset.form === name && form?.hasAttribute("data-lasts");
const keyOf = (screen, name) => `${screen.dataset.game}/${lasts(formOn(screen), name) ? "" : screen.dataset.phaseId}/${name}`;
const draftOf = (screen, name) => drafts[keyOf(screen, name)] ??= { fields: {}, was: {}, typed: {} };
const wordsOf = ({ fields, was, typed }) => Object.keys(typed).filter((name) => fields[name] !== was[name]).map((name) => fields[name].trim()).filter(Boolean);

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

export function keep(screen, box) {
  const form = formOn(screen);
  grow(box);
  if (!form) return;
  const draft = draftOf(screen, form.dataset.form);
  draft.was[box.name] ??= defaults(form)[box.name];
  draft.fields[box.name] = values(form)[box.name];
  if (isText(box)) draft.typed[box.name] = true;
  draft.secret = form.hasAttribute("data-passed");
  tab.save();
}

export const chosen = (screen, box) => drafts[keyOf(screen, box.form.dataset.form)]?.fields[box.name] ?? defaults(box.form)[box.name];

// Words that the server hands back: an undone step's, or two screens' for one box.
export function refill(screen, { name, fields }) {
  const draft = draftOf(screen, name), start = formOn(screen)?.dataset.form === name ? defaults(formOn(screen)) : {};
  for (const [box, text] of Object.entries(fields)) {
    if (!text && box in draft.fields) continue;
    draft.fields[box] = text;
    draft.was[box] = start[box] ?? "";
  }
}

// The form as a tap sends it.
export function read(screen, more = {}) {
  const form = screen.querySelector("form"), name = form?.dataset.form ?? "", draft = drafts[keyOf(screen, name)];
  return { name, fields: { ...draft?.fields, ...values(form), ...more }, was: { ...draft?.was }, key: keyOf(screen, name) };
}

// Whatever was typed after the tap stays.
export function saved({ key, fields }) {
  const draft = drafts[key];
  for (const name of Object.keys(draft?.fields ?? {})) {
    if (draft.fields[name] === fields[name]) for (const part of [draft.fields, draft.was, draft.typed]) delete part[name];
    else draft.was[name] = fields[name];
  }
  tab.save();
}

export const inProgress = (screen) => Object.keys(drafts[keyOf(screen, formOn(screen)?.dataset.form)]?.fields ?? {}).length > 0;

export function fill(screen) {
  const form = formOn(screen), draft = drafts[keyOf(screen, form?.dataset.form)], start = defaults(form);
  for (const box of form?.querySelectorAll("[name]") ?? []) {
    const own = draft?.fields[box.name];
    const changed = own !== undefined && (own !== draft.was[box.name] || box === document.activeElement || !isText(box));
    if (draft && !changed) for (const part of [draft.fields, draft.was, draft.typed]) delete part[box.name];
    let text = changed ? own : start[box.name];
    if (box.nodeName === "INPUT") text = text.replaceAll("\n", " ");
    if (!isText(box)) box.checked = box.value === text;
    else if (box.value !== text) box.value = text;
    if (changed) draft.fields[box.name] = text;
    grow(box);
  }
  const notice = screen.querySelector("#unsaved");
  notice.hidden = !strays(screen).length;
  if (notice.hidden) notice.open = false;
  tab.save();
}

// Drafts whose form is no longer there. Each is spoken of for one phase, and comes back with its form.
// One typed while the screen was passed to a player is never spoken of: anyone could ask to see it.
function strays(screen) {
  const { game, phaseId, panel } = screen.dataset, shown = keyOf(screen, formOn(screen)?.dataset.form), found = [];
  for (const [key, draft] of Object.entries(drafts)) {
    const current = key.startsWith(`${game}/${phaseId}/`);
    if (current) delete draft.spokenOf;
    if (!current && !wordsOf(draft).length) delete drafts[key];
    else if (!draft.secret && key.startsWith(game) && key !== shown && wordsOf(draft).length && (current ? !panel : (draft.spokenOf ??= phaseId) === phaseId)) found.push(key);
  }
  return found;
}

// Only when asked for, since it may be a Scene that is now face down.
export const strayWords = (screen) => strays(screen).flatMap((key) => wordsOf(drafts[key])).join("\n");

export function discard(screen, own = false) {
  for (const key of own ? [read(screen).key] : strays(screen)) delete drafts[key];
  fill(screen);
}
