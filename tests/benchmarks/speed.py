"""Times, each beside its yardstick. The contenders take turns, so that noise touches them alike."""

import sys
import time
from contextlib import ExitStack
from statistics import median, quantiles

from db.games import spirit
from db.games.simulate import simulate
from db.sqlite import recordings
from db.sqlite.store import Store
from tests.browser.espinas.evening import NIEVES, seated
from tests.browser.harness import DOUBLE_TAP, Screen, Server
from tests.engine.espinas.night import PLAYERS

GAMES_TAPPED, LAUNCHES, VISITS = 3, 7, 15
DEFAULT = "the default page"

ONE_BUTTON = """
import streamlit as st
st.session_state.taps = st.session_state.get("taps", 0) + st.button("Tap")
st.text(f"Taps: {st.session_state.taps}")
"""
# From the click to the frame after the page's last element has changed.
STOPWATCH = """
const drawn = () => (document.querySelector('#play') ?? document.querySelector('#drawn'))?.dataset.run
    ?? document.querySelector('[data-testid=stText]')?.textContent;
window.time = (start) => {
    const before = drawn();
    window.painted = new Promise((done) => new MutationObserver((_, watcher) => {
        if (!drawn() || drawn() === before) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document, {childList: true, subtree: true, characterData: true,
        attributeFilter: ['data-run']}));
};
addEventListener('click', (event) => event.isTrusted && time(event.timeStamp), true);
time(0);
"""
SOUNDING = """document.querySelector('[data-sound][aria-pressed=true]')
    && performance.getEntriesByType('resource').some(({name}) => name.endsWith('/speaker.js'))"""


class OneButton(Server):
    """Streamlit's defaults, but for staying on loopback and sending no statistics."""

    def __init__(self, scratch, *options):
        (scratch / "one_button.py").write_text(ONE_BUTTON)
        super().__init__(scratch, *options, cwd=scratch)

    def arguments(self):
        options = ("server.address=127.0.0.1", "server.headless=true", "browser.gatherUsageStats=false")
        flags = [f"--{option}" for option in (*options, *self.flags, f"server.port={self.port}")]
        return [sys.executable, "-m", "streamlit", "run", "one_button.py", *flags]


def stocked(scratch, count):
    folder = scratch / f"{count}-games"
    if not folder.exists():
        simulate(Store(folder), count, 1)
    return folder


def timed(browser, server):
    screen = Screen(browser, server)
    screen.page.add_init_script(STOPWATCH)
    return screen


def click(screen, label):
    screen.button(label).click()
    # Nothing else is asked of the browser until it has painted.
    elapsed = screen.page.evaluate("painted")
    time.sleep(DOUBLE_TAP / 2)  # with the others' turns, past the guard against double taps
    return elapsed


def espinas_taps(screen, recorded=False):
    """Normal games: every Scene, then regressions, every third of which fails. The sound is on."""
    for game in range(GAMES_TAPPED):
        seated(screen, "normal")
        # In a later game it is still on, and waits for any tap. Neither kind is timed.
        if not game:
            screen.touch("Sound")
        screen.page.locator(".heading").click()
        screen.page.wait_for_function(SOUNDING)
        if recorded:
            screen.touch("Record the tellings").page.locator("#recording").wait_for()
        labels = ["Ana"] * 10
        for number in range(10):
            labels += ["Draw a Time", NIEVES]
            labels += (
                ["Yes, and 1 Truce"] if number % 3 < 2 else ["No, both wrong", "Take the Thorn", "Continue"]
            )
        yield from (click(screen, label) for label in labels)


def spirit_taps(screen):
    store = Store(screen.server.folder)
    while True:
        screen.open(f"/game?id={spirit.start(store, PLAYERS[:4], 0)}").page.locator(
            "#tracking summary"
        ).click()
        yield from (click(screen, label) for label in ("Bruno", "2", "Chloé", "3", "Iñaki", "1", "Yes", "No"))


def button_taps(screen):
    screen.page.goto(screen.server.url)
    while True:
        yield click(screen, "Tap")


def taps(browser, scratch):
    with ExitStack() as running:
        buttons = (OneButton(scratch), OneButton(scratch, "runner.postScriptGC=false"))
        servers = (*buttons, Server(scratch / "empty"), Server(stocked(scratch, 5000)))
        bare, tuned, empty, full = (running.enter_context(server) for server in servers)
        screens = [timed(browser, server) for server in (bare, tuned, empty, empty, full)]
        ways = (button_taps, button_taps, espinas_taps, spirit_taps, espinas_taps)
        turns = zip(*(way(screen) for way, screen in zip(ways, screens, strict=True)), strict=False)
        button, floor, espinas, seance, crowded = zip(*turns, strict=True)
        for screen in screens:
            screen.context.close()
    for name, times, most in (
        ("Espinas", espinas, (0.5, 0.9)),
        ("Spirit", seance, (0.5, 0.9)),
        ("The tuned page", floor, (None, None)),
    ):
        yield ratio(
            f"{name}: tap to paint, median of {len(times)}", median(times), median(button), DEFAULT, most[0]
        )
        yield ratio(f"{name}: tap to paint, p95", p95(times), p95(button), DEFAULT, most[1])
    for name, times in (("Espinas", espinas), ("Spirit", seance)):
        yield ratio(f"{name}: tap to paint, median", median(times), median(floor), "the tuned page", 1)
    yield ratio("Tap with 5,000 games stored, median", median(crowded), median(espinas), "none", 1.2)


def recording(browser, scratch):
    """The same games with the microphone on. It is open for the ten Scenes, so those are also shown apart."""
    with OneButton(scratch) as bare, Server(scratch / "recorded") as on, Server(scratch / "silent") as off:
        screens = [timed(browser, server) for server in (bare, on, off)]
        ways = button_taps(screens[0]), espinas_taps(screens[1], recorded=True), espinas_taps(screens[2])
        turns = list(zip(*ways, strict=False))
        for screen in screens:
            screen.context.close()
    assert len(list((on.folder / recordings.FOLDER).glob("*/*"))) >= 9 * GAMES_TAPPED, "It did not record."
    button, recorded, _ = zip(*turns, strict=True)
    name = "Espinas, recording: tap to paint"
    yield ratio(f"{name}, median of {len(turns)}", median(recorded), median(button), DEFAULT, 0.5)
    yield ratio(f"{name}, p95", p95(recorded), p95(button), DEFAULT, 0.9)
    scenes = [turn for number, turn in enumerate(turns) if number % (len(turns) // GAMES_TAPPED) < 10]
    _, recorded, silent = map(median, zip(*scenes, strict=True))
    yield ratio(f"Saving a recorded Scene, median of {len(scenes)}", recorded, silent, "no recording", None)


def following(browser, scratch):
    with Server(scratch / "two-screens") as server, OneButton(scratch) as bare:
        tablet, yardstick = seated(timed(browser, server), "normal"), timed(browser, bare)
        phone = timed(browser, server).open(f"/game?id={tablet.game_id()}")
        tablet.page.evaluate("addEventListener('click', () => { window.tapped = Date.now(); }, true)")
        delays, button, tapping = [], [], button_taps(yardstick)
        for label in ["Ana"] * 10 + ["Draw a Time", NIEVES, "Yes, and 1 Truce"] * 10:
            phone.page.evaluate("time(0)")
            click(tablet, label)
            followed = phone.page.evaluate("painted.then((since) => performance.timeOrigin + since)")
            delays.append(followed - tablet.page.evaluate("tapped"))
            button.append(next(tapping))
        for screen in (tablet, phone, yardstick):
            screen.context.close()
    assert min(delays) > 0
    yield ratio(
        f"A tap painted on a second screen, median of {len(delays)}",
        median(delays),
        median(button),
        DEFAULT,
        0.7,
    )


def first_paint(browser, server):
    screen, start = timed(browser, server), time.perf_counter()
    with server:
        screen.page.goto(server.url, wait_until="commit")
        screen.page.evaluate("painted")
        elapsed = 1000 * (time.perf_counter() - start)
    screen.context.close()
    return elapsed


def launch_medians(browser, *servers):
    turns = [[first_paint(browser, server) for server in servers] for _ in range(LAUNCHES)]
    return [median(times) for times in zip(*turns, strict=True)]


def launch(browser, scratch):
    velada, button = launch_medians(browser, Server(stocked(scratch, 100)), OneButton(scratch))
    yield ratio(f"Launch to first paint, median of {LAUNCHES}", velada, button, DEFAULT, 1.5)


def archive(browser, scratch):
    def visit(screen, page):
        screen.open("/history")
        if page == "History":
            screen.tap("Velada")
        time.sleep(DOUBLE_TAP)
        if page == "Search":
            screen.page.locator(".st-key-history-filters input").fill("the door")
            screen.page.evaluate("time(performance.now())")
            screen.page.keyboard.press("Enter")
            return screen.page.evaluate("painted")
        return click(screen, page)

    with Server(stocked(scratch, 100)) as few, Server(stocked(scratch, 5000)) as many:
        screens = [timed(browser, server) for server in (many, few)]
        for page in ("History", "Ranking", "Search"):
            pairs = [[visit(screen, page) for screen in screens] for _ in range(VISITS)]
            large, small = (median(times) for times in zip(*pairs, strict=True))
            yield ratio(f"{page} with 5,000 games, median of {VISITS}", large, small, "100 games", 2)
        for screen in screens:
            screen.context.close()


def p95(times):
    return quantiles(times, n=20)[-1]


def ratio(measure, value, yardstick, name, most):
    result = f"{value:.0f} ms, against {yardstick:.0f} ms with {name}: {value / yardstick:.2f}×"
    return (measure, result, f"≤ {most}×", value <= most * yardstick) if most else (measure, result, "", None)
