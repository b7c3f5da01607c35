import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from db.decks import edits, library, spirit
from db.decks.deck_sheet import deck_csv, deck_xlsx, read_deck, template
from db.decks.spirit import own
from db.games import log
from db.games.doctor import examine
from db.games.spirit import SPIRIT, shuffled_deck, start
from db.sqlite import checksums
from db.sqlite.connection import connect
from db.sqlite.folder import DATABASE
from engine.errors import VeladaError
from engine.espinas.cards import Card
from engine.spirit import requirements
from engine.spirit.cards import Ghost, Question
from engine.text import LANGUAGES
from tests.db.seances import PLAYERS, own_cards

HEADER = "kind,title,text,vision,requirement,level,id\n"


@pytest.mark.parametrize("write", [lambda *deck: deck_csv(*deck).encode(), deck_xlsx], ids=["csv", "xlsx"])
def test_a_spirit_deck_comes_back_from_its_export_as_it_was(store, write):
    cards = (*spirit.cards("fr", spirit.LEVELS), Ghost("", "=1+1", "Two\nlines", "", "", 5))
    file = read_deck(write(cards, "fr"))
    deck = edits.create(store, "Ours", file.lang, file.cards)
    assert (deck.game, deck.lang, library.any_cards(store, deck.id)) == ("spirit", "fr", cards)
    assert (file.absent, file.notes.columns) == ((), ())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_template_is_in_its_language_and_can_be_imported(lang):
    file = read_deck(template(lang, "spirit"))
    assert (file.lang, {card.kind for card in file.cards}) == (lang, {"ghost", "question"})


def test_a_sheet_needs_only_kinds_and_words_and_a_merge_keeps_the_rest(store):
    file = read_deck(
        "Tipo;Nombre;Texto\nFantasma;La tía;Nunca dije dónde.\nPregunta;¿Qué buscas?;\n".encode()
    )
    aunt = Ghost("", "La tía", "Nunca dije dónde.", "", "", 3)
    assert (file.lang, tuple(file.over([]))) == ("es", (aunt, Question("", "¿Qué buscas?")))
    deck = edits.create(store, "Ours", "es", file.cards)
    edits.take_in(store, deck.id, read_deck(b"kind,title,level,lang\nghost,La t\xc3\xada,5,es"))
    edits.take_in(store, deck.id, file)
    assert library.any_cards(store, deck.id)[0] == replace(aunt, level=5)


@pytest.mark.parametrize(
    ("row", "key", "column"),
    [
        ("ghost,,Words,,sun,3,", "cell_empty", "title"),
        ("question,,,,,,q", "cell_empty", "text"),
        ("ghost,B,,,sun,0,", "deck_level", "level"),
        ("ghost,B,,,sun,2.5,", "cell_not_whole", "level"),
        ("ghost,B,,,dance,3,", "cell_not_a_choice", "requirement"),
        (f"ghost,B,,{'x' * 301},,,", "cell_too_long", "vision"),
        ("question,,Why?,,,3,", "deck_stray_cell", "level"),
        ("ghost,a,Other words,,,,", "deck_row_twice", "title"),
        ("thorn,B,,,,,", "deck_two_games", "kind"),
    ],
)
def test_a_bad_row_is_named(row, key, column):
    with pytest.raises(VeladaError, match=key) as refusal:
        read_deck(f"{HEADER}ghost,A,,,,,\n{row}".encode())
    assert (refusal.value.values["row"], refusal.value.values["column"]) == ("3", column)
    assert "candles" not in str(refusal.value.values)


def test_the_other_games_columns_are_reported_as_left_out():
    assert read_deck(b"kind,title,level\nlocation,Attic,2").notes.columns == ("level",)
    assert read_deck(b"kind,title,hands\nghost,Aunt,2").notes.columns == ("hands",)


def test_a_deck_takes_no_card_of_the_other_game(store):
    ghosts, espinas = edits.create(store, "Ours", "en", own_cards()), edits.create(store, "Theirs", "en")
    with pytest.raises(VeladaError, match="deck_other_game"):
        edits.save_card(store, espinas.id, own_cards()[0])
    with pytest.raises(VeladaError, match="deck_other_game"):
        edits.take_in(store, ghosts.id, read_deck(b"kind,title\nlocation,Attic"), replace=True)
    assert library.any_cards(store, ghosts.id) == own_cards()
    assert [deck.name for deck in library.decks(store) if not deck.starter] == ["Theirs"]


def test_typed_espinas_cards_never_join_a_spirit_deck_that_has_the_usual_name(store):
    with store.write() as session:
        first = library.own_deck(session, "", "en")
    name = library.decks(store)[0].name
    edits.remove(store, first)
    ghosts = edits.create(store, name, "en", own_cards())
    with store.write() as session:
        library.remember_characters(session, "", "en", [Card("character", title="Eve")])
    assert library.any_cards(store, ghosts.id) == own_cards()


def test_a_ghost_keeps_a_picture_only_with_that_pictures_vision():
    keeper = spirit.ghosts("es")[0]
    twin, locked = replace(keeper, title="His twin"), Ghost("miller", "Our miller", "", "A mill", "", 3)
    ghosts, _ = own.piles([keeper, twin, replace(keeper, vision="A cat"), locked])
    assert [bool(spirit.picture(ghost.id)) for ghost in ghosts] == [True, False, False, False]
    assert len({ghost.id for ghost in ghosts}) == 4
    assert all(ghost.requirement in requirements.BASE for ghost in ghosts)


def test_a_game_keeps_its_cards_when_the_deck_is_deleted_and_a_short_deck_deals_none(store):
    deck = edits.create(store, "Ours", "en", own_cards())
    game = start(store, PLAYERS, 0, deal=shuffled_deck(store, deck, Random(0)))
    edits.remove_card(store, deck.id, own_cards()[-1])
    with pytest.raises(VeladaError, match="spirit_too_few_questions"):
        start(store, PLAYERS, 0, deal=shuffled_deck(store, deck, Random(0)))
    edits.remove(store, deck.id)
    cards = log.load(store, SPIRIT, game).state.cards
    assert {ghost.title for ghost in (cards.ghost, *cards.pile)} == {
        ghost.title for ghost in own_cards()[:15]
    }


def test_damage_to_a_vision_shows_in_the_checksums(store):
    deck = edits.create(store, "Ours", "en", own_cards())
    assert examine(store)[1] == []
    with closing(sqlite3.connect(store.folder / DATABASE)) as raw:
        raw.executescript("UPDATE card SET vision = 'x' WHERE id = 1")
    with closing(connect(store.folder / DATABASE)) as connection:
        assert checksums.damaged(connection) == [("card", deck.id)]
