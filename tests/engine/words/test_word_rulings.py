import pytest

from engine.words import Ruling, check
from tests.engine.words.examples import STORIES

STEEL = Ruling("tin whistle; bowl", "I think I saw a steel whistle glinting in a bowl by the bed", True)
TORCH = Ruling("torch", "a glowstick", True)


def verdict(key, said, *rulings, lang="en"):
    return check(key, said, lang, rulings).verdict


@pytest.mark.parametrize(
    "said",
    [
        STEEL.said.upper(),
        "steel whistle, bowl",
        "a bowl and a whistle made of steel",
        "the nurse dropped two steel whistels into a cracked bowl",
    ],
)
def test_an_accepted_synonym_counts_in_any_sentence(said):
    assert verdict(STEEL.key, said) == "no"
    assert verdict(STEEL.key, said, STEEL) == "yes"


@pytest.mark.parametrize(
    "said",
    [
        "a steel whistle",
        "a whistle in a bowl by the bed",
        "a whistle in a steel bowl",
        "a steel bowl",
        "a wooden whistle in a bowl",
        "not a steel whistle in a bowl",
        "a steel or wooden whistle in a bowl",
        "the bed",
        "",
    ],
)
def test_a_ruling_never_excuses_a_partial_or_doubtful_statement(said):
    assert verdict(STEEL.key, said, STEEL) != "yes"


def test_a_whole_term_can_have_a_synonym():
    assert verdict("torch", "she held up her glowsticks", TORCH) == "yes"
    ruling = Ruling("nevera", "un frigorífico", True)
    assert verdict("Nevera", "dentro del frigorifico", ruling, lang="es") == "yes"


def test_the_table_is_asked_when_any_of_several_words_may_have_been_the_synonym():
    ruling = Ruling("torch", "a glowstick on the stairs", True)
    assert verdict("torch", "on the stairs, a glowstick", ruling) == "yes"
    assert verdict("torch", "a glowstick", ruling) == verdict("torch", "the stairs", ruling) == "vote"
    assert verdict("torch", "a candle", ruling) == "no"


@pytest.mark.parametrize(
    ("key", "accepted", "partial"),
    [("tin whistle", "an old whistle, in steel", "an old whistle"), ("blade", "a hand saw", "a hand")],
)
def test_the_word_that_the_table_went_by_must_still_be_said(key, accepted, partial):
    assert verdict(key, partial, Ruling(key, accepted, True)) == "vote"


def test_a_synonym_raises_no_doubt_while_another_term_is_missing():
    assert verdict("torch; rope", "a pocket lamp", Ruling("torch; rope", "pocket lamp, rope", True)) == "no"


def test_a_forgiven_gap_holds_for_that_wording_only():
    ruling = Ruling("tin whistle", "a whistle", True)
    assert verdict("tin whistle", "The whistle!", ruling) == "yes"
    assert verdict("tin whistle", "a wooden whistle", ruling) == "no"
    assert verdict("tin whistle", "not a whistle", ruling) == "no"


def test_a_ruling_follows_its_key_whatever_the_order_case_and_articles():
    assert verdict("The Bowl;Tin Whistle", "steel whistle in a bowl", STEEL) == "yes"


def test_a_ruling_says_nothing_of_another_key():
    assert verdict("tin whistle", "steel whistle", STEEL) == "no"
    assert verdict("torch; rope", "a glowstick and a rope", TORCH) == "no"


def test_a_refused_doubt_is_not_raised_again():
    ruling = Ruling("silver locket", "a silver rocket on the shelf", False)
    assert verdict("silver locket", "he wore a Silver Rocket") == "vote"
    assert verdict("silver locket", "he wore a Silver Rocket", ruling) == "no"
    assert verdict("silver locket", "a silver socket", ruling) == "vote"
    assert verdict("silver locket", "a silver locket and a silver rocket", ruling) == "yes"


def test_an_overruled_yes_is_no_in_the_same_words_and_a_vote_in_others():
    ruling = Ruling("gold ring", "a golden ring", False)
    assert verdict("gold ring", "The GOLDEN ring", ruling) == "no"
    assert verdict("gold ring", "a golden ring on a finger", ruling) == "vote"
    assert verdict("gold ring", "a ring of gold", ruling) == "yes"


def test_no_ruling_can_refuse_the_key_itself():
    assert verdict("gold ring", "Gold ring", Ruling("gold ring", "a gold ring", False)) == "yes"


def test_the_later_of_two_rulings_holds():
    refused = Ruling("torch", "the glowstick", False)
    assert verdict("torch", "glowstick", TORCH, refused) == "no"
    assert verdict("torch", "glowstick", refused, TORCH) == "yes"


def test_a_ruling_on_the_very_same_text_outranks_a_later_one():
    assert verdict("torch", "a glowstick", TORCH, Ruling("torch", "the glowstick", False)) == "yes"


def test_a_near_synonym_is_asked_about_once():
    accepted, refused = (Ruling("cellar", "down in the basement", ruled) for ruled in (True, False))
    assert verdict("cellar", "a cold basement") == "vote"
    assert verdict("cellar", "a cold basement", accepted) == "yes"
    assert verdict("cellar", "a cold basement", refused) == "no"


def test_an_accepted_narration_casts_no_doubt_on_whatever_shares_a_word_with_it():
    story = STORIES[0]["text"]
    ruling = Ruling("wax doll", story, True)
    assert verdict("wax doll", story, ruling) == "yes"
    assert verdict("wax doll", "a map on the stairs", ruling) == "no"
