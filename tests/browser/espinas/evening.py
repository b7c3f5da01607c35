"""Shared steps for playing Espinas in the browser."""

import re
from random import Random

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.setup import open_game
from engine.espinas.view import view
from tests.engine.espinas.night import CAST, PLAYERS

NIEVES, HECTOR, CHLOE, INAKI = "Nieves (Ana)", "Héctor (Bruno)", "Chloé", "Iñaki"
LINE = "Who, where and what"


def seated(screen, mode="easy", players=PLAYERS[:4], **options):
    """Opens a game in which Ana is Nieves and Bruno is Héctor, past the setup screen."""
    facts = open_game(players, Random(0), mode, characters=CAST[: len(players)], **options)
    return screen.open(f"/game?id={log.start(Store(screen.server.folder), ESPINAS, facts)}")


def player(full_name):
    """Ana, for "Nieves (Ana)"."""
    return full_name.rpartition(" (")[2].removesuffix(")") if " (" in full_name else full_name


def state(screen):
    return log.load(Store(screen.server.folder), ESPINAS, screen.game_id()).state


def tell(screen, narrator, location="", terms="", secondary="", hands=None, note=""):
    typed = {"Note": note, "Location": location, "Key terms": terms, "Secondary terms": secondary}
    for label, text in typed.items():
        if text:
            screen.fill(label, text)
    if hands is not None:
        screen.touch(str(hands))
    screen.settle().frames.clear()  # Until now, the note came back as the words to check.
    return screen.tap(player(narrator))


def recall(screen, hero, where="", what=""):
    """The line names nobody, so Velada asks whose Scene it was."""
    if where or what:
        screen.fill(LINE, ", ".join(filter(None, (where, what))))
    return screen.tap(hero)


def truces(screen):
    return [int(count) for count in screen.page.locator(".seats .truces").all_inner_texts()]


def answers(screen):
    return screen.page.locator(".verdicts b").all_inner_texts()


def now(screen):
    return screen.page.locator(".ring .centre b").inner_text()


def person(screen, seat):
    return view(state(screen)).seats[seat].full_name


def play_dealt(screen, words):
    """A whole dealt game with a perfect memory and no typing. `words` gives the labels, in any language."""
    game = state(screen)
    for position in range(len(game.times)):
        suggested = screen.page.locator(".people [data-primary] span")
        screen.tap(suggested.inner_text() if suggested.count() else game.players[position % 3])
        screen.sees(game.deal.locations[position].title).tap(words("espinas.scene.told"))
    game = state(screen)
    for _ in game.times:
        screen.tap(words("espinas.draw.draw"))
        scene = game.scene(now(screen))
        screen.tap(person(screen, scene.narrator))
        screen.tap(re.compile(words("espinas.reveal.show", verifier=".*")))
        screen.sees(scene.event.text).tap(words("common.yes"))
    return screen.tap(words("espinas.finish.count"))
