import re
import zipfile
from collections import Counter
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hatchling.builders.wheel import WheelBuilder

from db.decks import spirit
from db.decks.spirit import LEVELS, chapter, ghosts, picture, questions, unlocked
from engine.errors import VeladaError
from engine.spirit import requirements
from engine.text import LANGUAGES, fold
from engine.words import family

ROOT = Path(__file__).parents[3]
FOLDER = Path(spirit.__file__).parent
every_language = pytest.mark.parametrize("lang", LANGUAGES)

# Stored games name their cards by these.
GHOSTS = """keeper bride astronomer baker diver acrobat deserter queen boy composer gardener pilot thief
    climber gambler seamstress beekeeper clockmaker angler reader knight skater painter dog miner healer
    astronaut conjuror pharaoh duellist hitchhiker runner_up captain castaway siren balloonist inventor
    farmer clown understudy taster sentry miser archaeologist woodcutter scarecrow collector grandmother host
    stationmaster groom pilgrim explorer skier monk yeti ringer sweep chandler hider teacher musician
    postman shepherd miller laundress photographer midwife engineer sexton dowser ferrywoman"""
QUESTIONS = """miss place touch feel hear smell fault virtue offering fear company return see day luggage
    matter blame need taste pocket animal weather nickname last_word warning sign hands bequest never nights
    feet envy shop song hiding witness"""
SHAPES = "svg g path circle ellipse rect"
ATTRIBUTES = """viewBox aria-hidden d x y width height cx cy r rx ry transform opacity fill fill-rule
    fill-opacity stroke stroke-width stroke-linecap stroke-linejoin stroke-dasharray"""


def telling_words(lang, part):
    """Each Ghost's words, less those so common in the deck that they tell nothing."""
    words = {ghost: set(re.findall(r"\w{4,}", fold(part(ghost)))) for ghost in ghosts(lang, LEVELS)}
    uses = Counter(word for each in words.values() for word in each)
    return {ghost: {word for word in each if uses[word] <= 4} for ghost, each in words.items()}


@every_language
def test_the_ids_never_change(lang):
    assert [ghost.id for ghost in ghosts(lang, LEVELS)] == GHOSTS.split()
    assert [question.id for question in questions(lang)] == QUESTIONS.split()


def test_each_level_adds_two_ghosts_to_the_fifty_six():
    assert len(ghosts("en")) == 56
    for level in range(1, LEVELS + 1):
        assert len(unlocked("en", level)) == 2
        assert ghosts("en", level) == ghosts("en", level - 1) + unlocked("en", level)


def test_each_language_has_its_own_words_for_the_same_cards():
    for same in zip(*(ghosts(lang, LEVELS) for lang in LANGUAGES), strict=True):
        assert len({(ghost.id, ghost.requirement, ghost.level) for ghost in same}) == 1
    texts = [
        text
        for lang in LANGUAGES
        for text in (
            *(part for ghost in ghosts(lang, LEVELS) for part in (ghost.title, ghost.text, ghost.vision)),
            *(question.text for question in questions(lang)),
            *(part for level in range(LEVELS + 1) for part in vars(chapter(lang, level)).values()),
        )
    ]
    assert all(texts)
    assert len(set(texts)) == len(texts)


def test_requirements_are_spread_evenly_and_the_journeys_come_at_their_level():
    counts = Counter(ghost.requirement for ghost in ghosts("en"))
    assert (set(counts), set(counts.values())) == (set(requirements.BASE), {4, 5})
    first = {}
    for level in range(1, LEVELS + 1):
        for ghost in unlocked("en", level):
            if ghost.requirement not in counts:
                first.setdefault(ghost.requirement, level)
    assert first == {"candles": 2, "retrace": 4, "eclipse": 6}
    assert set(first) == set(requirements.JOURNEY)


def test_each_theme_fills_a_revelation_without_the_journey_and_mixes_its_levels():
    themes = spirit.themes()
    for theme in set(themes.values()):
        levels = [ghost.level for ghost in ghosts("en") if themes[ghost.id] == theme]
        assert len(levels) >= 6 and len(set(levels)) >= 3, theme


def test_listening_levels_are_mostly_middling_and_rise_late_in_the_journey():
    levels = [ghost.level for ghost in ghosts("en", LEVELS)]
    assert set(levels) == {1, 2, 3, 4, 5}
    assert sum(2 <= level <= 4 for level in levels[:56]) >= 42
    assert sum(levels[-8:]) / 8 >= sum(levels[:56]) / 56 + 1


@pytest.mark.slow
@every_language
def test_each_vision_offers_answers_that_its_card_does_not_forbid(lang):
    for ghost, words in telling_words(lang, lambda ghost: ghost.vision).items():
        card = f"{ghost.title} {ghost.text}"
        free = [word for word in words if family(card, word, lang).verdict == "clear"]
        assert len(free) >= 5, ghost.id  # three things, with room for a verb and an adjective


@every_language
def test_no_two_ghosts_are_worded_alike(lang):
    words = telling_words(lang, lambda ghost: f"{ghost.title} {ghost.text} {ghost.vision}")
    for one, other in combinations(words, 2):
        assert len(words[one] & words[other]) < min(len(words[one]), len(words[other])) / 3, (
            one.id,
            other.id,
        )


@every_language
def test_each_chapter_is_short_enough_to_read_aloud_and_names_its_two_ghosts(lang):
    for level in range(LEVELS + 1):
        assert 70 <= len(re.findall(r"\w[\w’-]*", chapter(lang, level).text)) <= 120
    for level in range(1, LEVELS + 1):
        for ghost in unlocked(lang, level):
            name = re.sub(r"^(the |el |la |le |l')", "", fold(ghost.title))
            assert name in fold(chapter(lang, level).text) or ghost.id == "ferrywoman"  # who tells it


@pytest.mark.parametrize("ghost", GHOSTS.split())
def test_a_picture_is_small_and_holds_only_shapes(ghost):
    svg = picture(ghost)
    root = ElementTree.fromstring(svg)
    assert (root.get("viewBox"), 2000 < len(svg) < 10_000) == ("0 0 240 240", True)
    assert "url(" not in svg
    assert not "".join(root.itertext()).strip()
    for element in root.iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in SHAPES.split()
        assert set(element.attrib) <= set(ATTRIBUTES.split())


def test_every_ghost_has_a_picture_of_its_own():
    assert {file.stem for file in (FOLDER / "visions").iterdir()} == set(GHOSTS.split())
    assert len(set(map(picture, GHOSTS.split()))) == 72


def test_what_does_not_exist_is_refused():
    assert picture("../visions/keeper") == ""
    for level in (-1, LEVELS + 1):
        with pytest.raises(KeyError):
            chapter("en", level)
    with pytest.raises(VeladaError, match="unknown_language"):
        ghosts("de")


def test_the_wheel_holds_every_file(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    data = [file for file in FOLDER.rglob("*") if file.suffix in (".csv", ".toml", ".svg")]
    assert len(data) == 1 + 3 + 72
    with zipfile.ZipFile(wheel) as archive:
        assert {file.relative_to(ROOT).as_posix() for file in data} <= set(archive.namelist())
