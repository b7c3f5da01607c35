"""A real server, a real Chromium, and a screen to tap."""

import math
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.reading import found_in

ROOT = Path(__file__).parents[2]
LAPTOP, TABLET, PHONE = (1366, 768), (820, 1180), (390, 844)
INSECURE = "velada.local"  # this machine, by a name that a browser does not trust as it does localhost
DOUBLE_TAP = 0.4  # seconds within which a second tap on one spot is dropped
expect.set_options(timeout=20_000)

MAIN = ".stMain, #guest"  # what scrolls, on the owner's pages and on a guest's
CRASH = "[data-testid=stException]"
RUN = "['drawn', 'play'].map((id) => document.getElementById(id)?.dataset.run).join()"
OPENER = """targets => {
    if (targets.some((each) => !each.closest('#menu:not(:popover-open), .fold:not([open])'))) return null;
    const hider = targets[0]?.closest('#menu, .fold');
    return hider && (hider.id === 'menu' ? '[data-action=menu]' : `#${hider.id} > summary`);
}"""
# Streamlit opens a fold in stages, during which its contents move.
OPENED = """async fold => {
    do await new Promise((done) => setTimeout(done, 100));
    while (!fold.open || fold.style.overflow || fold.getAnimations().length);
}"""
SETTLED = f"""after => document.getElementById('drawn') && {RUN} !== after
    && [undefined, new URLSearchParams(location.search).get('id')].includes(window.play?.dataset.game)
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.documentElement.dataset.connection
    && !document.querySelector(`[data-stale=true], [data-testid=stSkeleton], [data-busy],
        .st-key-play:not(:has(#play))`)"""


def launch(playwright):
    """The machine's Chromium, else the one that `run.py test` had Playwright fetch."""
    # The headless shell opens a page with a fraction of the work.
    names = (
        os.environ.get("VELADA_CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    found = next(filter(None, map(shutil.which, names)), None)
    flags = ["--disable-quic", "--disable-gpu", f"--host-resolver-rules=MAP {INSECURE} 127.0.0.1"]
    flags += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]  # Its microphone beeps.
    return playwright.chromium.launch(executable_path=found, args=flags)


def sent(screen):
    """Wait until the browser holds no typed text that the server lacks."""
    screen.page.wait_for_function("localStorage['velada-unsent'] === '{}'")
    return screen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *flags, command=(sys.executable, "-m", "dashboard"), cwd=ROOT):
        self.folder, self.flags, self.command, self.cwd = folder, flags, command, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def arguments(self):
        return [*self.command, "--port", str(self.port), "--no-browser", *self.flags]

    def start(self):
        self.log = tempfile.TemporaryFile()  # noqa: SIM115  (it lives as long as the process)
        env = {**os.environ, "VELADA_DATA": str(self.folder)}
        self.process = subprocess.Popen(
            self.arguments(), cwd=self.cwd, env=env, stdout=self.log, stderr=self.log
        )
        for _ in range(6000):
            assert self.process.poll() is None, self.output()
            try:
                socket.create_connection(("127.0.0.1", self.port), 1).close()
                return self
            except OSError:
                time.sleep(0.02)
        raise AssertionError(f"The server did not start: {self.output()}")

    def output(self):
        self.log.seek(0)
        return self.log.read().decode()

    def kill(self):
        """No goodbye, as with kill -9."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Screen:
    """One device. It counts taps and keystrokes, and keeps all that the server sent it."""

    settled = SETTLED

    def __init__(self, browser, server, size=LAPTOP, locale="en-GB", **options):
        self.server = server
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, locale=locale, **options
        )
        self.context.add_init_script(path=Path(__file__).with_name("finding.js"))
        self.page = self.context.new_page()
        self.page.set_default_timeout(30_000)
        self.frames, self.requests, self.errors = [], [], []
        self.taps = self.keys = 0
        self._recent_taps = deque(maxlen=4)
        self.page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: self.frames.append(frame)))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path="/"):
        self.page.goto(self.server.url + path)
        return self.settle()

    def visit(self, path):
        """As by a link, which costs a tenth of loading the page again."""
        before = self.run()
        go = "path => { history.pushState({}, '', path); dispatchEvent(new PopStateEvent('popstate')); }"
        self.page.evaluate(go, path)
        return self.settle(before)

    def back(self):
        before = self.run()
        self.page.evaluate("history.back()")
        return self.settle(before)

    def sleep(self, hidden=True):
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, 'hidden', { value, configurable: true });
                document.dispatchEvent(new Event('visibilitychange'));
            }""",
            hidden,
        )
        return self

    def wake(self):
        return self.sleep(hidden=False)

    def refresh(self):
        self.page.reload()
        return self.settle()

    def settle(self, after=None):
        """Wait until a page is fully drawn; with `after`, a later one than that run's."""
        ready = f"after => ({self.settled})(after) && (document.querySelector('{CRASH}') ? 'crashed' : 'ok')"
        outcome = self.page.wait_for_function(ready, arg=after, polling=20)
        assert str(outcome) == "ok", self.server.output()
        return self

    def run(self):
        return self.page.evaluate(RUN)

    def button(self, name):
        """By its whole label, whatever shortcut follows it, or by a regular expression."""
        label = self.page.get_by_text(name, exact=isinstance(name, str)).and_(self.page.locator(":not(kbd)"))
        return self.page.locator("button, a, .play label").filter(has=label).locator("visible=true")

    def uncover(self, target):
        """Open the menu or the fold that hides it, as a user would have to."""
        if opener := target.evaluate_all(OPENER):
            self.page.locator(opener).click()
            self.taps += 1
        return target

    def tap(self, name, nth=None):
        """Tap a button, link or pill, and wait for the page that it brings."""
        return self.settle(self._touch(name, nth))

    def touch(self, name, nth=None):
        """Tap something that brings no new page, such as a pill in a form."""
        self._touch(name, nth)
        return self

    def _touch(self, name, nth):
        """It opens the menu or a fold first, if need be. Returns the run before the tap."""
        flags = "i" * bool(getattr(name, "flags", 0) & re.IGNORECASE)
        label = {"text": name} if isinstance(name, str) else {"pattern": name.pattern, "flags": flags}
        while True:
            found = self.page.evaluate("([label, nth]) => harness.aim(label, nth)", [label, nth])
            near = [when for when, where in self._recent_taps if math.dist(found["spot"], where) < 45]
            if (wait := max(near, default=0) + DOUBLE_TAP - time.monotonic()) > 0:
                time.sleep(wait)
                continue  # The page may have changed meanwhile.
            self.page.mouse.click(*found["spot"])
            self._recent_taps.append((time.monotonic(), found["spot"]))
            self.taps += 1
            if not found["opens"]:
                return found["run"]

    def press(self, key):
        before = self.run()
        self.page.keyboard.press(key)
        self.keys += 1
        return self.settle(before)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea"))

    def fill(self, label, text):
        """Type in a form's field."""
        self.uncover(self.field(label)).fill(text)
        self.keys += len(text) + 1
        return self

    def enter(self, label, text):
        """Type in a field outside a form, and wait for the rerun."""
        if self.field(label).input_value() != text:
            self.fill(label, text).keys -= 1
            self.press("Tab")
        return self

    def select(self, label, option, rerun=True):
        before = self.run()
        box, wanted = (
            self.page.get_by_role("combobox", name=label),
            self.page.get_by_role("option", name=option, exact=True),
        )
        # Streamlit closes a list when the page scrolls, and reports a scroll a frame late.
        box.scroll_into_view_if_needed()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        box.click()
        try:
            wanted.click(timeout=5000)
        except PlaywrightTimeout:
            if box.get_attribute("aria-expanded") != "true":
                box.click()
            wanted.click()
        self.taps += 2
        return self.settle(before) if rerun else self

    def suggestions(self, label):
        return self.field(label).evaluate("box => [...box.list.options].map(option => option.value)")

    def pick(self, label, option):
        """From a box's suggestions, whose list is the browser's own and out of a test's reach."""
        assert option in self.suggestions(label)
        self.uncover(self.field(label)).fill(option)
        self.taps, self.keys = self.taps + 2, self.keys + 4
        return self

    def seat(self, *players):
        for number in range(6):
            box = self.page.locator(".st-key-seats input").nth(number)
            self.enter(box.get_attribute("aria-label"), players[number] if number < len(players) else "")
        return self

    def unfold(self, label="More options"):
        fold = self.page.locator("details", has=self.page.locator("summary", has_text=label))
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()
            fold.evaluate(OPENED)
            self.taps += 1
        return self

    def invite(self):
        """The link that the table shows, by which a phone joins."""
        before, taps = self.run(), self.taps
        self.uncover(self.page.locator("[data-action=invite]")).click()
        self.taps = taps
        link = self.settle(before).page.locator("a[data-invite]").get_attribute("href")
        self.short_code = self.page.locator("[data-code]").inner_text()
        self.page.keyboard.press("Escape")
        self.page.locator("a[data-invite]").wait_for(state="detached")
        return link

    def sees(self, text):
        expect(self.page.locator(MAIN)).to_contain_text(text)
        return self

    def text(self):
        return self.page.locator(MAIN).inner_text()

    def game_id(self):
        return re.search(r"id=([\w-]+)", self.page.url)[1]

    def stored(self):
        """What the browser would keep if the page were left now."""
        self.page.evaluate("dispatchEvent(new Event('pagehide'))")
        return self.page.evaluate("JSON.stringify([sessionStorage, localStorage, name])")

    def leaked(self, words):
        """Which of these words are in the page, its storage, or a frame since `frames` was cleared."""
        sent = b"".join(frame if isinstance(frame, bytes) else frame.encode() for frame in self.frames)
        values = self.page.locator("input, textarea").evaluate_all("boxes => boxes.map(box => box.value)")
        stored = self.stored()
        return found_in(" ".join([sent.decode(errors="ignore"), self.page.content(), stored, *values]), words)


class Phone(Screen):
    """A guest. It opens a plain invitation through loopback, whatever its address, on an insecure origin."""

    settled = f"""after => document.getElementById('play') && {RUN} !== after
        && !document.documentElement.dataset.connection && !document.querySelector('[data-busy]')"""

    def __init__(self, browser, link, size=PHONE, folder=None, **options):
        parts = urlsplit(link)
        site = f"https://{parts.netloc}" if parts.scheme == "https" else f"http://{INSECURE}:{parts.port}"
        guests = SimpleNamespace(url=site, port=parts.port, folder=folder, output=str)
        super().__init__(browser, guests, size, **options)
        self.open(parts.path)

    def sit(self, name):
        self.tap(name).page.locator("#play.seat").wait_for()
        self.taps = 0
        return self

    def game_id(self):
        return self.page.locator("#play").get_attribute("data-game")
