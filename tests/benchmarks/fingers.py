"""Six phones on the Triangle, each sending thirty times a second."""

import time
from contextlib import contextmanager
from statistics import median, quantiles

import psutil

from db.games import log
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from tests.benchmarks.speed import DEFAULT, OneButton, button_taps, timed
from tests.browser.harness import Phone, Screen, Server
from tests.browser.spirit.glass import Glass, phase
from tests.browser.spirit.live import answering
from tests.engine.spirit.table import NAMES

ROUNDS, TURNS, MINUTES, LEVEL = 5, 12, 10, 2  # the last in MB

# Between real touches the finger sways by `sway` pixels, through the pad's own code, thirty times a second.
SWAYING = """() => {
    let finger = null;
    for (const kind of ['pointerdown', 'pointermove']) addEventListener(kind, (event) => {
        if (event.isTrusted) [finger, window.moved] = [event, performance.timeOrigin + event.timeStamp];
    }, true);
    const turn = 500 + 500 * Math.random();
    setInterval(() => finger && window.sway && finger.target.dispatchEvent(new PointerEvent('pointermove', {
        bubbles: true, pointerId: finger.pointerId,
        clientX: finger.clientX + sway * Math.sin(Date.now() / turn),
        clientY: finger.clientY + sway * Math.cos(Date.now() / turn),
    })), 1000 / 30);
}"""
# Until the frame after the Triangle is half a millimetre from where it rested.
STOPWATCH = """() => {
    const triangle = document.querySelector('.triangle'), across = () => parseFloat(triangle.style.translate);
    const before = across();
    window.painted = new Promise((done) => new MutationObserver((_, watcher) => {
        if (Math.abs(across() - before) * 2.68 < 0.5) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.timeOrigin + performance.now())));
    }).observe(triangle, {attributes: true}));
}"""


@contextmanager
def _six_phones(browser, folder):
    game = answering(Store(folder), "phones", players=6)
    with Server(folder) as server:
        table = Screen(browser, server).open(f"/game?id={game}")
        link = table.invite()
        phones = [Phone(browser, link, has_touch=True).sit(name) for name in NAMES]
        for phone in phones:
            phone.page.evaluate(SWAYING)
        yield table, [Glass(phone) for phone in phones]
        for screen in (table, *phones):
            screen.context.close()


def _sway(pads, pixels):
    for pad in pads:
        pad.page.evaluate("pixels => { window.sway = pixels; }", pixels)


def _begin(table, pads):
    for pad in pads:
        pad.rest()
    phase(table, "moving")


def finger_to_paint(browser, scratch):
    """The default page takes its turns while the phones keep still, so their work does not slow it."""
    fingers, taps = [], []
    with OneButton(scratch) as bare, _six_phones(browser, scratch / "fingers") as (table, pads):
        yardstick = timed(browser, bare)
        tapping = button_taps(yardstick)
        _begin(table, pads)
        for _ in range(ROUNDS):
            _sway(pads, 0)
            taps += [next(tapping) for _ in range(TURNS)]
            _sway(pads, 0.1)
            for turn in range(TURNS):
                time.sleep(1.2)  # until it has come to rest
                table.page.evaluate(STOPWATCH)
                pad = pads[turn // 2].slide(-30 if turn % 2 else 30, 0)
                fingers.append(table.page.evaluate("painted") - pad.page.evaluate("moved"))
        yardstick.context.close()
    ratio = median(fingers) / median(taps)
    result = f"{median(fingers):.0f} ms (p90 {quantiles(fingers, n=10)[-1]:.0f}), {ratio:.2f} × {DEFAULT}"
    yield "Finger to the table's paint, with six phones sending", result, "≤ 1 ×", ratio <= 1


def ten_minutes(browser, scratch):
    """An Answer a minute, each saved and then undone."""
    store, sizes = Store(scratch / "ten-minutes"), []
    with _six_phones(browser, store.folder) as (table, pads):
        process, game = psutil.Process(table.server.process.pid), table.game_id()
        _sway(pads, 40)
        for _ in range(MINUTES):
            _begin(table, pads)
            table.page.wait_for_timeout(60_000)
            sizes.append(process.memory_info().rss / 1e6)
            for pad in pads:
                pad.lift()
            for screen in (table, *pads):
                screen.page.locator("live-triangle").wait_for(state="detached")
            log.undo(store, SPIRIT, game, log.load(store, SPIRIT, game).step)
    each = ", ".join(f"{size:.0f}" for size in sizes)
    yield "Server memory after each minute of six phones", f"{each} MB", "", None
    growth = median(sizes[-3:]) - median(sizes[1:4])
    yield "Growth from minutes 2–4 to minutes 8–10", f"{growth:.1f} MB", f"< {LEVEL} MB", growth < LEVEL
