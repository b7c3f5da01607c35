// The fingers on a piece of glass. Each is measured in spans from where it landed: see engine/spirit/motion.py.
const SPAN_PX = 130, LEAST_SPAN_PX = 30, FURTHEST = 3;

// A finger that landed near an edge has a shorter span on that side, so that it can still pull that way.
function spans(from, to, size) {
  const room = to < from ? from : size - from;
  const moved = (to - from) / Math.max(LEAST_SPAN_PX, Math.min(SPAN_PX, room * 0.7));
  return Math.round(Math.max(-FURTHEST, Math.min(FURTHEST, moved)) * 1000) / 1000;
}

// `changed` hears "down", "moved", "lifted" or "cancelled", and which finger.
export function touches(glass, most, signal, changed) {
  const down = new Map(), on = (kind, listener, target = glass) => target.addEventListener(kind, listener, { signal, passive: false });
  const free = ({ target }) => !target.closest("button, a, .reasons");
  const end = (id, how) => {
    down.get(id)?.ring?.remove();
    if (down.delete(id)) changed(how, id);
  };
  const place = (finger, { clientX: x, clientY: y }) => {
    finger.at = [spans(finger.x, x, innerWidth), spans(finger.y, y, innerHeight)];
    if (finger.ring) finger.ring.style.translate = `${x}px ${y}px`;
  };
  on("pointerdown", (event) => {
    if (!free(event) || event.button || down.size >= most) return;
    glass.setPointerCapture(event.pointerId);
    // A phone draws nothing that follows its finger, or a neighbour could see who pulls.
    const ring = most > 1 ? glass.appendChild(Object.assign(document.createElement("i"), { className: "fingertip" })) : null;
    down.set(event.pointerId, { x: event.clientX, y: event.clientY, ring, alone: event.pointerType === "mouse" });
    place(down.get(event.pointerId), event);
    changed("down", event.pointerId);
  });
  on("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    place(down.get(event.pointerId), event);
    changed("moved", event.pointerId);
  });
  on("pointerup", ({ pointerId }) => end(pointerId, "lifted"));
  on("pointercancel", ({ pointerId }) => end(pointerId, "cancelled"));
  const cancel = () => { for (const id of down.keys()) end(id, "cancelled"); };
  on("visibilitychange", cancel, document);
  // Or a long press would open a menu, and a finger still down at the end would tap the next screen.
  for (const kind of ["touchstart", "contextmenu"]) on(kind, (event) => free(event) && event.preventDefault());
  return { down, cancel };
}
