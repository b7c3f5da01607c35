import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from db.decks import edits, library
from db.decks.deck_sheet import deck_xlsx, read_deck
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.cards import Card
from engine.espinas.ending import abandon
from engine.espinas.exploration import tell_scene
from engine.espinas.setup import open_game
from tests.browser.harness import PHONE
from tests.browser.room import fits_the_room

SAMPLE = (Path(__file__).parents[1] / "samples" / "deck.csv").read_bytes()
AWKWARD = '**x** ![](y) <b>$z$ "q" 🕯'


def cards_of(store, name):
    return library.cards(store, library.named(store, name).id)


def give(screen, name, data, then):
    screen.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    return screen.sees(then).settle()


def download(screen, label):
    with screen.page.expect_download() as started:
        screen.touch(label)
    return started.value.path().read_bytes()


def faces(screen):
    return screen.page.locator(".deck-face").all_inner_texts()


def test_a_deck_is_typed_corrected_renamed_and_deleted(screen, new_screen, store):
    fits_the_room(screen.open("/decks").sees("None yet"))
    screen.tap("New deck").tap("Create the deck").sees("A name cannot be empty")
    fits_the_room(screen)
    screen.fill("Name of the deck", AWKWARD).touch("Spanish").tap("Create the deck")
    screen.sees(AWKWARD).sees("Spanish · 0 cards").sees("easy game, it lacks 1 Access card, 3 grey Locations")

    screen.tap("Add a card").fill("Title", "Desván").touch("Black").touch("To the left")
    screen.tap("Save and add another").sees("Saved: Desván")
    assert screen.field("Title").input_value() == ""
    screen.fill("Title", "DESVAN").tap("Save and add another").sees("already has this card")
    screen.tap("Event").fill("Text", AWKWARD).tap("Save").sees("at least one key term")
    assert screen.field("Text").input_value() == AWKWARD
    fits_the_room(screen)
    screen.fill("Key terms", "muñeca;alambre").fill("Secondary terms", "rota").touch("2").tap("Save")
    attic = Card("location", "black", "Desván", who="left")
    doll = Card("event", "black", "", AWKWARD, ("muñeca", "alambre"), ("rota",), 2)
    assert cards_of(store, AWKWARD) == (attic, doll)
    assert AWKWARD in faces(screen)[0]
    fits_the_room(screen)

    screen.enter("Search the cards", "desvan").tap("Edit").refresh()
    other = new_screen().open(screen.page.url.removeprefix(screen.server.url))
    screen.fill("Text", "Polvo.").fill("Also accepted", "Ático; Altillo").touch("To the left").tap("Save")
    assert screen.field("Search the cards").input_value() == "desvan"
    other.fill("Text", "Ratas.").tap("Save").sees("changed or deleted on another screen")
    assert other.field("Text").input_value() == "Ratas."
    attic = replace(attic, text="Polvo.", who="", also=("Ático", "Altillo"))
    assert cards_of(store, AWKWARD) == (attic, doll)

    screen.tap("Events 1").tap("Edit").tap("Delete the card").tap("Yes: Delete the card")
    screen.sees("Deleted: muñeca; alambre").sees("Polvo.").sees("Ático; Altillo")
    screen.tap("Rename or delete").fill("Name of the deck", "Nuestras").tap("Save")
    assert cards_of(store, "Nuestras") == (attic,)
    screen.tap("Rename or delete").tap("Delete the deck").tap("Yes: Delete the deck").sees("None yet")
    other.tap("Save").sees("That deck is not here")
    assert all(deck.starter for deck in library.decks(store))


def test_a_spreadsheet_is_previewed_imported_and_exported(screen, store):
    sample = read_deck(SAMPLE).cards
    screen.open("/decks").tap("Import a spreadsheet").sees("up to 10 MB and 2000 cards")
    assert len(read_deck(download(screen, "Download the template")).cards) == 7
    give(screen, "bad.csv", SAMPLE.replace(b"sewn,2", b"sewn,two"), "Row 6, column “hands”")
    assert not screen.button(re.compile("^Import .* cards")).count()
    give(screen, "Ours.csv", SAMPLE, "The file holds 1 Access card").sees("Doctor Muñoz's Study")
    fits_the_room(screen)
    assert library.named(store, "Ours") is None
    screen.tap("Import 7 cards").sees("Imported 7 cards into “Ours”")
    assert read_deck(download(screen, "Export xlsx")).cards == sample
    assert download(screen, "Export CSV") == b"\xef\xbb\xbf" + SAMPLE

    given = (replace(sample[0], text="Ajar."), Card("thorn", title="The Stairs"))
    screen.tap("Import a spreadsheet")
    give(screen, "more.xlsx", deck_xlsx(given, "en"), "New cards: 1. Changed to the file's version: 1.")
    screen.tap("Import 2 cards").sees("8 cards").tap("Import a spreadsheet")
    give(screen, "more.xlsx", deck_xlsx(given, "en"), "New cards: 0")
    screen.tap("Replace “Ours”").sees("Removed: 6").tap("Import 2 cards")
    assert cards_of(store, "Ours") == given


def test_a_starter_deck_is_unofficial_and_only_its_copy_can_be_changed(new_screen, store):
    screen = new_screen(size=PHONE, locale="fr-FR").open("/decks").sees("Non officiel · 102 cartes")
    screen.tap("Ouvrir", 2).sees("Non officiel").sees("Buanderie")
    screen.page.wait_for_function("document.querySelector('.stMain').scrollTop === 0")
    fits_the_room(screen)
    assert not screen.button("Modifier").count()
    assert not screen.open("/decks?deck=starter-fr&do=card").button("Enregistrer").count()
    screen.tap("Copier pour modifier").tap("Créer le paquet")
    assert cards_of(store, "Paquet de départ non officiel") == starter_deck("fr")
    assert screen.button("Modifier").count() == 40
    screen.enter("Chercher dans les cartes", "e")
    assert len(faces(screen)) == 48
    assert len(faces(screen.tap("Afficher 48 cartes de plus"))) == 96


def open_games(store, deck, seed, marker):
    """One game dealt from the deck, one from a starter deck and one typed, each three Scenes in."""
    players, cards = ("Ana", "Bo", "Cy"), library.cards(store, deck.id)
    openings = [
        open_game(players, Random(seed), cards=cards, deck=deck.id, dealt=True),
        open_game(players, Random(seed), cards=cards, deck="starter-en", dealt=True, starter=True),
        open_game(players, Random(seed), cards=cards, deck=deck.id),
    ]
    opened = []
    for opening in openings:
        saved = log.load(store, ESPINAS, log.start(store, ESPINAS, opening))
        for scene in range(3):
            place, event = Card("location", title=f"{marker}{scene}"), Card("event", key_terms=(marker,))
            tell = partial(tell_scene, narrator=saved.state.nieves, location=place, event=event)
            saved = log.play(store, ESPINAS, saved.id, saved.step, tell)
        opened.append(saved)
    return opened


def everything_shown(screen, deck):
    """The shelf, every card of both decks, their exports, and a search for each marker."""

    def page():
        markup = screen.page.locator(".st-key-page-decks .stHtml").evaluate_all(
            "s => s.map(e => e.innerHTML)"
        )
        return screen.text(), markup

    screen.open("/decks")
    shown = [page()]
    for deck_id in (deck.id, "starter-en"):
        screen.open(f"/decks?deck={deck_id}&kind=location")
        for kind in ("Access", "Locations", "Events", "Thorns", "Characters"):
            screen.tap(re.compile(rf"^{kind} \d+$"))
            shown.append(page())
        screen.enter("Search the cards", "zq")
        shown += [page(), download(screen, "Export CSV")]
    return shown


def test_the_page_is_equal_whatever_open_games_have_dealt_or_typed(screen, store):
    deck = edits.create(store, "Ours", "en", starter_deck("en"))
    first = open_games(store, deck, 1, "zqfirst")
    under_first = everything_shown(screen, deck)
    for saved in first:
        log.delete(store, saved.id)
    second = open_games(store, deck, 2, "zqsecond")
    assert first[0].state.deal != second[0].state.deal
    assert everything_shown(screen, deck) == under_first
    assert screen.leaked(["zqfirst", "zqsecond"]) == []

    # The same search does find the typed cards, once their game has ended.
    log.play(store, ESPINAS, second[2].id, second[2].step, abandon)
    screen.open(f"/decks?deck={deck.id}&find=zq")
    assert screen.leaked(["zqfirst", "zqsecond"]) == ["zqsecond"]


def test_a_groups_own_character_is_given_effects_which_an_edit_keeps(screen, store):
    deck = edits.create(store, "Ours", "en")
    screen.open("/decks").tap("Open", 0).tap("Add a card").tap("Character").fill("Name", "Mar")
    screen.select("What Velada plays", "Takes the turn, before a Time is drawn.", rerun=False)
    screen.select("The sharing rule that Velada keeps", "Never gives a Truce.", rerun=False).tap("Save")
    screen.sees("Takes the turn").tap("Edit").fill("Ability, once a game", "Hers").tap("Save")
    mar = Card("character", title="Mar", text="Hers", effect="take_turn", sharing_effect="never")
    assert library.cards(store, deck.id) == (mar,)
