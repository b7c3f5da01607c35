import pytest

from engine.text import LANGUAGES
from engine.words import check, language
from tests.engine.words.examples import synonyms

TORCH = "torch = flashlight = pocket lamp"


@pytest.mark.parametrize(
    ("key", "also", "said", "verdict"),
    [
        ("rusty torch", TORCH, "a rusty flashlight", "yes"),
        ("rusty torch", TORCH, "the flashlights were rusty", "yes"),
        ("rusty torch", TORCH, "a rusty flashlihgt", "yes"),
        ("rusty torch", TORCH, "a rusty flash light", "yes"),
        ("rusty torch", TORCH, "a rusty pocket lamp", "yes"),
        ("rusty torch", "flashlight = torch; rusty = corroded", "a corroded flashlight", "yes"),
        ("rusty torch", TORCH, "I put down my torch and saw a rusty flashlight", "yes"),
        ("rusty torch", TORCH, "a flashlight", "no"),
        ("rusty torch", TORCH, "a rusty pocket", "no"),
        ("rusty torch", TORCH, "not a rusty flashlight", "vote"),
        ("rusty torch", TORCH, "a rusty flashlight or a knife", "vote"),
        ("rusty torch", TORCH, "a flashlight and a rusty knife", "vote"),
        ("faceless nun", "faceless = without a face", "a nun without a face", "yes"),
        ("faceless nun", "faceless = without a face", "a nun with a face", "no"),
        ("Dining Hall", "Refectory", "in the old refectory", "yes"),
        ("Thirteenth Floor", "Floor 13", "floor thirteen", "yes"),
        ("Thirteenth Floor", "Floor 13", "floor 14", "no"),
        # A wording that does not name its term.
        ("torch; rope", "flashlight", "a flashlight and a rope", "yes"),
        ("torch; rope", "flashlight", "a flashlight and a torch", "no"),
        ("wax doll; rope", "wax likeness", "a wax likeness on a rope", "yes"),
        ("torch; rope", "glowstick", "a glowstick and a rope", "vote"),
        ("torch", "=; torch =", "a rope", "no"),
    ],
)
def test_a_cards_other_wordings_count_like_its_own_words(key, also, said, verdict):
    assert check(key, said, also=also.split("; ")).verdict == verdict


@pytest.mark.parametrize(
    ("lang", "key", "said"),
    [
        ("en", "rusty torch", "two corroded flashlights"),
        ("en", "Operating Theatre", "the surgery"),
        ("es", "gafas rotas", "unos anteojos quebrados"),
        ("es", "camisa de fuerza", "un chaleco de fuerza"),
        ("fr", "bougie éteinte", "des chandelles éteintes"),
        ("fr", "Bloc opératoire", "la salle d'opération"),
    ],
)
def test_a_near_synonym_is_a_vote_in_any_form(lang, key, said):
    judgement = check(key, said, lang)
    assert judgement.verdict == "vote"
    assert "synonym" in {reason.code for reason in judgement.reasons}


def test_a_near_synonym_does_not_excuse_a_missing_word():
    assert check("rusty torch", "a flashlight").verdict == "no"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_most_everyday_synonyms_reach_the_verifier(lang):
    verdicts = [check(key, said, lang).verdict for code, key, said in synonyms("near") if code == lang]
    assert verdicts.count("vote") > len(verdicts) / 2


def test_a_merely_related_thing_is_no():
    assert [row for row in synonyms("related") if check(*row[1:], row[0]).verdict != "no"] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_entry_of_the_lists_has_two_different_wordings(lang):
    groups = {group for entries in language.load(lang).synonyms.values() for _, group in entries}
    assert len(groups) > 400
    assert [group for group in groups if len(set(group.split("=")) - {""}) < 2] == []
