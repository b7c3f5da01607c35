"""The pages that a group comes back to, with 100 games and with 5,000."""

import time
from statistics import median

from tests.benchmarks.speed import click, ratio, stocked, timed
from tests.browser.harness import DOUBLE_TAP, Server

VISITS = 5
# The page that each is reached from, and what is tapped there.
PAGES = {
    "Home": ("/more", "Velada"),
    "Players": ("/more", "Players"),
    "A player's page": ("/players", "Ana"),
    "Charts": ("/more", "Charts"),
    "What do we forget?": ("/charts", "What do we forget?"),
    "A search by month": ("/history?q=march+2025&game=spirit", "Both games"),
}


def pages(browser, scratch):
    def visit(screen, start, label):
        screen.visit(start)
        time.sleep(DOUBLE_TAP)
        elapsed = click(screen, label)
        screen.settle()
        return elapsed

    with Server(stocked(scratch, 100)) as few, Server(stocked(scratch, 5000)) as many:
        screens = [timed(browser, server).open() for server in (many, few)]
        for page, way in PAGES.items():
            pairs = [[visit(screen, *way) for screen in screens] for _ in range(VISITS)]
            large, small = (median(times) for times in zip(*pairs, strict=True))
            yield ratio(f"{page} with 5,000 games, median of {VISITS}", large, small, "100 games", 2)
        for screen in screens:
            screen.context.close()
