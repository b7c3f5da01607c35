"""Taps and keystrokes for a whole game, from its first Scene or Exchange to its result. Nobody forgets."""

from dashboard.shell.i18n import t
from db.decks import library
from db.decks.starter import starter_deck
from db.games import spirit
from db.sqlite.store import Store
from tests.browser.espinas.evening import LINE, NIEVES, now, play_dealt, recall, seated, state, tell
from tests.browser.espinas.test_short_notes import NOTES
from tests.browser.harness import Screen, Server
from tests.browser.spirit.steps import LEVEL, PLAYERS, pick, reveal

CARDS = starter_deck("en")
PLACES, EVENTS = ([card for card in CARDS if card.kind == kind][:10] for kind in ("location", "event"))


def aloud(screen):
    seated(screen, "normal")
    for _ in range(10):
        tell(screen, NIEVES)
    _recalled_aloud(screen)


def noted(screen):
    seated(screen, "normal", ("Ana", "Bruno", "Chloé", "Dani"))
    for narrator, note in NOTES.values():
        screen.fill("Note", note).tap(narrator)
    for time, (narrator, note) in NOTES.items():
        screen.tap(time).fill(LINE, f"{narrator}, {note}").tap("Check it").tap("1")
    screen.tap("Count the score")


def typed(screen):
    seated(screen, "normal")
    for place, event in zip(PLACES, EVENTS, strict=True):
        tell(
            screen,
            NIEVES,
            place.title,
            "; ".join(event.key_terms),
            "; ".join(event.secondary_terms),
            event.hands,
        )
    game = state(screen)
    for _ in range(10):
        scene = game.scene(now(screen.tap("Draw a Time")))
        recall(screen, NIEVES, scene.location.title, " and ".join(scene.event.key_terms))
        if state(screen).stage == "reward":
            screen.tap("None")
    screen.tap("Count the score")


def picked(screen):
    """From the deck that the typed game left."""
    seated(screen, "normal", deck=library.decks(Store(screen.server.folder))[0].id)
    for place, event in zip(PLACES, EVENTS, strict=True):
        screen.pick("Location", place.title).pick("Key terms", "; ".join(event.key_terms)).tap("Ana")
    _recalled_aloud(screen)


def dealt(screen):
    play_dealt(seated(screen, "normal", cards=CARDS, dealt=True, deck="starter-en", starter=True), t)


def untracked(screen):
    reveal(_seance(screen), True, left=5, level=3)


def tracked(screen):
    _seance(screen)
    for medium in PLAYERS[1:]:
        screen.tap(medium).tap("2")
    pick(screen.tap("Yes"), LEVEL, 3).tap("Give the verdict")


WAYS = {
    "Espinas, normal, all aloud": aloud,
    "Espinas, normal, one-line notes and statements": noted,
    "Espinas, normal, cards and statements typed": typed,
    "Espinas, normal, cards picked from the group's deck": picked,
    "Espinas, normal, dealt": dealt,
    "Spirit, nothing tracked": untracked,
    "Spirit, every Exchange tracked": tracked,
}


def whole_games(browser, scratch):
    with Server(scratch / "effort") as server:
        for name, play in WAYS.items():
            screen = Screen(browser, server)
            play(screen)
            yield name, f"{screen.taps} taps, {screen.keys} keystrokes", "", None
            screen.context.close()


def _recalled_aloud(screen):
    for _ in range(10):
        screen.tap("Draw a Time").tap(NIEVES).tap("Yes")
    screen.tap("Count the score")


def _seance(screen):
    return screen.open(f"/game?id={spirit.start(Store(screen.server.folder), PLAYERS, 0)}")
