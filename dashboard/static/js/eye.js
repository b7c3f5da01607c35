// Paints the Triangle on a board: where it is, what its eye shows, and a bead for each stop.
export function painter(piece) {
  const [ground, triangle, lens, beads] = [".ground", ".triangle", ".lens", ".beads"].map((name) => piece.querySelector(name));
  const { width, height } = ground.viewBox.baseVal;
  let shown = null;
  return ({ at: [x, y], mark, resting, stopped, stops }) => {
    triangle.style.translate = `${x / width * 100}% ${y / height * 100}%`;
    triangle.style.setProperty("--resting", stopped ? 1 : resting);
    triangle.classList.toggle("stopped", stopped);
    triangle.classList.toggle("again", stopped && stops.at(-1));
    if (mark !== shown) {
      const marked = piece.querySelector(`[data-mark="${shown = mark}"]`);
      lens.replaceChildren(...(ground.contains(marked) ? [marked.firstElementChild.cloneNode(true)] : []));
      for (const place of piece.querySelectorAll(".place")) place.classList.toggle("nearest", place === marked);
    }
    while (beads.children.length > stops.length) beads.lastChild.remove();
    for (const again of stops.slice(beads.children.length)) {
      beads.append(Object.assign(document.createElement("i"), { className: again ? "again" : "" }));
    }
  };
}
