// The keyboard as one more finger. An arrow rests it, and Enter lifts it. See engine/spirit/motion.py.
export const FINGER = -1;
const KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "stop" };
const REPEAT_MS = 250;  // A key that is held goes no faster than the Triangle does.

// `down` and `changed` are those of touches.js. `changed` also hears "pressed", with the key.
export function arrows(glass, down, signal, changed) {
  let last = 0;
  addEventListener("keydown", (event) => {
    const key = KEYS[event.key], resting = down.has(FINGER);
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, .reasons, [popover]")) return;
    // Enter and Space still press a button that has been tabbed to.
    if (event.key.startsWith("Arrow") ? down.size && !resting : !resting || event.target.closest("button, a, summary")) return;
    if (!key && event.key !== "Enter") return;
    event.preventDefault();
    if (event.repeat && (!event.key.startsWith("Arrow") || event.timeStamp - last < REPEAT_MS)) return;
    last = event.timeStamp;
    if (!key) return down.delete(FINGER) && changed("lifted", FINGER);
    glass.focus({ preventScroll: true });
    if (resting) return changed("pressed", FINGER, key);
    down.set(FINGER, { at: [0, 0], alone: true });
    changed("down", FINGER);
  }, { signal });
}
