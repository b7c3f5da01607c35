from dataclasses import replace
from functools import partial
from random import Random

import pytest

from db.decks import edits, library
from db.decks.deck_sheet import DeckFile, read_deck
from db.decks.library import MOST_CARDS
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.folder import BACKUPS
from engine.errors import VeladaError
from engine.espinas.cards import Card
from engine.espinas.ending import abandon
from engine.espinas.exploration import tell_scene
from engine.espinas.setup import open_game
from tests.db.steps import last_step

ATTIC = Card("location", "grey", "Attic", "Dust.", who="left")
CRYPT = Card("location", "black", "Crypt")
DOLL = Card("event", "grey", key_terms=("doll", "wire"), secondary_terms=("burnt",), hands=1)
PLAYERS = ("Ana", "Bo", "Cy")


@pytest.fixture
def deck(store):
    return edits.create(store, "Ours", "en", [ATTIC, DOLL])


def refused(key):
    return pytest.raises(VeladaError, match=key)


def play(store, game_id, move):
    return log.play(store, ESPINAS, game_id, last_step(store, game_id), move)


def type_a_scene(store, deck, event):
    game_id = log.start(store, ESPINAS, open_game(PLAYERS, Random(1), deck=deck.id))
    nieves = log.load(store, ESPINAS, game_id).state.nieves
    play(store, game_id, partial(tell_scene, narrator=nieves, event=event))
    return game_id


def test_a_deck_keeps_its_cards_when_renamed_and_given_another_language(store, deck):
    edits.describe(store, deck.id, "  Las   nuestras ", "es")
    assert library.named(store, "LAS NUESTRAS") == library.Deck(deck.id, "Las nuestras", "es")
    assert library.cards(store, deck.id) == (ATTIC, DOLL)


@pytest.mark.parametrize(
    ("name", "lang", "key"),
    [
        (" ours ", "en", "deck_name_taken"),
        ("Starter-FR", "en", "deck_name_taken"),
        (" ", "en", "empty_name"),
        ("x" * 81, "en", "too_long"),
        ("Unsere", "de", "unknown_language"),
    ],
)
def test_a_deck_needs_a_name_of_its_own_and_a_known_language(store, deck, name, lang, key):
    other = edits.create(store, "Other", "en")
    before = library.decks(store)
    with refused(key):
        edits.create(store, name, lang)
    with refused(key):
        edits.describe(store, other.id, name, lang)
    assert library.decks(store) == before


def test_deleting_a_deck_makes_a_backup_and_spares_the_others(store, deck):
    other = edits.create(store, "Other", "en", [ATTIC])
    edits.remove(store, deck.id)
    assert (library.named(store, "Ours"), library.cards(store, deck.id)) == (None, ())
    assert library.cards(store, other.id) == (ATTIC,)
    assert list((store.folder / BACKUPS).iterdir())


@pytest.mark.parametrize(("deck_id", "key"), [("starter-en", "starter_is_fixed"), ("gone", "no_such_deck")])
def test_a_starter_deck_or_a_deleted_one_cannot_be_changed(store, deck_id, key):
    for change in (
        partial(edits.describe, name="Mine", lang="en"),
        edits.remove,
        partial(edits.take_in, file=DeckFile((ATTIC,), "en")),
        partial(edits.save_card, card=ATTIC),
        partial(edits.remove_card, card=starter_deck("en")[0]),
    ):
        with refused(key):
            change(store, deck_id)


def test_cards_are_added_changed_in_place_and_removed(store, deck):
    loft = replace(ATTIC, title="Loft", who="")
    edits.save_card(store, deck.id, CRYPT)
    edits.save_card(store, deck.id, loft, ATTIC)
    edits.remove_card(store, deck.id, DOLL)
    assert library.cards(store, deck.id) == (loft, CRYPT)


@pytest.mark.parametrize(
    ("card", "old", "key"),
    [
        (Card("location", title="ATTIC"), None, "card_twice"),
        (Card("event", key_terms=("wire", "doll")), ATTIC, "card_twice"),
        (Card("location", text="No title."), None, "card_needs_title"),
        (Card("event", text="No terms."), None, "card_needs_terms"),
        (replace(ATTIC, text="x" * 501), ATTIC, "too_long"),
        (replace(ATTIC, also=("cellar = basement",)), ATTIC, "card_stray_wording"),
        (CRYPT, replace(ATTIC, text="As another screen saw it."), "card_changed"),
    ],
)
def test_a_refused_card_changes_nothing(store, deck, card, old, key):
    with refused(key):
        edits.save_card(store, deck.id, card, old)
    assert library.cards(store, deck.id) == (ATTIC, DOLL)


def test_merging_takes_the_files_version_of_a_card_and_keeps_the_rest(store, deck):
    darker = replace(ATTIC, colour="black")
    edits.take_in(store, deck.id, DeckFile((CRYPT, darker), "en"))
    assert library.cards(store, deck.id) == (darker, DOLL, CRYPT)


def test_only_a_stated_language_stops_a_merge_or_changes_a_replaced_deck(store, deck):
    stated, guessed = DeckFile((CRYPT,), "fr"), DeckFile((CRYPT,), "fr", guessed=True)
    with refused("deck_other_language"):
        edits.take_in(store, deck.id, stated)
    assert edits.take_in(store, deck.id, guessed).lang == "en"
    assert edits.take_in(store, deck.id, guessed, replace=True).lang == "en"
    assert edits.take_in(store, deck.id, stated, replace=True).lang == "fr"
    assert library.cards(store, deck.id) == (CRYPT,)


def test_a_replacement_that_fails_leaves_the_old_cards(store, deck):
    with refused("card_needs_title"):
        edits.take_in(store, deck.id, DeckFile((CRYPT, Card("thorn")), "en"), replace=True)
    assert library.cards(store, deck.id) == (ATTIC, DOLL)


@pytest.mark.slow
def test_a_full_deck_takes_no_more_cards_but_still_lets_a_game_end(store):
    rooms = tuple(Card("location", "grey", f"Room {n}") for n in range(MOST_CARDS))
    deck = edits.create(store, "Full", "en", rooms)
    with refused("deck_too_big"):
        edits.save_card(store, deck.id, CRYPT)
    with refused("deck_too_big"):
        edits.take_in(store, deck.id, DeckFile((CRYPT,), "en"))
    assert play(store, type_a_scene(store, deck, DOLL), abandon).state.result == "abandoned"
    assert library.cards(store, deck.id) == rooms


def test_editing_or_deleting_a_deck_never_changes_a_game_dealt_from_it(store):
    deck = edits.create(store, "Copy", "en", starter_deck("en"))
    opening = open_game(PLAYERS, Random(1), cards=library.cards(store, deck.id), deck=deck.id, dealt=True)
    game_id = log.start(store, ESPINAS, opening)
    before = log.load(store, ESPINAS, game_id).state
    edits.save_card(store, deck.id, DOLL, before.deal.events[0])
    edits.remove_card(store, deck.id, before.deal.locations[0])
    edits.remove(store, deck.id)
    assert log.load(store, ESPINAS, game_id).state == before


@pytest.mark.parametrize("edited", [False, True])
def test_a_typed_card_joins_at_the_end_and_leaves_on_undo_unless_it_was_edited(store, edited):
    deck = edits.create(store, "Empty", "en")
    game_id = type_a_scene(store, deck, DOLL)
    assert library.cards(store, deck.id) == ()
    ended = play(store, game_id, abandon)
    assert library.cards(store, deck.id) == (DOLL,)
    harder = replace(DOLL, hands=2)
    if edited:
        edits.save_card(store, deck.id, harder, DOLL)
    log.undo(store, ESPINAS, game_id, ended.step)
    assert library.cards(store, deck.id) == ((harder,) if edited else ())


def test_adding_to_a_deck_keeps_whatever_the_file_leaves_empty(store):
    attic = Card("location", "grey", "Attic", "Dust.", who="left", also=("loft",))
    deck = edits.create(store, "Ours", "en", [attic])
    edits.take_in(store, deck.id, read_deck(b"kind,title,text,who\nlocation,Attic,Cobwebs.,"))
    assert list(library.cards(store, deck.id)) == [replace(attic, text="Cobwebs.")]


@pytest.mark.parametrize("titles", [("The locked room",), ("Cellar", "Attic")])
def test_english_cards_never_join_a_french_deck_though_the_file_states_no_language(store, titles):
    deck = edits.create(store, "Maison", "fr")
    file = read_deck("\n".join(["kind,title", *(f"location,{title}" for title in titles)]).encode())
    with refused("deck_seems_other_language"):
        edits.take_in(store, deck.id, file)
    assert edits.take_in(store, deck.id, read_deck(b"kind,title\nlocation,Grenier")).lang == "fr"
    assert edits.take_in(store, deck.id, file, replace=True).lang == "en"


def test_cards_typed_in_an_english_game_never_join_a_french_deck(store):
    french = edits.create(store, "Our cards", "fr")
    with store.write() as session:
        library.remember_characters(session, french.id, "en", [Card("character", title="Maud", text="Sees.")])
    own = [deck for deck in library.decks(store) if not deck.starter]
    assert {deck.lang: len(library.cards(store, deck.id)) for deck in own} == {"fr": 0, "en": 1}
