// The play screen: it sends requests one at a time, and paints the HTML of each update. See table/sitting.py.
import * as connection from "velada/connection.js";
import * as drafts from "velada/drafts.js";
import * as night from "velada/night.js";
import { tab } from "velada/store.js";
import { Idiomorph } from "velada/vendor/idiomorph.js";

const UNANSWERED_MS = 10000, FLEETING_MS = 8000;
// These outlive a reload: `move` is one not yet answered, `open` is the panel, and `playing` is the game last followed.
const kept = tab.held;
let mounted = null, table = null, paints = 0;
let sent = null, queued = null, wantsUpdate = false, unanswered = null, fading = null;
let wasAway = false;  // What is painted next may have happened long ago, so it is not animated.

// `options` has the `container`, its `scroller`, and on the owner's page the `game`, `leave(update)` and `failed()`.
export function mount(options) {
  if (mounted?.container === options.container && mounted.game === options.game && mounted.page === options.page) return;
  options.container.replaceChildren();
  clearTimeout(unanswered);
  [mounted, table, sent, queued, wantsUpdate] = [options, null, null, null, true];
  sendNext();
}

export function unmountIfGone() {
  if (!mounted || mounted.container.isConnected) return;
  mounted = table = null;
  clearTimeout(unanswered);
  connection.post({ unmount: true });
}

function request(kind, name = "", more = {}) {
  const { game, version, moment, panel } = table?.dataset ?? mounted, { lang } = document.documentElement;
  const form = table ? drafts.read(table) : undefined;
  return { id: `${Date.now()}-${Math.random()}`, game, page: mounted.page, lang, kind, name, version, moment, panel, form, ...more };
}

function sendNext() {
  if (!mounted) return;
  if (!sent && connection.isUp() && (queued || wantsUpdate)) {
    sent = queued ?? request("show", "", { quiet: true });
    [queued, wantsUpdate] = [null, false];
    // The server hangs up on a guest's message that is too large. The text stays in its boxes, with a notice.
    const fits = !mounted.largest || new Blob([JSON.stringify({ tap: sent })]).size <= mounted.largest;
    connection.post({ tap: fits ? sent : { ...sent, form: {}, oversize: true } });
    unanswered = setTimeout(connection.reconnect, UNANSWERED_MS);
  }
  if (!table) return;
  table.toggleAttribute("data-busy", Boolean(sent ?? queued));
  // A move names its version, so sending it again after a reload cannot make it twice.
  const move = [queued, sent].find((each) => each?.kind === "move" && !table.hasAttribute("data-secret"));
  if (kept.move !== move) {
    kept.move = move;
    tab.save();
  }
}

function send(next) {
  if (sent && !sent.quiet) return;  // It was aimed at a screen that is about to go.
  // Only a move waits for the connection. A reveal must not open by itself, minutes later.
  if (connection.isUp() || next.kind === "move") queued = next;
  sendNext();
}

connection.events.addEventListener("down", () => {
  clearTimeout(unanswered);
  if (sent?.kind === "move") queued = { ...sent, again: true };
  else if (queued?.kind !== "move") queued = null;
  [sent, wantsUpdate, wasAway] = [null, true, true];
});
connection.events.addEventListener("up", sendNext);
document.addEventListener("visibilitychange", () => {
  wasAway ||= document.hidden;
  wantsUpdate ||= !document.hidden;
  sendNext();
});

connection.events.addEventListener("picture", ({ detail: update }) => {
  const answered = sent?.id === update.answers ? sent : null;
  if (!mounted || !(table || answered)) return;  // It is for a screen that has since been replaced.
  if (answered) {
    clearTimeout(unanswered);
    sent = null;
    if (update.saved) drafts.saved(answered.form);
  }
  mounted.container.querySelector(":scope > .notice")?.remove();
  if (update.go) {
    sent = { kind: "go" };  // Nothing more is sent while the next page is on its way.
    mounted.leave(update);
    unanswered = setTimeout(() => location.assign(update.go), UNANSWERED_MS);
  } else if (update.error) {
    mounted.container.prepend(Object.assign(document.createElement("p"), { className: "notice refused", role: "alert", textContent: update.error }));
    mounted.failed?.();
  } else if (sent?.kind !== "go") paint(update, answered);
  if (update.last) connection.end();
  sendNext();
});

function paint(update, answered) {
  const next = Object.assign(document.createElement("template"), { innerHTML: update.html }).content.firstElementChild;
  next.dataset.run = ++paints;
  const placeOf = ({ dataset }) => dataset.moment + dataset.panel.split("/")[0];
  const sameGame = table?.dataset.game === next.dataset.game, movedOn = !sameGame || placeOf(table) !== placeOf(next);
  const scrolled = mounted.scroller.scrollTop > 0;  // Read first, while it costs no layout.
  if (!sameGame) queued = paints === 1 && kept.move?.game === next.dataset.game ? { ...kept.move, again: true } : null;
  if (sameGame) morph(next);
  else mounted.container.replaceChildren(table = next);
  night.painted(table, sameGame && !wasAway);
  wasAway = document.hidden;

  if (movedOn) table.querySelector("#unsaved").open = false;
  if (answered && update.saved) table.querySelector("form[data-private]")?.reset();
  if (answered && update.refill) drafts.refill(table, update.refill);
  drafts.fill(table);
  wantsUpdate ||= (movedOn || Boolean(update.refill)) && Boolean(table.querySelector("form[data-live]")) && drafts.inProgress(table);

  if (scrolled && (movedOn || (answered?.kind === "move" && !update.saved))) mounted.scroller.scrollTop = 0;
  for (const { dataset } of table.querySelectorAll("[data-script]")) import(`velada/${dataset.script}.js`);
  drawAttention(movedOn, answered);
  resume(answered && sameGame);
}

// Changes the screen in place, so that a box keeps its cursor and a phone its keyboard.
function morph(next) {
  // An element with a `data-name` or a script is never reused for another, since it may hold focus or typing history.
  const named = "[data-name], [data-script]", nameOf = (each) => each.dataset.name ?? each.id;
  const staying = new Set([...next.querySelectorAll(named)].map(nameOf));
  for (const old of table.querySelectorAll(named)) if (!staying.has(nameOf(old))) old.remove();
  Idiomorph.morph(table, next, {
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.id && old.matches("input, textarea")) {  // What it shows is up to drafts.js.
          Object.assign(old, { defaultValue: fresh.defaultValue, placeholder: fresh.placeholder });
          return false;
        }
        return old.id !== "unsaved" && !old.dataset?.script;
      },
      beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
    },
  });
}

function drawAttention(movedOn, answered) {
  if (answered && !answered.quiet) table.querySelector(".notice")?.scrollIntoView({ block: "nearest" });
  // Focusing waits until after the paint, which it would delay. From the heading, Tab reaches the first box.
  if (movedOn) requestAnimationFrame(() => setTimeout(() => {
    if (!document.activeElement.closest("form")) table?.querySelector(".heading")?.focus({ preventScroll: true });
  }));
  clearTimeout(fading);
  const fleeting = table.querySelector(".fleeting");
  if (fleeting) fading = setTimeout(() => { fleeting.remove(); wantsUpdate = true; sendNext(); }, FLEETING_MS);
}

// After a reload, the panel that was open opens again, unless it was a reveal.
// And a screen that saw this game end goes on to the next one, unless someone is busy with it.
function resume(answered) {
  const { game, moment, panel } = table.dataset, join = table.querySelector("[data-action=join]");
  if (!answered && !panel && kept.open?.at === game + moment) queued ??= request("show", "", { panel: kept.open.panel, quiet: true });
  else kept.open = panel && !table.matches("[data-secret], [data-page]") ? { at: game + moment, panel } : null;
  const busy = panel || kept.open || drafts.inProgress(table) || !table.querySelector("#unsaved").hidden;
  if (join && kept.playing === game && !busy) press(join);
  else if (!join) kept.playing = game;
  tab.save();
}

function press(button) {
  const { do: kind, name, fields } = button.dataset;
  if (kind === "discard" || button.matches(".discards")) drafts.discard(table, kind !== "discard");
  if (kind === "discard") return;
  const form = drafts.read(table, JSON.parse(fields ?? "{}"));
  if (kind === "go" && connection.isUp()) [kept.playing, kept.open] = [null, null];
  tab.save();
  send(kind === "show" ? request(kind, "", { panel: name, form }) : request(kind, name, { form }));
}

function edited(box) {
  drafts.keep(table, box);
  wantsUpdate ||= box.form.hasAttribute("data-live");
  sendNext();
}

addEventListener("click", (event) => {
  if (!table?.contains(event.target)) return;
  const button = event.target.closest("[data-do]"), box = event.target;
  if (button && !(button.href && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    press(button);
  } else if (box.matches("[data-optional] input") && box.value === drafts.chosen(table, box)) {
    box.checked = false;  // A second tap takes an optional choice back.
    edited(box);
  }
});
addEventListener("input", ({ target }) => table?.contains(target) && edited(target));
addEventListener("submit", (event) => table?.contains(event.target) && event.preventDefault());
addEventListener("keydown", ({ key, target, repeat }) => {
  if (key === "Enter" && !repeat && target.matches("[data-private] input")) press(target.form.querySelector("[data-primary]"));
});
addEventListener("toggle", ({ target }) => {
  if (target.id === "unsaved") target.querySelector("p").textContent = target.open ? drafts.strayWords(table) : "";
}, true);
