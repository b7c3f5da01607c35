"""Séances played at random on the shared screen and on phones, with no browser."""

from functools import partial
from random import Random

from dashboard.shell.i18n import t
from db.games import log, spirit
from db.games.spirit import SPIRIT
from engine.spirit import ways
from tests.dashboard.play.screen import Paper

ASIDES = ("abandon", "invite", "undo", "redo", "open-abandon", "open-leave", "choose_way")


def seance(store, names, lang="en", dealt=True, seed=0):
    return spirit.start(store, names, 0, lang, deal=spirit.shuffled(lang, Random(seed)) if dealt else None)


def state(store, game):
    return log.load(store, SPIRIT, game).state


def play(store, game, move):
    log.take(store, SPIRIT, game, partial(log.played, SPIRIT, move=move))


def known_to(game, seat):
    """The words of the cards and jottings that this seat has a right to."""
    known = [ghost.text for ghost in game.cards.six] if game.cards else []
    if game.cards and seat == game.spirit:
        known.append(game.cards.ghost.text)
    for exchange in game.exchanges:
        known += [card.text for card in exchange.offered if seat == exchange.medium]
        if exchange.question and seat in (game.spirit, exchange.medium):
            known.append(exchange.question.text)
    if seat in game.current.requirements:
        known.append(t(f"requirement.{game.current.requirements[seat].requirement}.text"))
    return {*known, *(f"secret {seat} jot-{n}" for n in range(3))}


def rounds(store, game, seats, rng, typed=lambda seat, name: ""):
    """Yields each screen as it stands after every tap, until the verdict."""
    if state(store, game).cards:  # Seated phones would take over the Triangle, which no tap moves.
        play(store, game, partial(ways.choose_way, way="paper"))
    screens = [Paper(store, "spirit", game), *(Paper(store, "spirit", game, viewer=seat) for seat in seats)]
    while not (now := state(store, game)).result:
        for screen in screens:
            yield screen.catch_up()
        if not now.cards and now.phase == "revelation":
            verdict = {"right": "yes", "way": "left", "left": "5", "level": "2"}
            screens[0].send(verdict, kind="move", name="reveal_ghost")
            continue
        live = [
            (screen, button)
            for screen in (screens if now.cards else screens[1:])
            for button in screen.page.buttons
            if button["data-do"] != "go" and button["data-action"] not in ASIDES
        ]
        odds = {"jot": 0.3, "reconsider": 0.3, "open-rules": 0.1, "count": 0}
        [(screen, button)] = rng.choices(live, [odds.get(button["data-action"], 1) for _, button in live])
        seat = screen.page.form.removeprefix("jot seat=")
        screen.fill(**{name: typed(seat, name) for name in screen.page.boxes if name.startswith("jot-")})
        yield screen.press(button)
    for screen in screens:
        yield screen.catch_up()
