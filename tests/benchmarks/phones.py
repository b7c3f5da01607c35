"""A table and its phones: how soon all have painted a move, what the server holds, and each player's taps."""

import time
from statistics import median

import psutil

from tests.benchmarks.speed import DEFAULT, STOPWATCH, OneButton, button_taps, ratio, timed
from tests.browser.harness import DOUBLE_TAP, Phone, Screen, Server
from tests.browser.phones.party import Party, dealt
from tests.engine.espinas.night import PLAYERS

MOST_TIMES, MOST_MB, MOST_TAPS = 4, 250, 20
TAPPED = "addEventListener('click', (event) => { window.tapped = event.timeStamp; }, true)"


class Timed(Party):
    """From each click to the frame in which the last of the screens has painted it."""

    def __init__(self, table, phones):
        super().__init__(table, phones)
        self.screens, self.times = (table, *self.phones.values()), []
        for screen in self.screens:
            screen.page.evaluate(f"() => {{ {STOPWATCH}; {TAPPED} }}")

    def tap(self, screen, label):
        for each in self.screens:
            each.page.evaluate("time(0)")
        screen.button(label).first.click()
        own = screen.page.evaluate("painted")
        start = screen.page.evaluate("performance.timeOrigin + tapped")
        others = (each for each in self.screens if each is not screen)
        ends = [
            each.page.evaluate("painted.then((since) => performance.timeOrigin + since)") for each in others
        ]
        self.times.append(max(own, max(ends) - start))
        time.sleep(DOUBLE_TAP)


def six_phones(browser, scratch):
    with Server(scratch / "phones") as server, OneButton(scratch) as bare:
        yardstick, process = timed(browser, bare), psutil.Process(server.process.pid)
        party, tapping, button, sizes = Timed(*_seated(browser, server, 6)), button_taps(yardstick), [], []
        for _ in party.play():
            button.append(next(tapping))
            sizes.append(process.memory_info().rss / 1e6)
        for screen in (*party.screens, yardstick):
            screen.context.close()
    measure = f"A table and six phones, all painted, median of {len(party.times)}"
    yield ratio(measure, median(party.times), median(button), DEFAULT, MOST_TIMES)
    yield "Server memory meanwhile, at most", f"{max(sizes):.0f} MB", f"< {MOST_MB} MB", max(sizes) < MOST_MB


def taps_each(browser, scratch):
    with Server(scratch / "phones") as server:
        party = Party(*_seated(browser, server, 4))
        list(party.play())
        taps = [phone.taps for phone in party.phones.values()]
        for screen in (party.table, *party.phones.values()):
            screen.context.close()
    result = f"{', '.join(map(str, taps))}, and {party.table.taps} at the table"
    yield "Taps of each of four phones in a dealt game", result, f"≤ {MOST_TAPS}", max(taps) <= MOST_TAPS


def _seated(browser, server, count):
    table = dealt(Screen(browser, server), PLAYERS[:count], "normal")
    link = table.invite()
    return table, {seat: Phone(browser, link).sit(name) for seat, name in enumerate(PLAYERS[:count])}
