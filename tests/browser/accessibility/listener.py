"""A player who cannot see. They use the keyboard, read the accessibility tree, and hear what is announced."""

import re

# A screen reader says these unasked: a line that is given the focus, and text added to a live region.
EARS = """() => {
    window.heard = [];
    addEventListener('focusin', ({ target }) => {
        if (target.matches('h1, p[tabindex="-1"]')) heard.push(target.innerText);
    });
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            if (target.closest?.('[aria-live], [role=status], [role=alert]')) {
                heard.push(...[...addedNodes].map((node) => node.textContent));
            }
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""
AFTER_THE_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 10)))"
CONTROLS = ("button", "link", "textbox", "combobox", "radio", "checkbox", "DisclosureTriangle")
BOUNCE_MS = 130  # A key that comes again sooner is dropped.
MOST_TABS = 40


class Listener:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self._browser = screen.context.new_cdp_session(screen.page)
        self.page.evaluate(f"{AFTER_THE_PAINT}.then({EARS})")

    def tree(self):
        """Chromium's accessibility tree, in which every control must have a name."""
        nodes = [
            {
                "role": node["role"]["value"],
                "name": " ".join(node.get("name", {}).get("value", "").split()),
                "description": node.get("description", {}).get("value", ""),
                **{each["name"]: each["value"].get("value") for each in node.get("properties", ())},
            }
            for node in self._browser.send("Accessibility.getFullAXTree")["nodes"]
            if not node["ignored"] and node["role"]["value"] != "InlineTextBox"
        ]
        assert [node for node in nodes if node["role"] in CONTROLS and not node["name"]] == []
        return nodes

    def reads(self):
        return " ".join(node["name"] for node in self.tree())

    def control(self, name):
        [node] = [n for n in self.tree() if n["role"] in CONTROLS and re.fullmatch(name, n["name"])]
        return node

    def hears(self):
        """What was said since the last call."""
        return " ".join(self.page.evaluate(f"{AFTER_THE_PAINT}.then(() => heard.splice(0))"))

    def reach(self, name):
        """Press Tab until the control with this name, a regular expression, has the focus."""
        self.page.evaluate(AFTER_THE_PAINT)
        for _ in range(MOST_TABS):
            self.page.keyboard.press("Tab")
            focused = [node for node in self.tree() if node.get("focused") and node["role"] in CONTROLS]
            if focused and re.fullmatch(name, focused[0]["name"]):
                return focused[0]
        raise AssertionError(f"Tab never reached {name} in: {self.reads()}")

    def choose(self, name):
        self.reach(name)
        self.page.wait_for_timeout(BOUNCE_MS)
        self.screen.press("Enter")
        return self

    def write(self, name, text):
        self.reach(name)
        self.page.keyboard.type(text)
        return self
