import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest

from db.decks import edits, library
from db.decks.deck_sheet import deck_xlsx, read_deck
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.cards import Card
from engine.espinas.ending import abandon
from engine.espinas.exploration import tell_scene
from engine.espinas.setup import open_game

SAMPLE = (Path(__file__).parents[2] / "samples" / "deck.csv").read_bytes()
AWKWARD = '**x** ![](y) <b>$z$ "q" 🕯'


def cards_of(store, name):
    return library.cards(store, library.named(store, name).id)


def faces(page):
    return page.markup().count('class="deck-face ')


def test_a_deck_is_typed_corrected_renamed_and_deleted(page, new_page, store):
    page.open("/decks").sees("None yet").tap("New deck").tap("Create the deck").sees("A name cannot be empty")
    page.fill("Name of the deck", AWKWARD).tap("Spanish").tap("Create the deck")
    page.sees(AWKWARD).sees("Spanish · 0 cards").sees("easy game, it lacks 1 Access card, 3 grey Locations")

    page.tap("Add a card").fill("Title", "Desván").tap("Black").tap("To the left")
    page.tap("Save and add another").sees("Saved: Desván")
    assert page.field("Title").value == ""
    page.fill("Title", "DESVAN").tap("Save and add another").sees("already has this card")
    page.tap("Event").fill("Text", AWKWARD).tap("Save").sees("at least one key term")
    assert page.field("Text").value == AWKWARD
    page.fill("Key terms", "muñeca;alambre").fill("Secondary terms", "rota").tap("2").tap("Save")
    attic = Card("location", "black", "Desván", who="left")
    doll = Card("event", "black", "", AWKWARD, ("muñeca", "alambre"), ("rota",), 2)
    assert cards_of(store, AWKWARD) == (attic, doll)

    page.fill("Search the cards", "desvan").tap("Edit").refresh()
    other = new_page().open(page.address())
    page.fill("Text", "Polvo.").fill("Also accepted", "Ático; Altillo").tap("To the left").tap("Save")
    assert page.field("Search the cards").value == "desvan"
    other.fill("Text", "Ratas.").tap("Save").sees("changed or deleted on another screen")
    assert other.field("Text").value == "Ratas."
    attic = replace(attic, text="Polvo.", who="", also=("Ático", "Altillo"))
    assert cards_of(store, AWKWARD) == (attic, doll)

    page.tap("Events 1").tap("Edit").tap("Delete the card").tap("Yes: Delete the card")
    page.sees("Deleted: muñeca; alambre").sees("Polvo.").sees("Ático; Altillo")
    page.tap("Rename or delete").fill("Name of the deck", "Nuestras").tap("Save")
    assert cards_of(store, "Nuestras") == (attic,)
    page.tap("Rename or delete").tap("Delete the deck").tap("Yes: Delete the deck").sees("None yet")
    other.tap("Save").sees("That deck is not here")
    assert all(deck.starter for deck in library.decks(store))


def test_a_spreadsheet_is_previewed_imported_and_exported(page, store):
    sample = read_deck(SAMPLE).cards
    page.open("/decks").tap("Import a spreadsheet").sees("up to 10 MB and 2000 cards")
    assert len(read_deck(page.download("Download the template")).cards) == 7
    page.upload(SAMPLE.replace(b"sewn,2", b"sewn,two"), "bad.csv").sees("Row 6, column “hands”")
    assert not page.buttons(re.compile("^Import .* cards"))
    page.upload(SAMPLE, "Ours.csv").sees("The file holds 1 Access card").sees("Doctor Muñoz's Study")
    assert library.named(store, "Ours") is None
    page.tap("Import 7 cards").sees("Imported 7 cards into “Ours”")
    assert read_deck(page.download("Export xlsx")).cards == sample
    every_column = SAMPLE.replace(b"\n", b",,,\n").replace(b"lang,,,", b"lang,also,effect,sharing_effect")
    assert page.download("Export CSV") == b"\xef\xbb\xbf" + every_column

    given = (replace(sample[0], text="Ajar."), Card("thorn", title="The Stairs"))
    page.tap("Import a spreadsheet").upload(deck_xlsx(given, "en"), "more.xlsx")
    page.sees("New cards: 1. Changed to the file's version: 1.")
    page.tap("Import 2 cards").sees("8 cards").tap("Import a spreadsheet")
    page.upload(deck_xlsx(given, "en"), "more.xlsx").sees("New cards: 0")
    page.tap("Replace “Ours”").sees("Removed: 6").tap("Import 2 cards")
    assert cards_of(store, "Ours") == given


def test_a_starter_deck_is_unofficial_and_only_its_copy_can_be_changed(new_page, store):
    page = new_page("fr-FR").open("/decks").sees("Non officiel · 325 cartes")
    page.tap("Ouvrir", 2).sees("Non officiel").sees("Buanderie")
    assert not page.buttons("Modifier")
    assert not page.open("/decks?deck=starter-fr&do=card").buttons("Enregistrer")
    page.tap("Copier pour modifier").tap("Créer le paquet")
    assert cards_of(store, "Paquet de départ non officiel") == starter_deck("fr")
    assert len(page.buttons("Modifier")) == 48
    assert faces(page.fill("Chercher dans les cartes", "e")) == 48
    assert faces(page.tap("Afficher 48 cartes de plus")) == 96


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


def everything_shown(page, deck):
    """The shelf, every card of both decks, their exports, and a search for each marker."""

    def seen():
        return page.text(), re.sub(r'data-run="\w+"', "", page.markup())

    page.open("/decks")
    shown = [seen()]
    for deck_id in (deck.id, "starter-en"):
        page.open(f"/decks?deck={deck_id}&kind=location")
        for kind in ("Access", "Locations", "Events", "Thorns", "Characters"):
            page.tap(re.compile(rf"^{kind} \d+$"))
            shown.append(seen())
        page.fill("Search the cards", "zq")
        shown += [seen(), page.download("Export CSV")]
    return shown


@pytest.mark.slow
def test_the_page_is_equal_whatever_open_games_have_dealt_or_typed(page, store):
    deck = edits.create(store, "Ours", "en", starter_deck("en"))
    first = open_games(store, deck, 1, "zqfirst")
    under_first = everything_shown(page, deck)
    for saved in first:
        log.delete(store, saved.id)
    second = open_games(store, deck, 2, "zqsecond")
    assert first[0].state.deal != second[0].state.deal
    assert everything_shown(page, deck) == under_first
    assert page.leaked(["zqfirst", "zqsecond"]) == []

    # The same search does find the typed cards, once their game has ended.
    log.play(store, ESPINAS, second[2].id, second[2].step, abandon)
    page.open(f"/decks?deck={deck.id}&find=zq")
    assert page.leaked(["zqfirst", "zqsecond"]) == ["zqsecond"]


def test_a_groups_own_character_is_given_effects_which_an_edit_keeps(page, store):
    deck = edits.create(store, "Ours", "en")
    page.open("/decks").tap("Open", 0).tap("Add a card").tap("Character").fill("Name", "Mar")
    page.select("What Velada plays", "Takes the turn, before a Time is drawn.")
    page.select("The sharing rule that Velada keeps", "Never gives a Truce.").tap("Save")
    page.sees("Takes the turn").tap("Edit").fill("Ability, once a game", "Hers").tap("Save")
    mar = Card("character", title="Mar", text="Hers", effect="take_turn", sharing_effect="never")
    assert library.cards(store, deck.id) == (mar,)
