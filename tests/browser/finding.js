// Finds a button by its label. In the page, this costs a fraction of Playwright's own locators.
(() => {
  const frame = () => new Promise((done) => setTimeout(done, 15));
  const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const isVisible = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible"
    && !element.closest("details:not([open]) > :not(summary)");

  async function until(what, find) {
    for (const end = Date.now() + 30_000; Date.now() < end; await frame()) {
      const found = find();
      if (found) return found;
    }
    throw new Error(`Timed out waiting for ${what}`);
  }

  function labelled({ text, pattern, flags }) {
    const matches = pattern ? (each) => RegExp(pattern.replace(/\s+/g, " "), flags).test(each) : (each) => each === text.replace(/\s+/g, " ").trim();
    return [...document.querySelectorAll("button, a, .play label")]
      .filter((target) => [target, ...target.querySelectorAll(":not(kbd)")].some((part) => matches(textOf(part))));
  }

  // Where to tap: on the target, or on the menu or fold that hides it.
  function aim(label, nth) {
    if (document.querySelector("#play[data-busy]")) return null;  // Typing may still be redrawing the screen.
    const all = labelled(label), visible = all.filter(isVisible);
    if (visible.length > 1 && nth === null) throw new Error(`${visible.length} things are labelled ${JSON.stringify(label)}`);
    const hider = visible.length ? null : all[0]?.closest("#menu, .fold");
    const target = hider ? document.querySelector(hider.id === "menu" ? "[data-action=menu]" : `#${hider.id} > summary`) : visible.at(nth ?? 0);
    if (!target || target.disabled) return null;
    for (const block of ["nearest", "center"]) {
      target.scrollIntoView({ block });
      const { x, y, width, height } = target.getBoundingClientRect(), spot = [x + width / 2, y + height / 2];
      if (target.contains(document.elementFromPoint(...spot))) return { spot, opens: Boolean(hider) };
    }
    return null;
  }

  const run = () => ["drawn", "play"].map((id) => document.getElementById(id)?.dataset.run).join();
  window.harness = {
    async aim(label, nth) {
      // The page may still be laying itself out, so the target must be seen twice in one place.
      let before = null;
      const found = await until(JSON.stringify(label), () => {
        const now = aim(label, nth), still = now && document.fonts.status === "loaded" && String(now.spot) === before;
        before = String(now?.spot);
        return still && now;
      });
      return { ...found, run: run() };
    },
  };
})();
