"""A Journey's page, in a large archive and for a long Journey."""

import time
from statistics import median

from db.sqlite.store import Store
from tests.benchmarks.speed import click, ratio, stocked, timed
from tests.browser.harness import DOUBLE_TAP, Server
from tests.db.seances import long_journey

VISITS = 5


def pages(browser, scratch):
    def compared(*folders):
        with Server(folders[0]) as large, Server(folders[1]) as small:
            screens = [timed(browser, server).open("/more") for server in (large, small)]
            pairs = [[visit(screen) for screen in screens] for _ in range(VISITS)]
            for screen in screens:
                screen.context.close()
        return (median(times) for times in zip(*pairs, strict=True))

    def visit(screen):
        time.sleep(DOUBLE_TAP)
        elapsed = click(screen, "Journeys")
        screen.settle().visit("/more")
        return elapsed

    def long(games):
        long_journey(Store(scratch / f"journey-of-{games}"), games)
        return scratch / f"journey-of-{games}"

    times = compared(stocked(scratch, 5000), stocked(scratch, 100))
    yield ratio(f"A Journey's page with 5,000 games, median of {VISITS}", *times, "100 games", 2)
    yield ratio(
        f"The page of a Journey of 960 games, median of {VISITS}", *compared(long(960), long(48)), "48", 2
    )
