// Shortcuts. A key waits to see whether it is the start of a word: typing outside a box must never make a move.
const ALONE_MS = 450, SILENCE_MS = 1200, BOUNCE_MS = 120;
const TEXT = "textarea, input:not([type=radio], [type=checkbox])";
let armed = null, typing = 0, pressed = null;

// A digit is known by its key's place, since AZERTY's top row sends & é " ' ( unshifted.
const nameOf = ({ code, key }) => /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? (key.length === 1 ? key.toUpperCase() : key);
const buttonFor = (name) => [...document.querySelectorAll("#play [aria-keyshortcuts], .dimmer")]
  .find((button) => button.getAttribute("aria-keyshortcuts") === name);

function disarm() {
  const was = armed;
  armed = null;
  clearTimeout(was?.timer);
  was?.button.classList.remove("armed");
  return was;
}

function type(text) {
  typing = performance.now();
  const boxes = [...document.querySelectorAll(`#play :is(${TEXT}):not([inputmode])`)];
  const box = boxes.find((each) => !each.value) ?? boxes[0];
  if (!box || !text.trim()) return;
  box.focus();
  box.setRangeText(text, box.value.length, box.value.length, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Escape" && document.querySelector("#menu:popover-open")) return;  // It closes only the menu.
  const name = nameOf(event), button = buttonFor(name), inBox = event.target.matches?.(TEXT);
  const presses = !armed && ["Enter", " "].includes(name) && event.target.closest?.("button, a, input, summary");
  if (name === " " && !presses && !armed) return;  // it scrolls
  if (name === "Escape" ? !button : inBox || (name.length > 1 && !presses)) return;
  // A key that is held down, or bounces, acts once.
  const again = event.repeat || (pressed?.code === event.code && event.timeStamp - pressed.timeStamp < BOUNCE_MS && !armed);
  pressed = event;
  if (!again && (presses || (!button && !armed && !document.getElementById("play")))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (again) return;
  const before = disarm(), text = event.key.length === 1 ? event.key : name;
  if (name === "Escape") return button.click();
  if (before?.button === button && "ZYB".includes(name)) before.button.click();  // these are pressed in runs
  else if (before || !button || (typing && performance.now() - typing < SILENCE_MS)) return type((before?.text ?? "") + text);
  if (/\d/.test(name) && !document.querySelector(`#play :is(${TEXT})`)) return button.click();
  button.classList.add("armed");
  armed = { button, text, timer: setTimeout(() => disarm().button.click(), ALONE_MS) };
}, true);
