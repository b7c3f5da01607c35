import pytest

from engine.errors import VeladaError
from engine.spirit.answer import advise


@pytest.mark.parametrize(
    "answer", ["lantern", " Au-delà ", "arc-en-ciel", "aujourd'hui", "bells !", "R.I.P.", "4:20", "the\u0301"]
)
def test_hyphenated_words_count_as_one(answer):
    assert advise(answer, "", "fr").one_word


@pytest.mark.parametrize(
    "answer",
    [
        "old house",
        "au - delà",
        "salt,water",
        "fire/ice",
        "deux\u00a0mots",
        "ice.cream",
        "ice_cream",
        "ice:cream",
        "ice—cream",
    ],
)
def test_the_answer_is_one_word(answer):
    assert not advise(answer, "", "en").one_word


def test_the_answer_may_not_be_of_the_family_of_a_word_on_the_card():
    kinship = advise("gardens", "a walled garden", "en").kinship
    assert (kinship.verdict != "clear", kinship.word) == (True, "garden")
    assert advise("thunder", "a walled garden", "en").kinship.verdict == "clear"


def test_with_no_word_from_the_card_nothing_is_said_about_families():
    assert advise("garden", "  ", "en").kinship is None


@pytest.mark.parametrize("answer", ["", "  ", "- ?"])
def test_an_empty_answer_is_asked_for(answer):
    with pytest.raises(VeladaError, match="spirit_no_answer"):
        advise(answer, "garden", "en")
