from dataclasses import replace
from random import Random

from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.setup import open_game
from tests.browser.espinas.evening import NIEVES, answers, recall, seated, state, tell, truces
from tests.engine.espinas.night import PLAYERS

DECK = starter_deck("en")
THORNS = (
    "Lights Out",
    "One Bed Free",
    "The Examination",
    "Wet Plaster",
    "Your File",
    "The Cough",
    "The Bath",
)


def six_dealt(screen):
    """Nieves, Héctor, Amparo, Bruno, Candela and Isaac in that order, with the Thorns stacked."""
    cast, thorns = [c for c in DECK if c.kind == "character"], {c.title: c for c in DECK if c.kind == "thorn"}
    [opened] = open_game(PLAYERS, Random(0), "easy", characters=cast, cards=DECK, dealt=True, starter=True)
    opened = replace(opened, deal=replace(opened.deal, thorns=tuple(thorns[title] for title in THORNS)))
    return screen.open(f"/game?id={log.start(Store(screen.server.folder), ESPINAS, [opened])}")


def thorn(screen):
    return screen.tap("Draw a Time").tap("Give up, and take a Thorn")


def test_a_dealt_game_plays_all_six_abilities_with_no_adjustment(screen):
    six_dealt(screen)
    for narrator in (0, 1, 2, 3, 4, 0, 5):
        screen.tap(PLAYERS[narrator]).tap("Done: hide the cards")
    thorn(screen).sees("It comes for Nieves.").tap("Nieves wards off the Thorn").sees("It costs no points.")

    screen.tap("Candela takes the turn").sees("Maya, it is your turn")
    thorn(screen).sees("Whom does it strike?")
    assert not screen.button("Continue").count()
    screen.tap("Nieves (Ana)").tap("Bruno dies in Nieves's place").sees("Bruno died in place of Nieves")
    screen.tap("Undo: ability").sees("Nieves is about to die").tap("Bruno dies in Nieves's place")
    screen.tap("Amparo brings Bruno back, and loses all Truces")
    assert (truces(screen), len(state(screen).living)) == ([2, 0, 0, 0, 0, 0], 6)

    screen.tap("Isaac and one other gain a Truce each").tap("Isaac and Candela gain a Truce each")
    screen.tap("Héctor takes a Truce from each who has one")
    assert truces(screen) == [1, 3, 0, 0, 0, 0]
    thorn(screen).tap("Continue")
    assert truces(screen) == [0, 2, 0, 0, 0, 0]
    thorn(screen).sees("It comes for Héctor and Isaac.").tap("Continue")
    assert screen.button("Bruno pays a Truce").count() == 1  # Héctor saves nobody else.
    screen.tap("Bruno pays a Truce").tap("Isaac dies")
    for _ in range(3):
        thorn(screen).tap("Continue")
    game = state(screen.tap("Count the score"))
    assert all(seat.ability_used for seat in game.seats)
    assert (game.adjustments, game.score.thorns, game.score.dead) == ((), 6, 3)


def test_a_correction_says_what_it_will_change_while_it_is_typed(screen):
    seated(screen)
    tell(screen, NIEVES, "Attic", "doll", "burnt", hands=1)
    for _ in range(6):
        tell(screen, NIEVES)
    recall(screen.tap("01:00"), NIEVES, "the chapel", "a doll")
    assert answers(screen) == ["No", "Yes", "Yes"]
    screen.tap("Adjust or correct").tap("01:00").tap("They are looking away: show it")
    screen.fill("Location", "Chapel").sees("Location will be judged again: Yes.").touch("3")
    screen.sees("Bruno will gain 3 Truces.").tap("Save, and hide it again")
    assert truces(screen) == [0, 3, 0, 0]
