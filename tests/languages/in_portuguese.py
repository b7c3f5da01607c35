"""Every use of a language. test_adding_one.py runs these tests in a copy of the project that has `pt`."""

from datetime import date
from io import BytesIO

import pytest
from babel.dates import format_date
from openpyxl import load_workbook

from dashboard.server.page import notices
from dashboard.shell.addresses import PAGES
from dashboard.shell.i18n import language_names, listed, long_date, preferred, speaking
from dashboard.stories.picture import png
from db.decks import library
from db.decks.deck_sheet import read_deck, template
from db.formats import sheets, sources
from tests.dashboard.screens.conftest import new_page  # noqa: F401
from velada import Archive, Espinas, Spirit, VeladaError, check, family

PLAYERS = ["Ana", "Bruno", "Chloé"]


def test_a_browser_that_asks_for_it_gets_its_dates_lists_and_notices():
    with speaking(preferred(None, "pt-BR,en;q=0.5")):
        assert (long_date(date(2026, 3, 14)), listed("AB")) == ("14 de março de 2026", "A e B")
    assert language_names()["pt"] == "Portuguese"
    assert '<span lang="pt">' in notices() and "[lang=pt]" in notices()
    with pytest.raises(VeladaError, match="en, es, fr, pt"):
        check("a", "b", lang="de")


def test_the_decks_template_is_written_in_it_and_reads_back():
    assert "Sítio" in [cell.value for cell in load_workbook(BytesIO(template("pt"))).active["A"]]
    assert (
        read_deck(template("pt")).lang == read_deck("tipo;nombre;idioma\nSítio;Sala;português".encode()).lang
    )
    assert read_deck(template("pt")).lang == "pt"


def test_a_sheet_of_plays_is_read_and_written_in_it():
    (found,) = sources.read(
        "date,game,jogadores,score\n14 de março de 2026,Espinas,A; B; C,50".encode()
    ).found
    assert (found.play.date, found.play.players) == (date(2026, 3, 14), ("A", "B", "C"))
    assert sheets.for_excel("a,b\n", "pt").decode("utf-8-sig").strip() == "a;b"


def test_the_commands_take_it(velada, tmp_path):
    assert ",pt" in velada("deck", "export", "starter-pt")[1]
    assert ",pt" in velada("deck", "export", "spirit-pt")[1]
    assert velada("print", tmp_path / "table.pdf", "--lang", "pt")[0] == 0
    (tmp_path / "batch.tsv").write_text("lang\tkey\tsaid\nportuguês\tjanela\tjanelas\n", "utf-8")
    assert velada("check", "--batch", tmp_path / "batch.tsv")[:2] == (0, "yes\n")
    assert family("janelas", "janela", lang="pt") == "related"


def test_both_games_are_dealt_played_told_and_charted_in_it(store):
    archive = Archive()
    for game in (
        Espinas(PLAYERS, mode="easy", deck="starter-pt", seed=1, archive=archive),
        Spirit(PLAYERS, spirit="Ana", deck="spirit-pt", seed=1, archive=archive),
    ):
        while options := game.actions():
            game.do(options[0])
        story = archive.story(game.id, lang="pt")
        assert format_date(archive.plays()["date"].iloc[-1], "long", locale="pt") in story
        with speaking("pt"):
            assert png(store, game.id).startswith(b"\x89PNG")
    assert "Bruno e Chloé" in story  # the Mediums
    assert archive.figure("scores", mode="easy", starter=True, lang="pt").layout.separators == ", "


def test_typed_cards_join_a_deck_that_is_named_in_it(store):
    game = Espinas(PLAYERS, lang="pt", archive=Archive())
    game.tell("Ana", location="Sala", key_terms="janela")
    game.abandon()
    assert [deck.name for deck in library.decks(store) if not deck.starter] == ["As nossas cartas"]


def test_the_ordinary_pages_open_in_it(new_page):  # noqa: F811
    for name in sorted(set(PAGES) - {"game", "story", "player"}):
        assert new_page("pt-PT").open(f"/{name}").text()
    new_page("pt-PT").open("/decks").sees("Mazo inicial en português")
