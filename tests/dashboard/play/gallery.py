"""Every kind of play screen as HTML, with six players and no browser."""

import re
from copy import copy
from random import Random

from dashboard.play.permissions import Role
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas import exploration, regression
from engine.espinas.setup import open_game
from engine.spirit import dealing, rules, ways
from tests.dashboard.play.nights import tour
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept, eventful, play
from tests.engine.espinas.night import ANA, PLAYERS
from tests.engine.spirit.table import Dealt, Table


def _dealt_night(store, lang):
    facts = open_game(PLAYERS, Random(3), "easy", cards=starter_deck(lang), dealt=True, starter=True)
    game = log.start(store, ESPINAS, facts)
    for _ in range(7):
        yield Paper(store, "espinas", game)
        play(store, game, exploration.tell_scene, narrator=log.load(store, ESPINAS, game).state.nieves)
    play(store, game, regression.draw_time, rng=Random(0))
    play(store, game, regression.make_statement, protagonist=log.load(store, ESPINAS, game).state.nieves)
    yield Paper(store, "espinas", game)


def _nights():
    def told():
        return Kept(6).explore()

    yield from (Kept(6), told().state("01:00", ANA), told().state("01:00", 1, "Crypt", "a wig"))
    yield from (told().state("01:00", ANA, "Windy", "a doll on a string"), told().resolve(), told().fail(0))
    yield from (
        told().grant(2, 1).fail(0, 1, 2),
        told().fail(*range(6)),
        told().resolve_the_rest(),
        eventful(),
    )


def _seances():
    def answered():
        return Dealt(6).exchange([1]).exchange().exchange()

    yield from (Table(6), Table(6).play(rules.begin_revelation), Table(6).reveal(True, 5, 2))
    yield from (Dealt(6), Dealt(6).play(dealing.keep_ghost), Dealt(6, experience="bell"))
    yield Dealt(6).play(dealing.keep_ghost).play(dealing.give_floor, 1)
    yield from (Dealt(3).ask(), Dealt(6).ask(), Dealt(6, experience="bell").ask(), Dealt(6).ask().answer())
    for way in ("paper", "phones", "tablet"):
        yield Dealt(6).play(ways.choose_way, way).ask().play(dealing.begin_answer)
        yield answered().play(ways.choose_way, way).play(dealing.lay_out, Random(0))
    yield from (answered(), answered().choose(), answered().choose().play(dealing.unveil))


def _screens(store, kind, game):
    """The shared screen with no phones, then two seats, and one that is far away."""
    yield Paper(store, kind, game)
    seats = [Paper(store, kind, game, viewer=seat) for seat in (0, 1, 2)]
    seats[2].session.role = Role(guest=True, seat=2, remote=True)
    yield from (seat.catch_up() for seat in seats)


def _papers(store, lang):
    yield from _dealt_night(store, lang)
    for night in _nights():
        yield from _screens(store, "espinas", night.save(store))
    for table in _seances():
        game = log.start(store, SPIRIT, table.facts)
        yield from _screens(store, "spirit", game)
    for dealt in (True, False):
        yield from tour(store, lang, dealt, PLAYERS)


def _main_action(page):
    moves = [button for button in page.buttons if button["data-do"] == "move"]
    main = [button for button in page.buttons if "data-primary" in button] + moves
    return main[0]["data-action"] if main else None


def _with_panels(paper, seen):
    page = paper.page
    kind = (page.root["class"], page.root["data-panel"].split("/")[0], page.form[:5], _main_action(page))
    kind += ("<live-triangle" in page.html, 'class="six"' in page.html)
    if kind not in seen:
        seen.add(kind)
        yield page
        for button in page.buttons:
            # A secret panel differs from step to step. Any other is opened once.
            panel = (page.root["class"], re.sub(r"[\d:]", "", button["data-name"]))
            if button["data-do"] == "show" and panel[1] and ("data-guarded" in button or panel not in seen):
                seen.add(panel)
                yield from _with_panels(copy(paper).press(button), seen)


def pages(store, lang):
    """One page for each main action of a shared screen or a seat, with the panels that it opens."""
    seen = set()
    return [page for paper in _papers(store, lang) for page in _with_panels(paper, seen)]
