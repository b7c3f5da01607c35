from itertools import cycle

import pytest

from engine.text import LANGUAGES, STORY
from engine.words import check
from tests.engine.words.examples import HEAPS, STORIES

TOLD = [(story["lang"], key, story["text"]) for story in STORIES for key in story["keys"]]


def heaps(lang):
    things = [thing.strip() for thing in HEAPS[lang]["things"].split(",")]
    for frames in HEAPS[lang]["frames"]:
        yield things, " ".join(frame.format(thing) for frame, thing in zip(cycle(frames), things))


@pytest.mark.parametrize(("lang", "key", "text"), TOLD, ids=[key for _, key, _ in TOLD])
def test_a_story_is_no_heap(lang, key, text):
    assert check(key, text, lang).verdict == "yes"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_story_as_long_as_the_limit_is_judged_by_its_words(lang):
    first, *others = (story for story in STORIES if story["lang"] == lang)
    padding = " ".join(story["text"] for story in others)
    text = f"{padding * 20} {first['text']}"[-STORY:]
    assert check(first["keys"][0], text, lang).verdict == "yes"
    assert check(f"{first['keys'][0]}; 905", text, lang).verdict == "no"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_heap_is_a_vote_however_it_is_worded_and_whatever_story_is_told_round_it(lang):
    story = next(story["text"] for story in reversed(STORIES) if story["lang"] == lang)
    passing = [
        (thing, heap)
        for things, heap in heaps(lang)
        for text in (heap, f"{story}. {heap}. {story}")
        for thing in (things[0], things[5], things[-1])
        if check(thing, text, lang).verdict != "vote"
    ]
    assert passing == []
