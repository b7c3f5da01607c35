"""Fingers on a screen, as Chromium's own touch events, steered by what the board shows."""

from math import dist

from playwright.sync_api import expect

from engine.spirit import motion
from engine.spirit.board import MARKS

SPAN_PX = 130
# The last frame, once it has come to rest: under load, a finger that steers by the clock overshoots.
AT_REST = """async () => {
    const triangle = document.querySelector('.triangle'), now = () => triangle.style.translate;
    for (let before = null; before !== now();) {
        before = now();
        await new Promise((done) => setTimeout(done, 130));
    }
    const [x, y = 0] = now().split(' ').map(parseFloat);
    return [x * 2.68, y * 2];
}"""


class Glass:
    def __init__(self, screen, round_trip_ms=0):
        self.page, self.down, self._round_trip_ms = screen.page, {}, round_trip_ms
        self.cdp = screen.context.new_cdp_session(screen.page)

    def _send(self, kind, fingers):
        points = [{"id": finger, "x": self.down[finger][0], "y": self.down[finger][1]} for finger in fingers]
        self.cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def rest(self, count=1):
        self.page.wait_for_function("document.querySelector('[data-script]:defined')")
        # The Ghosts' stories scroll, so a finger there does not count.
        box = self.page.locator(
            ".triangle" if self.page.locator(".reasons").count() else "[data-script]"
        ).bounding_box()
        for finger in range(count):
            self.down[finger] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 50 * finger
            self._send("touchStart", self.down)
        return self

    def slide(self, across, down, fingers=(0,)):
        for finger in fingers:
            self.down[finger] = self.down[finger][0] + across, self.down[finger][1] + down
        self._send("touchMove", self.down)
        return self

    def lift(self, *fingers):
        """Those named, or all."""
        self._send("touchEnd", fingers)
        self.down = {finger: at for finger, at in self.down.items() if fingers and finger not in fingers}

    def cancel(self):
        self._send("touchCancel", ())
        self.down = {}

    def pull(self, table, target, finger=0):
        for _ in range(40):
            at = table.page.evaluate(AT_REST)
            if (gap := dist(at, target)) < 7:
                return self
            strides = int(gap // 22) + 1  # it is heavy, and would not keep up with one leap
            for _ in range(strides):
                stride = ((t - a) / strides / motion.SPAN * SPAN_PX for a, t in zip(at, target, strict=True))
                self.slide(*stride, [finger]).page.wait_for_timeout(110)
            self.page.wait_for_timeout(self._round_trip_ms)
        raise AssertionError(f"It stayed at {at}, and not {target}")

    def spell(self, table, *marks, finger=0):
        for mark in marks:
            self.pull(table, MARKS[mark], finger)
            expect(table.page.locator(".triangle.stopped")).to_be_visible()
        return self


def phase(screen, name):
    expect(screen.page.locator("[data-script]")).to_have_attribute("data-phase", name)
