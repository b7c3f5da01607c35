// What is half typed at the table. A draft belongs to one form at one moment, and holds only the boxes touched.
import { tab } from "velada/store.js";

const drafts = tab.held.drafts ??= {};
const isText = (box) => !["radio", "checkbox"].includes(box.type);
const formOn = (table) => table.querySelector("form:not([data-private])");
// A form that stays on a phone while others move the game on keeps its draft.
const lasts = (form, name) => form?.dataset.form === name && form?.hasAttribute("data-lasts");
const keyOf = (table, name) => `${table.dataset.game}/${lasts(formOn(table), name) ? "" : table.dataset.moment}/${name}`;
const draftOf = (table, name) => drafts[keyOf(table, name)] ??= { fields: {}, was: {}, typed: {} };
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

export function keep(table, box) {
  const form = formOn(table);
  grow(box);
  if (!form) return;
  const draft = draftOf(table, form.dataset.form);
  draft.was[box.name] ??= defaults(form)[box.name];
  draft.fields[box.name] = values(form)[box.name];
  if (isText(box)) draft.typed[box.name] = true;
  draft.secret = form.hasAttribute("data-passed");
  tab.save();
}

export const chosen = (table, box) => drafts[keyOf(table, box.form.dataset.form)]?.fields[box.name] ?? defaults(box.form)[box.name];

// Words that the server hands back: an undone step's, or two screens' for one box.
export function refill(table, { name, fields }) {
  const draft = draftOf(table, name), start = formOn(table)?.dataset.form === name ? defaults(formOn(table)) : {};
  for (const [box, text] of Object.entries(fields)) {
    if (!text && box in draft.fields) continue;
    draft.fields[box] = text;
    draft.was[box] = start[box] ?? "";
  }
}

// The form as a tap sends it.
export function read(table, more = {}) {
  const form = table.querySelector("form"), name = form?.dataset.form ?? "", draft = drafts[keyOf(table, name)];
  return { name, fields: { ...draft?.fields, ...values(form), ...more }, was: { ...draft?.was }, key: keyOf(table, name) };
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

export const inProgress = (table) => Object.keys(drafts[keyOf(table, formOn(table)?.dataset.form)]?.fields ?? {}).length > 0;

export function fill(table) {
  const form = formOn(table), draft = drafts[keyOf(table, form?.dataset.form)], start = defaults(form);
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
  const notice = table.querySelector("#unsaved");
  notice.hidden = !strays(table).length;
  if (notice.hidden) notice.open = false;
  tab.save();
}

// Drafts whose form is no longer there. Each is spoken of for one moment, and comes back with its form.
// One typed while the screen was passed to a player is never spoken of: anyone could ask to see it.
function strays(table) {
  const { game, moment, panel } = table.dataset, shown = keyOf(table, formOn(table)?.dataset.form), found = [];
  for (const [key, draft] of Object.entries(drafts)) {
    const current = key.startsWith(`${game}/${moment}/`);
    if (current) delete draft.spokenOf;
    if (!current && !wordsOf(draft).length) delete drafts[key];
    else if (!draft.secret && key.startsWith(game) && key !== shown && wordsOf(draft).length && (current ? !panel : (draft.spokenOf ??= moment) === moment)) found.push(key);
  }
  return found;
}

// Only when asked for, since it may be a Scene that is now face down.
export const strayWords = (table) => strays(table).flatMap((key) => wordsOf(drafts[key])).join("\n");

export function discard(table, own = false) {
  for (const key of own ? [read(table).key] : strays(table)) delete drafts[key];
  fill(table);
}
