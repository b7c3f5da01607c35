"""The pages that a group comes back to, with 100 games and with 5,000."""

import time
from statistics import median

from tests.benchmarks.speed import ratio, stocked
from tests.browser.harness import DOUBLE_TAP, RUN, Screen, Server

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
# Until the server has drawn all of it, since the home page's cards come after its first paint.
FINISHED = f"""before => {RUN} !== before && document.querySelector('[data-test-script-state=notRunning]')
    && performance.now() - tapped"""


def pages(browser, scratch):
    def visit(screen, start, label):
        screen.visit(start)
        time.sleep(DOUBLE_TAP)
        before = screen.run()
        screen.button(label).click()
        elapsed = screen.page.wait_for_function(FINISHED, arg=before).json_value()
        screen.settle()
        return elapsed

    with Server(stocked(scratch, 100)) as few, Server(stocked(scratch, 5000)) as many:
        screens = [Screen(browser, server).open() for server in (many, few)]
        for screen in screens:
            screen.page.evaluate(
                "addEventListener('click', (event) => { window.tapped = event.timeStamp; }, true)"
            )
        for page, way in PAGES.items():
            pairs = [[visit(screen, *way) for screen in screens] for _ in range(VISITS)]
            large, small = (median(times) for times in zip(*pairs, strict=True))
            yield ratio(f"{page} with 5,000 games, median of {VISITS}", large, small, "100 games", 2)
        for screen in screens:
            screen.context.close()
