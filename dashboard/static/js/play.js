// The play screen: it sends requests one at a time, and paints the HTML of each update. See play/session.py.
import * as announce from "velada/announce.js";
import * as connection from "velada/connection.js";
import * as drafts from "velada/drafts.js";
import * as night from "velada/night.js";
import { guardAgainstDoubleTap } from "velada/room.js";
import { tab } from "velada/store.js";
import { Idiomorph } from "velada/vendor/idiomorph.js";

const UNANSWERED_MS = 10000, FLEETING_MS = 8000, LONGEST_UNSENT_MS = 3000;
const DRAFT_MS = 400, SAVE_MS = 1200;  // after the last key. A form that saves itself makes a step, so it waits longer.
// These outlive a reload: `move` is one not yet answered, `open` is the panel, `playing` is the game last followed,
// and `shown` lists the last few games, by which the server knows this tab's table.
const tabState = tab.held;
tabState.screenId ??= Math.random().toString(36).slice(2);
tab.save();
let mounted = null, screen = null, paints = 0;
let sent = null, queued = null, wantsUpdate = false, enterPending = false, replyTimer = null, noticeTimer = null, typingTimer = null, typingSince = 0;
let wasAway = false;  // What is painted next may have happened long ago, so it is not animated.

// `options` has the `container`, its `scroller`, and on the owner's page the `game`, `leave(update)` and `failed()`.
export function mount(options) {
  if (mounted?.container === options.container && mounted.game === options.game) return;
  options.container.replaceChildren();
  clearTimeout(replyTimer);
  [mounted, screen, sent, queued, wantsUpdate] = [options, null, null, null, true];
  sendNext();
}

export function redraw() {
  wantsUpdate = true;
  sendNext();
}

export function unmountIfGone() {
  if (!mounted || mounted.container.isConnected) return;
  mounted = screen = null;
  clearTimeout(replyTimer);
  connection.post({ unmount: true });
}

function request(kind, name = "", more = {}) {
  const { game, version, phaseId, panel } = screen?.dataset ?? mounted, { lang } = document.documentElement;
  const form = screen ? drafts.read(screen) : undefined;
  return { id: `${Date.now()}-${Math.random()}`, game, screen: tabState.screenId, shown: tabState.shown, lang, kind, name, version, phase_id: phaseId, panel, form, ...more };
}

function sendNext() {
  if (!mounted) return;
  const draft = screen && !typingTimer && drafts.firstUnsent(screen.dataset.game);
  if (!sent && connection.isUp() && (queued || wantsUpdate || draft)) {
    sent = queued ?? (wantsUpdate ? request("show", "", { quiet: true }) : request("draft", "", { quiet: true, form: structuredClone(draft) }));
    [queued, wantsUpdate] = [null, false];
    // The server hangs up on a guest's message that is too large. The text stays in its boxes, with a notice.
    const fits = !mounted.largest || new Blob([JSON.stringify({ request: sent })]).size <= mounted.largest;
    connection.post({ request: fits ? sent : { ...sent, form: {}, oversize: true } });
    replyTimer = setTimeout(connection.reconnect, UNANSWERED_MS);
  }
  if (!screen) return;
  // Enter waits until the screen has caught up with the typing, which may change its main button.
  if (enterPending && !sent) {
    enterPending = false;
    return screen.querySelector("[data-enter] [data-primary]")?.click();
  }
  screen.toggleAttribute("data-busy", Boolean(sent ?? queued));
  // A move names its version, so sending it again after a reload cannot make it twice.
  const move = [queued, sent].find((each) => each?.kind === "move" && !screen.hasAttribute("data-secret"));
  if (tabState.move !== move) {
    tabState.move = move;
    tab.save();
  }
}

function send(next) {
  if (sent && !sent.quiet) return;  // An earlier tap is still waiting for its reply.
  // Only a move waits for the connection. A secret panel must not open by itself, minutes later.
  if (connection.isUp() || next.kind === "move") queued = next;
  sendNext();
}

connection.events.addEventListener("down", () => {
  clearTimeout(replyTimer);
  if (sent?.kind === "move") queued = { ...sent, again: true };
  else if (queued?.kind !== "move") queued = null;
  [sent, wantsUpdate, wasAway] = [null, true, true];
});
connection.events.addEventListener("up", sendNext);
document.addEventListener("visibilitychange", () => {
  wasAway ||= document.hidden;
  wantsUpdate ||= !document.hidden;
  stopTyping();
});

connection.events.addEventListener("update", ({ detail: update }) => {
  const answered = sent?.id === update.answers ? sent : null;
  // It may be for a screen that has since been replaced, or that is on its way to another page.
  if (!mounted || !(screen || answered) || sent?.isLeaving) return;
  if (answered) {
    clearTimeout(replyTimer);
    sent = null;
    if (answered.form && (update.form_saved || update.draft_kept)) drafts.received(answered.form, update.form_saved);
    else if (answered.kind === "draft") pause(UNANSWERED_MS);  // It could not be kept, so it is sent again later.
  }
  mounted.container.querySelector(":scope > .notice")?.remove();
  if (update.go) {
    sent = { isLeaving: true };  // Nothing more is sent while the next page is on its way.
    mounted.leave(update);
    replyTimer = setTimeout(() => location.assign(update.go), UNANSWERED_MS);
  } else if (update.error) {
    mounted.container.prepend(Object.assign(document.createElement("p"), { className: "notice refused", role: "alert", textContent: update.error }));
    mounted.failed?.();
  } else if (update.html) paint(update, answered);
  if (update.last) connection.end();
  sendNext();
});

function paint(update, answered) {
  const next = Object.assign(document.createElement("template"), { innerHTML: update.html }).content.firstElementChild;
  next.dataset.run = ++paints;
  const placeOf = ({ dataset }) => dataset.phaseId + dataset.panel.split("/")[0];
  const sameGame = screen?.dataset.game === next.dataset.game, movedOn = !sameGame || placeOf(screen) !== placeOf(next);
  const scrolled = mounted.scroller.scrollTop > 0;  // Read first, while it costs no layout.
  if (!sameGame) queued = paints === 1 && tabState.move?.game === next.dataset.game ? { ...tabState.move, again: true } : null;
  if (sameGame) morph(next);
  else mounted.container.replaceChildren(screen = next);
  night.painted(screen, sameGame && !wasAway);
  wasAway = document.hidden;

  if (answered && update.form_saved) screen.querySelector("form[data-private]")?.reset();
  drafts.fill(screen, update.refill || (answered?.kind === "move" && update.form_saved));
  wantsUpdate ||= (movedOn || update.refill) && Boolean(screen.querySelector("form[data-live]")) && drafts.inProgress();

  if (scrolled && (movedOn || (answered?.kind === "move" && !update.form_saved))) mounted.scroller.scrollTop = 0;
  for (const { dataset } of screen.querySelectorAll("[data-script]")) import(`velada/${dataset.script}.js`);
  if (answered && !answered.quiet) guardAgainstDoubleTap(screen);
  drawAttention(movedOn, answered);
  resume(answered && sameGame);
}

// Changes the screen in place, so that a box keeps its cursor and a phone its keyboard.
function morph(next) {
  // An element with a `data-name` or a script is never reused for another, since it may hold focus or typing history.
  const named = "[data-name], [data-script]", nameOf = (each) => each.dataset.name ?? each.id;
  const staying = new Set([...next.querySelectorAll(named)].map(nameOf));
  for (const old of screen.querySelectorAll(named)) if (!staying.has(nameOf(old))) old.remove();
  Idiomorph.morph(screen, next, {
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (old.id && old.matches("input, textarea")) {  // What it shows is up to drafts.js.
          Object.assign(old, { defaultValue: fresh.defaultValue, placeholder: fresh.placeholder });
          return false;
        }
        return !old.dataset?.script;
      },
      beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
    },
  });
}

function drawAttention(movedOn, answered) {
  if (answered && !answered.quiet) screen.querySelector(".notice")?.scrollIntoView({ block: "nearest" });
  announce.painted(screen, movedOn);
  clearTimeout(noticeTimer);
  const fleeting = screen.querySelector(".fleeting");
  if (fleeting) noticeTimer = setTimeout(() => { fleeting.remove(); redraw(); }, FLEETING_MS);
}

// After a reload, the panel that was open opens again, unless it was a secret one.
// A screen that was showing this game's ending goes on to the next game, unless someone is busy with it.
// So does a guest that slept through the ending.
function resume(answered) {
  const { game, phaseId, panel } = screen.dataset, join = screen.querySelector("[data-action=join]");
  if (!answered && !panel && tabState.open?.at === game + phaseId) queued ??= request("show", "", { panel: tabState.open.panel, quiet: true });
  else tabState.open = panel && !screen.hasAttribute("data-secret") ? { at: game + phaseId, panel } : null;
  tabState.shown = [...new Set([game, ...tabState.shown ?? []])].slice(0, 5);
  const isGuest = !mounted.leave, busy = panel || tabState.open || drafts.inProgress();
  if (join && tabState.playing === game && !busy) press(join);
  else if (!join && (isGuest || !screen.hasAttribute("data-awake"))) tabState.playing = game;
  tab.save();
}

function press(button) {
  const { do: kind, name, fields } = button.dataset;
  const form = drafts.read(screen, JSON.parse(fields ?? "{}")), discard = button.matches(".discards");
  if (discard && connection.isUp()) drafts.discard();
  if (kind === "go" && connection.isUp()) [tabState.playing, tabState.open] = [null, null];
  tab.save();
  send(kind === "show" ? request(kind, "", { panel: name, form, discard }) : request(kind, name, { form }));
}

function pause(milliseconds) {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(stopTyping, milliseconds);
}

function stopTyping() {
  typingTimer = clearTimeout(typingTimer);
  sendNext();
}
addEventListener("pagehide", stopTyping);

function edited(box) {
  drafts.edited(box);
  wantsUpdate ||= box.form.hasAttribute("data-live");
  if (!typingTimer) typingSince = Date.now();
  if (Date.now() - typingSince < LONGEST_UNSENT_MS) pause(box.form.hasAttribute("data-saves-itself") ? SAVE_MS : DRAFT_MS);
  sendNext();
}

addEventListener("click", (event) => {
  if (!screen?.contains(event.target)) return;
  const button = event.target.closest("[data-do]"), box = event.target;
  if (button && !(button.href && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    button.closest("[popover]")?.hidePopover();
    press(button);
  } else if (box.matches("[data-optional] input") && box.value === drafts.chosen(box)) {
    box.checked = false;  // A second tap takes an optional choice back.
    edited(box);
  }
});
addEventListener("input", ({ target }) => screen?.contains(target) && edited(target));
addEventListener("submit", (event) => screen?.contains(event.target) && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-enter] :is(input, textarea)")) return;
  event.preventDefault();
  enterPending = !event.repeat;
  sendNext();
});
