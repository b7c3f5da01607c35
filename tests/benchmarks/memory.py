"""The server's resident memory through a long evening."""

from statistics import median

import psutil

from db.decks.starter import starter_deck
from db.games.simulate import simulate
from db.sqlite.store import Store
from engine.espinas.setup import TIMES
from tests.browser.espinas.evening import NIEVES, recall, seated, tell
from tests.browser.harness import Screen, Server
from tests.browser.spirit.steps import PLAYERS, reveal

GAMES, MOST, LEVEL = 30, 200, 5  # the last two in MB


def thirty_games(browser, scratch):
    """Twenty games of Espinas, typed and checked, and ten of Spirit, with every chart opened after each."""
    folder, cards = scratch / "evening", starter_deck("en")
    simulate(Store(folder), 100, 1)
    places, events = ([card for card in cards if card.kind == kind] for kind in ("location", "event"))
    sizes = []
    with Server(folder) as server:
        screen, process = Screen(browser, server), psutil.Process(server.process.pid)
        for game in range(GAMES):
            if game % 3 == 1:
                screen.open("/spirit?journey=alone").seat(*PLAYERS).tap("Begin the séance")
                reveal(screen, True, left=5, level=3)
            else:
                seated(screen)
                scenes = list(zip(places[game % 10 * 3 :], events[game % 10 * 3 :], strict=False))[:7]
                for place, event in scenes:
                    tell(screen, NIEVES, place.title, "; ".join(event.key_terms), hands=1)
                for time, (place, event) in zip(TIMES["easy"], scenes, strict=True):
                    recall(screen.tap(time), NIEVES, place.title, " and ".join(event.key_terms)).tap("None")
                screen.tap("Count the score")
            for page in (
                "/history?view=ranking",
                "/charts",
                "/charts?question=forget",
                "/charts?question=understood",
                "/journey",
            ):
                screen.visit(page).page.locator(".js-plotly-plot").first.wait_for()
            sizes.append(process.memory_info().rss / 1e6)
        screen.context.close()
    each = ", ".join(f"{size:.0f}" for size in sizes[4::5])
    yield "Server memory after every fifth of thirty games", f"{each} MB", f"< {MOST} MB", max(sizes) < MOST
    growth = median(sizes[-5:]) - median(sizes[10:15])
    yield "Growth from games 11–15 to games 26–30", f"{growth:.1f} MB", f"< {LEVEL} MB", growth < LEVEL
