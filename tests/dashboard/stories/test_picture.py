from base64 import b64encode
from io import BytesIO

import pytest
from defusedxml import ElementTree
from PIL import Image

from dashboard.shell.i18n import speaking
from dashboard.stories.picture import fitted, png, svg
from db.archive import players
from db.decks.spirit import picture as vision
from engine.espinas import afterword, ending
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from engine.text import LANGUAGES
from tests.dashboard.stories.nights import dealt_seance, dealt_with_a_sacrifice, total_loss
from tests.db import seances
from tests.db.evenings import Kept, eventful, result
from tests.engine.espinas.night import PLAYERS, refused

MARKUP = '</text><image href="x"/>&amp;'
NAMES = ("María de los Ángeles Fernández", "W" * 30, "山田花子" * 7, "Щ" * 30, "محمد عبد الله", MARKUP)


def elements(store, game):
    return [
        (each.tag.partition("}")[2], each.text) for each in ElementTree.fromstring(svg(store, game)).iter()
    ]


def words(store, game):
    return " ".join(text for tag, text in elements(store, game) if tag == "text")


def test_the_picture_of_a_night_has_its_title_ring_cast_fates_and_score(store):
    night = dealt_with_a_sacrifice().do(afterword.tell_epilogue, "", "The Lift")
    game = night.save(store)
    said, places = words(store, game), [scene.location.title for scene in night.game.scenes]
    wanted = (
        "The Lift",
        *night.game.times,
        *places,
        "Nieves Ana Héctor Bruno Bruno Chloé Isaac Iñaki",
        "Survived Survived Died for Nieves Survived",
        "50 of 70",
    )
    assert [each for each in wanted if each not in said] == []
    assert [tag for tag, _ in elements(store, game)].count("image") == 1 + 4


def test_the_picture_of_a_seance_has_its_own_ghost(store):
    game_id, game = dealt_seance(store, seed=3)
    ghost = game.cards.ghost
    assert b64encode(vision(ghost.id).encode()).decode() in svg(store, game_id)
    wanted = (ghost.title, ghost.text, "Spirit: Ana", *(entry.answer for entry in game.log))
    assert [each for each in wanted if each not in words(store, game_id)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_kind_of_ending_has_a_picture_in_the_readers_language(store, lang):
    abandoned = seances.begin(store)
    seances.play(store, abandoned, rules.abandon)
    games = (
        total_loss().save(store),
        Kept().do(ending.abandon).save(store),
        seances.seance(store),
        abandoned,
    )
    with speaking(lang):
        lost, *others = (words(store, game) for game in games)
    assert {"en": "Lost", "es": "Derrota", "fr": "Défaite"}[lang] in lost
    assert all("Ana" in said and "None" not in said for said in (lost, *others))


def test_typed_text_stays_text(store):
    plain, typed = (
        eventful().do(afterword.tell_epilogue, "", title).save(store) for title in ("A", "<g/>&lt;")
    )
    assert "<g/>&lt;" in words(store, typed)
    assert [tag for tag, _ in elements(store, typed)] == [tag for tag, _ in elements(store, plain)]


@pytest.mark.slow
def test_the_longest_names_in_any_script_stay_inside_the_frame(store):
    night = (
        Kept(6, "normal")
        .explore()
        .fail(2, 3)
        .win()
        .do(afterword.tell_epilogue, "", f"Ночь {MARKUP} {'W' * 40}")
    )
    games = night.save(store), seances.seance(store, ghost="W" * 80)
    seances.play(store, games[1], rules.log_seance, entries=[LogEntry(1, "夜" * 300, "M" * 80)] * 3)
    for name, new_name in zip(PLAYERS, NAMES, strict=True):
        players.rename(store, name, new_name)
    for game in games:
        image = Image.open(BytesIO(png(store, game))).convert("L")
        ink = image.crop((0, 360, image.width, image.height)).point(lambda light: 255 * (light > 110))
        left, _, right, _ = ink.getbbox()
        assert (image.width, 24 < left < 200, 880 < right < 1056) == (1080, True, True)


def test_a_text_shrinks_before_it_is_cut_short():
    assert fitted("Ana", 200, 40, 1) == (40, ["Ana"])
    assert fitted("Bartholomew", 200, 40, 1) == (32, ["Bartholomew"])
    assert fitted("one two six one two", 300, 40, 2)[1] == ["one two six", "one two"]
    assert fitted("Que vois-tu\xa0?", 205, 40, 2)[1] == ["Que", "vois-tu\xa0?"]
    assert fitted("n" * 99, 200, 40, 1)[1] == ["n" * 14 + "…"]


def test_a_game_that_is_unfinished_or_imported_has_none(store):
    with refused("story_unfinished"):
        png(store, Kept().explore().save(store))
    with refused("no_picture"):
        png(store, result(store, 40))
