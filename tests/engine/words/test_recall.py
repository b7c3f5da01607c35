import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine.errors import VeladaError
from engine.text import LANGUAGES, LINE, STORY
from engine.words import Reason, Ruling, check, language, prepare, reading
from tests.engine.words.examples import ALLOWED, statements

LOCALES = Path(__file__).parents[3] / "dashboard" / "locales"
STATEMENTS = statements()


@pytest.mark.parametrize("rule", dict.fromkeys(row[0] for row in STATEMENTS))
def test_statements(rule):
    judged = [(row, check(row[3], row[4], row[2])) for row in STATEMENTS if row[0] == rule]
    assert [(row, judgement) for row, judgement in judged if judgement.verdict not in ALLOWED[row[1]]] == []


REASONS = [
    ("silver locket", "a silver locket", "yes", Reason("exact", "locket", "locket")),
    ("knife", "Knives", "yes", Reason("form", "knife", "Knives")),
    ("locket", "a lokcet", "yes", Reason("typo", "locket", "lokcet")),
    ("syringe", "a sirrunj", "vote", Reason("unclear", "syringe", "sirrunj")),
    ("locket", "a rocket", "vote", Reason("neighbour", "locket", "rocket")),
    ("blood", "a bloodstain", "vote", Reason("family", "blood", "bloodstain")),
    ("pram", "a buggy", "yes", Reason("also", "pram", "buggy")),
    ("cellar", "the basement", "vote", Reason("synonym", "cellar", "basement")),
    ("silver locket", "a locket", "no", Reason("missing", "silver")),
    ("locket", "not a locket", "vote", Reason("negated", "locket", "locket")),
    ("locket", "a ring or a locket", "vote", Reason("choice", "locket", "locket")),
    ("silver locket", "a locket on a silver tray", "vote", Reason("apart", "silver locket")),
    ("red door; red key", "a red door and key", "vote", Reason("shared", "red", "red")),
    ("locket", "ring, key, locket, knife, rope", "vote", Reason("heap")),
    ("", "a locket", "vote", Reason("no_key")),
    ("torch", "glowstick", "yes", Reason("accepted_before", "torch", "a glowstick")),
    ("torch", "porch", "no", Reason("refused_before", "torch", "a porch")),
    ("torch", "not a glowstick", "vote", Reason("like_ruling", "torch", "a glowstick")),
]


@pytest.mark.parametrize(("key", "said", "verdict", "reason"), REASONS)
def test_a_verdict_gives_its_reason(key, said, verdict, reason):
    rulings = [Ruling("torch", "a glowstick", True), Ruling("torch", "a porch", False)]
    judgement = check(key, said, "en", rulings, also=["pram = buggy"])
    assert judgement.verdict == verdict
    assert reason in judgement.reasons


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_reason_can_be_said_in_every_language(lang):
    texts = tomllib.loads((LOCALES / lang / "words.toml").read_text(encoding="utf-8"))["why"]
    assert set(texts) == {reason.code for *_, reason in REASONS}
    for *_, reason in REASONS:
        assert reason.said or "{said}" not in texts[reason.code]
        assert reason.key or "{key}" not in texts[reason.code]


def test_the_cards_other_terms_are_not_guesses():
    said = "whistle, bowl, milk, pillow, teeth"
    assert check("whistle", said).verdict == "vote"
    assert check("whistle", said, others="bowl; milk; pillow; teeth").verdict == "yes"
    assert check("whistle", said, others="lamp; rope; cradle; mask").verdict == "vote"


def test_the_cards_language_decides_what_is_a_real_word():
    assert check("pelo", "pleo", "en").verdict == check("pelo", "pleo", "es").verdict == "yes"
    assert check("sombra", "sobra", "en").verdict == "yes"
    assert check("sombra", "sobra", "es").verdict == "vote"


@pytest.mark.parametrize(("key", "said"), [("k" * (LINE + 1), "key"), ("key", "s" * (STORY + 1))])
def test_text_past_its_limit_is_refused(key, said):
    with pytest.raises(VeladaError, match="too_long"):
        check(key, said)


def test_text_at_its_limit_is_judged():
    assert check(("tin whistle;" * 25)[:LINE], ("a tin whistle, " * 400)[:STORY]).verdict != "no"
    assert check("9" * LINE, "9" * STORY).verdict == "no"


def test_a_character_that_stands_for_a_phrase_is_still_one_word():
    assert len(reading.read("ﷺ " * 20, language.load("en"))) == 20


def test_an_unknown_language_is_refused():
    with pytest.raises(VeladaError, match="unknown_language"):
        check("key", "key", "../de")


@pytest.mark.slow
def test_threads_that_ask_at_once_load_a_language_once(monkeypatch):
    read, calls = language._read, []
    monkeypatch.setattr(language, "_loaded", {})
    monkeypatch.setattr(language, "_read", lambda lang: calls.append(lang) or read(lang))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(prepare, ["fr"] * 4))
    assert calls == ["fr"]


def test_importing_the_checkers_loads_no_lexicon():
    script = "import sys, engine.words; print('simplemma' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
