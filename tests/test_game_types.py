"""Each layer has one table of games. These tests name whatever a registered game still lacks."""

from dataclasses import replace

import pytest

from dashboard.notebook import cells
from dashboard.play.games import GAME_UIS
from dashboard.shell.addresses import PAGES
from dashboard.shell.i18n import catalogue
from dashboard.stories import html
from dashboard.stories.registry import STORY_TYPES
from db.archive import history, imports, plays
from db.formats import sources
from db.formats.games import PLAY_FORMATS, PlayFormat
from db.games.registry import GAME_TYPES
from db.games.spirit import SPIRIT
from engine.errors import VeladaError


def lacking(name):
    needs = {
        "an entry in PLAY_FORMATS": name in PLAY_FORMATS,
        "an entry in STORY_TYPES": name in STORY_TYPES,
        "a play screen": name in GAME_UIS,
        "a setup page": name in PAGES,
        "a title": f"page.{name}" in catalogue("en"),
        "a title for an untitled game": f"tale.untitled.{name}" in catalogue("en"),
        "a picture": f"pictures/{name}.svg" in html.TEMPLATES.list_templates(),
        "a notebook cell": f"{name}.html" in cells._templates().list_templates(),
    }
    return [need for need, met in needs.items() if not met]


@pytest.mark.parametrize("name", GAME_TYPES)
def test_a_registered_game_has_all_that_it_needs(name):
    assert lacking(name) == []


def test_a_game_that_is_not_there_lacks_everything_and_no_layer_has_a_game_of_its_own():
    assert len(lacking("dominoes")) == 8
    assert set(GAME_TYPES) == set(PLAY_FORMATS) == set(STORY_TYPES) == set(GAME_UIS)


def test_a_third_game_is_imported_as_itself_and_not_as_spirit(store, monkeypatch):
    monkeypatch.setitem(GAME_TYPES, "dominoes", replace(SPIRIT, name="dominoes"))
    monkeypatch.setitem(PLAY_FORMATS, "dominoes", PlayFormat(("score",), lambda play: play))
    header = "date,game,players,result,score,level\n"
    imports.add(store, sources.read(f"{header}2026-03-14,Dominoes,Ana; Bruno; Chloé,,12,".encode()))
    assert [(play.game, play.result, play.score) for play in plays.plays(store)] == [("dominoes", "won", 12)]
    assert history.kinds(store) == ["dominoes"]
    with pytest.raises(VeladaError) as refusal:
        sources.read(f"{header}2026-03-14,Dominoes,Ana; Bruno; Chloé,won,,3".encode())
    assert refusal.value.values["cause"].values["column"] == "level"
