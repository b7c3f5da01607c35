"""Marker words in every hidden field must reach neither the page nor the websocket before their time."""

import re

from dashboard.shell.addresses import PAGES
from db.decks import library
from db.decks.starter import starter_deck
from db.sqlite.store import Store
from tests.browser.espinas.evening import CHLOE, HECTOR, NIEVES, recall, seated, state, tell

FIELDS = ("note", "place", "key", "extra")


def markers(*scenes):
    return [f"zq{field}{'abcdefg'[scene]}x" for scene in scenes for field in FIELDS]


def tour(visitor, game, hidden):
    """Every page, as a second player would open it now."""
    visitor.open(f"/game?id={game}")
    for panel in ("Characters and Truces", "Adjust or correct", "Rules"):
        assert visitor.tap(panel).leaked(hidden) == [], panel
    for page in PAGES:
        visitor.visit(f"/{page}?id={game}" if page in ("game", "story") else f"/{page.replace('home', '')}")
        assert visitor.leaked(hidden) == [], page


def test_typed_scenes_stay_hidden_on_every_page_in_every_phase(new_screen):
    screen, visitor = seated(new_screen()), new_screen()
    game, everything = screen.game_id(), markers(*range(7))

    def clean(hidden, everywhere=False):
        assert screen.leaked(hidden) == []
        if everywhere:
            tour(visitor, game, hidden)

    for number in range(7):
        note, place, key, extra = markers(number)
        tell(screen, HECTOR if number else NIEVES, place, key, extra, 2, note)
        clean(everything, everywhere=number == 3)
    clean(everything, everywhere=True)
    # An undone Scene stays face down until it is asked for, and is then on this screen alone.
    assert screen.tap("Undo: Scene").leaked(everything) == []
    assert screen.tap("The others are looking away: show them").leaked(everything) == markers(6)
    assert visitor.open(f"/game?id={game}").leaked(everything) == []
    screen.frames.clear()
    screen.tap("Bruno").tap("Adjust or correct").tap("+1 Truce").tap("Done").tap("01:00")
    clean(everything)

    # The paid look shows the Location, and nothing else.
    assert screen.tap("Look at the Location (1 Truce)").leaked(everything) == ["zqplaceax"]
    hidden = [word for word in everything if word != "zqplaceax"]
    recall(screen, CHLOE)
    clean(hidden, everywhere=True)
    screen.tap("No, both wrong").tap(re.compile("check it in private"))
    clean(hidden)

    # The reveal shows that Scene's cards on this screen alone, and a refresh closes it.
    assert screen.tap("They are looking away: show it").leaked(hidden) == ["zqkeyax", "zqextraax"]
    tour(visitor, game, hidden)
    screen.frames.clear()
    screen.refresh().tap("Take the Thorn")
    screen.frames.clear()
    visitor.frames.clear()
    clean(everything, everywhere=True)  # a failed Scene is face down again, its Location too

    screen.tap("Continue").tap("Adjust or correct").tap("01:30")
    clean(everything)
    assert screen.tap("They are looking away: show it").leaked(everything) == markers(1)
    screen.frames.clear()
    screen.tap("Home").tap("Resume")
    clean(everything)

    recall(screen.tap("02:00"), HECTOR).tap("Yes, and 1 secondary term")
    assert set(screen.leaked(everything)) <= set(markers(2))
    clean(markers(0, 1, 3, 4, 5, 6), everywhere=True)
    screen.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game")
    assert screen.leaked(everything) == everything


def test_dealt_and_undealt_cards_stay_hidden_from_the_game_screen(new_screen):
    deck = starter_deck("en")
    screen = seated(new_screen(), cards=deck, dealt=True, deck="starter-en", starter=True)
    other = new_screen().open(f"/game?id={screen.game_id()}")
    texts = [card.text for card in deck if card.kind != "character"]
    deal = state(screen).deal
    for location, event in zip(deal.locations, deal.events, strict=True):
        assert screen.leaked(texts) == []
        screen.tap("Ana")
        assert set(screen.leaked(texts)) == {location.text, event.text}
        screen.frames.clear()
        screen.tap("Done: hide the cards")
    terms = [term for event in deal.events for term in event.key_terms if len(term) > 8]
    assert len(terms) > 3
    assert screen.tap("Draw a Time").tap(NIEVES).leaked([*texts, *terms]) == []
    screen.tap(re.compile("show me")).tap("No, both wrong")
    screen.frames.clear()
    assert screen.tap("Take the Thorn").leaked([*texts, *terms]) == [deal.thorns[0].text]
    assert other.sees("A Thorn").leaked([*texts, *terms]) == [deal.thorns[0].text]


def test_suggestions_are_the_same_whatever_the_game_has_used(new_screen):
    first = seated(new_screen())
    tell(first, NIEVES, "Window", "doll")
    tell(first, NIEVES, "Chapel", "silver bell")
    tell(first, NIEVES, "Attic", "rope")
    first.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game")
    deck, offered = library.decks(Store())[0].id, []
    for used in (("Window", "doll"), ("Morgue", "saw")):
        screen = tell(seated(new_screen(), deck=deck), NIEVES, *used)
        offered.append([screen.suggestions(box) for box in ("Location", "Key terms")])
    assert offered == [[["Attic", "Chapel", "Window"], ["doll", "rope", "silver bell"]]] * 2
    for _ in range(6):
        tell(screen, NIEVES)
    screen.frames.clear()
    assert screen.tap("Draw a Time").leaked(["Chapel", "silver bell"]) == []
