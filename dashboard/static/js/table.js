// The play screen: it paints what the server renders, and sends taps back one at a time. See table/sitting.py.
import * as drafts from "velada/drafts.js";
import * as line from "velada/line.js";
import { morph } from "velada/morph.js";
import * as night from "velada/night.js";
import { tab } from "velada/store.js";

const UNANSWERED_MS = 10000, FLEETING_MS = 8000;
const held = tab.held;  // `tap`: a move not yet answered; `open`: the panel; `playing`: the game last followed
let table = null, trigger = null, flying = null, waiting = null, behind = false, told = null, timer = null, wipe = null;
let dozed = false;  // what it is shown next may have happened long ago
document.addEventListener("visibilitychange", () => { dozed ||= document.hidden; });

const tapOn = (kind, name = "", more = {}) => {
  const { game, version, moment, panel } = table.dataset;
  return { id: `${Date.now()}-${Math.random()}`, screen: line.screen, game, kind, name, version, moment, panel, form: drafts.read(table), ...more };
};

// Streamlit sends a trigger from a timer, which after a click has to wait for the browser's next frame.
function atOnce(sending) {
  const later = window.setTimeout;
  window.setTimeout = (task, wait, ...rest) => (wait === 0 ? queueMicrotask(task) : later(task, wait, ...rest));
  try { sending(); } finally { window.setTimeout = later; }
}

// Streamlit keeps only the later of two triggers, so the next is sent when the last is answered.
function pump() {
  if (!table) return;
  if (table.isConnected && !flying && line.sound()) {
    behind ||= told !== null && told !== table.dataset.stamp;
    flying = waiting ?? (behind ? tapOn("show", "", { quiet: true }) : null);
    [waiting, behind, told] = [null, false, null];
    if (flying) {
      atOnce(() => trigger("tap", flying));
      timer = setTimeout(() => table.isConnected && line.doubt(), UNANSWERED_MS);
    }
  }
  table.toggleAttribute("data-busy", Boolean(flying ?? waiting));
  // A move outlives a reload. It names its version, so sending it twice cannot make it twice.
  const move = [waiting, flying].find((tap) => tap?.kind === "move" && !table.hasAttribute("data-secret"));
  if (held.tap !== move) {
    held.tap = move;
    tab.save();
  }
}

function send(tap) {
  if (flying && !flying.quiet && line.sound()) return;  // it was aimed at a screen that is about to go
  // Nothing but a move waits for the line: a reveal must not open by itself, minutes later.
  if (line.sound() || tap.kind === "move") waiting = tap;
  pump();
}

line.changes.addEventListener("mended", () => {
  clearTimeout(timer);
  waiting ??= flying?.kind === "move" ? { ...flying, again: true } : null;
  [flying, behind, dozed] = [null, true, true];
  pump();
});

// An answer comes by the line and then again through the component, which alone is sure to bring it.
line.changes.addEventListener("picture", ({ detail }) => {
  if (detail.leaving) leave(detail);
  else if (table?.isConnected) paint(detail, table.parentElement);
});
export default ({ data, parentElement, setTriggerValue }) => {
  trigger = setTriggerValue;
  paint(data, parentElement);
};

// The tap is done, and another page is on its way.
function leave({ answers, saved }) {
  if (flying?.id !== answers) return;
  if (saved) drafts.saved(flying.form);
  flying = { kind: "go" };
  pump();
}

function paint(data, parentElement) {
  const [sitting, run] = data.run.split("-"), [shown, last] = table?.isConnected ? table.dataset.run.split("-") : [];
  if (sitting === shown && Number(run) <= Number(last)) return;
  const holder = document.createElement("template");
  holder.innerHTML = data.html;
  const next = holder.content.firstElementChild, now = next.dataset;
  const was = table?.isConnected && table.dataset.game === now.game ? { ...table.dataset } : null;
  if (!was) {
    waiting = !table && held.tap?.game === now.game ? { ...held.tap, screen: line.screen, again: true } : null;
    flying = told = null;
  }
  const answered = flying?.id === data.answers ? flying : null;
  if (answered || !flying) clearTimeout(timer);
  if (answered) flying = null;
  if (answered && data.saved) drafts.saved(answered.form);

  const placeOf = ({ moment, panel }) => moment + panel.split("/")[0];
  const turned = !was || placeOf(was) !== placeOf(now);
  const scrolled = parentElement.closest(".stMain").scrollTop > 0;  // read first, while it costs no layout
  if (was) morph(table, next);
  else parentElement.replaceChildren(table = next);
  night.painted(table, Boolean(was) && !dozed && line.sound());
  dozed = document.hidden;
  if (turned) table.querySelector("#unsaved").open = false;
  if (answered && data.saved) table.querySelector("form[data-private]")?.reset();
  if (answered && data.refill) drafts.refill(table, data.refill);
  drafts.fill(table);
  behind ||= (turned || Boolean(data.refill)) && Boolean(table.querySelector("form[data-live]")) && drafts.inProgress(table);

  // A new step is read from its top.
  if (scrolled && (turned || (answered?.kind === "move" && !data.saved))) table.closest(".stMain").scrollTop = 0;
  for (const { dataset } of table.querySelectorAll("[data-script]")) import(`velada/${dataset.script}.js`);
  attend(turned, answered);
  carryOn(answered);
  line.watch(now.game, (stamp) => { told = stamp; dozed &&= stamp !== table.dataset.stamp; pump(); });
  pump();
}

// From a new step's heading, Tab reaches the first box.
function attend(turned, answered) {
  if (answered && !answered.quiet) table.querySelector(".notice")?.scrollIntoView({ block: "nearest" });
  if (turned) requestAnimationFrame(() => setTimeout(() => {  // after the paint, which focusing would delay
    if (!document.activeElement.closest("form")) table.querySelector(".heading")?.focus({ preventScroll: true });
  }));
  clearTimeout(wipe);
  const fleeting = table.querySelector(".fleeting");
  if (fleeting) wipe = setTimeout(() => { fleeting.remove(); behind = true; pump(); }, FLEETING_MS);
}

// After a reload or a restart, the panel that was open opens again, unless it was a reveal.
// And a screen that saw this game end goes on to the next one, unless someone is busy with it.
function carryOn(answered) {
  const { game, moment, panel } = table.dataset, join = table.querySelector("[data-action=join]");
  if (!answered && !panel && held.open?.at === game + moment) waiting ??= tapOn("show", "", { panel: held.open.panel, quiet: true });
  else held.open = panel && !table.matches("[data-secret], [data-page]") ? { at: game + moment, panel } : null;
  const busy = panel || held.open || drafts.inProgress(table) || !table.querySelector("#unsaved").hidden;
  if (join && held.playing === game && !busy) act(join);
  else if (!join) held.playing = game;
  tab.save();
}

function act(button) {
  const { do: kind, name, fields } = button.dataset;
  if (kind === "discard" || button.matches(".discards")) drafts.discard(table, kind !== "discard");
  if (kind === "discard") return;
  const form = drafts.read(table, JSON.parse(fields ?? "{}"));
  if (kind === "go" && line.sound()) [held.playing, held.open] = [null, null];
  tab.save();
  send(kind === "show" ? tapOn(kind, "", { panel: name, form }) : tapOn(kind, name, { form }));
}

function edited(box) {
  drafts.keep(table, box);
  behind ||= box.form.hasAttribute("data-live");
  pump();
}

addEventListener("click", (event) => {
  if (!table?.contains(event.target)) return;
  const button = event.target.closest("[data-do]"), box = event.target;
  if (button && !(button.href && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    act(button);
  } else if (box.matches("[data-optional] input") && box.value === drafts.chosen(table, box)) {
    box.checked = false;  // a second tap takes an optional choice back
    edited(box);
  }
});
addEventListener("input", ({ target }) => table?.contains(target) && edited(target));
addEventListener("submit", (event) => table?.contains(event.target) && event.preventDefault());
addEventListener("keydown", ({ key, target, repeat }) => {
  if (key === "Enter" && !repeat && target.matches("[data-private] input")) act(target.form.querySelector("[data-primary]"));
});
addEventListener("toggle", ({ target }) => {
  if (target.id === "unsaved") target.querySelector("p").textContent = target.open ? drafts.strayWords(table) : "";
}, true);
