// Sets Espinas' cues going, once, on the screens that see them happen. The server draws each as a still picture,
// which is all that a reload, a late screen or Undo gets. See play/espinas/night/cue.html.
import * as connection from "velada/connection.js";
import { device, tab } from "velada/store.js";

const LOUDEST = 5;
const started = new WeakSet();
let seen = new Set(), game = null, step = null, screen = null, darkness = "", speaker = null, claimed = null;
const namesOf = (cue) => cue.dataset.name.split(" ");

// `watched`: this screen was awake and in touch since its last update of the game.
export function painted(shown, watched) {
  screen = shown;
  const night = screen.querySelector("#night");
  if (!night) return;
  // What is undone may happen again.
  const undone = night.hasAttribute("data-undone") && step !== screen.dataset.step;
  if (undone || game !== screen.dataset.game) seen = new Set();
  const live = watched && !undone && step !== screen.dataset.step;
  ({ game, step } = screen.dataset);
  const cues = [...screen.querySelectorAll("[data-cue]")];
  const fresh = live ? cues.filter((cue) => !namesOf(cue).every((name) => seen.has(name))) : [];
  for (const cue of fresh) started.add(cue);
  for (const cue of cues) {
    for (const name of namesOf(cue)) seen.add(name);
    cue.toggleAttribute("data-playing", started.has(cue));  // a later update must not cut it short
  }
  darkness = night.dataset.darkness;
  if (speaker) follow(fresh.map((cue) => ({ ...cue.dataset })));
  if (tab.held.sound) showSound();
}

// Sound is this tab's choice, and its volume this device's.
const volume = () => device.held.volume ?? 3;

function showSound() {
  screen?.querySelector("[data-sound=toggle]")?.setAttribute("aria-pressed", Boolean(tab.held.sound));
  screen?.querySelector(".volume i")?.style.setProperty("--volume", volume());
}

function follow(cues = []) {
  speaker.then((sound) => {
    if (speaker && claimed !== game) connection.post({ speaker: true });
    claimed = game;
    sound.follow(darkness, volume() / LOUDEST, cues);
  });
}

function switchOn() {
  const context = new AudioContext({ latencyHint: "playback" });  // Safari allows it only within the tap itself
  claimed = null;
  speaker = import("velada/speaker.js").then((module) => module.open(context));
}

function switchOff() {
  speaker?.then((sound) => sound.close());
  [speaker, tab.held.sound] = [null, false];
  tab.save();
  showSound();
}

// The server hushes the others when one screen asks to sound. One that was cut off may have missed that, so it asks again.
connection.events.addEventListener("hush", switchOff);
connection.events.addEventListener("up", () => { claimed = null; });

addEventListener("click", ({ target }) => {
  if (!screen?.isConnected || !screen.querySelector("[data-sound]")) return;
  const asked = target.closest("[data-sound]")?.dataset.sound;
  if (asked === "toggle" && tab.held.sound) return switchOff();
  if (asked === "toggle") tab.held.sound = true;
  else if (asked) device.held.volume = Math.min(LOUDEST, Math.max(1, volume() + Number(asked)));
  // After a reload the browser keeps silent until the first tap, whatever that is for.
  if (tab.held.sound && !speaker) switchOn();
  if (speaker) follow();
  if (!asked) return;
  tab.save();
  device.save();
  showSound();
});
