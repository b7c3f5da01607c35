import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import LANGUAGES, LINE, clean, fold
from engine.words import Ruling, check, family

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

CONTENT = {
    "en": "rusty black broken three tin locket mirror cradle teeth nurse 217 hanging saw",
    "es": "oxidado negra roto tres latón espejo cuna dientes muñeca enfermera 217 colgando té",
    "fr": "rouillé noire brisé trois étain miroir berceau dents poupée infirmière 217 pendu or",
}
SMALL = {
    "en": "the of in with and or not no , ; a was maybe under one",
    "es": "el de en con y o no sin , ; una era quizá bajo",
    "fr": "le de dans avec et ou pas sans , ; une était sous",
}
JOINS = {"en": ["of", "in the"], "es": ["de", "en el"], "fr": ["de", "dans le"]}
languages = st.sampled_from(LANGUAGES)


@st.composite
def keys(draw):
    """A language, and a key as pairs of a content word and what follows it."""
    lang = draw(languages)
    words = draw(st.lists(st.sampled_from(CONTENT[lang].split()), min_size=1, max_size=5, unique=True))
    joins = [draw(st.sampled_from(["", "", ";", *JOINS[lang]])) for _ in words[1:]]
    return lang, list(zip(words, [*joins, ""], strict=True))


def spelt(pairs):
    return " ".join(part for pair in pairs for part in pair if part)


@st.composite
def jumbles(draw):
    lang = draw(languages)
    texts = st.lists(st.sampled_from(f"{CONTENT[lang]} {SMALL[lang]}".split()), max_size=12).map(" ".join)
    return lang, draw(texts), draw(texts), draw(texts)


@seeded
@given(languages, st.text(max_size=40).filter(lambda text: clean(text, LINE)))
def test_any_key_matches_itself(lang, key):
    assert check(key, key, lang).verdict == "yes"


@seeded
@given(keys())
def test_a_key_matches_itself_in_capitals_without_accents_and_with_its_terms_reversed(case):
    lang, pairs = case
    said = "; ".join(reversed(fold(spelt(pairs)).upper().split(";")))
    assert check(spelt(pairs), said, lang).verdict == "yes"


@seeded
@given(keys(), st.data())
def test_dropping_a_content_word_never_gives_yes(case, data):
    lang, pairs = case
    dropped = data.draw(st.sampled_from(pairs))
    said = spelt([("", pair[1]) if pair == dropped else pair for pair in pairs])
    assert check(spelt(pairs), said, lang).verdict != "yes"


@seeded
@given(jumbles())
def test_a_ruling_decides_its_own_wording(case):
    lang, key, said, _ = case
    assert check(key, said, lang, [Ruling(key, said, True)]).verdict == "yes"


@seeded
@given(jumbles())
def test_a_refusal_never_turns_anything_into_yes(case):
    lang, key, said, refused = case
    ruled = check(key, said, lang, [Ruling(key, refused, False)])
    assert ruled.verdict != "yes" or check(key, said, lang).verdict == "yes"


@pytest.mark.slow
@seeded
@given(jumbles())
def test_no_ruling_lets_an_unrelated_statement_pass(case):
    lang, key, accepted, _ = case
    assert check(key, "piano", lang, [Ruling(key, accepted, True)]).verdict != "yes"


@seeded
@given(languages, st.text(max_size=30), st.text(max_size=30), st.text(max_size=30))
def test_any_text_gets_a_verdict_with_a_reason(lang, key, said, ruled):
    assert check(key, said, lang, [Ruling(key, ruled, True)]).reasons
    kinship = family(key, said, lang)
    assert (kinship.verdict == "clear") == (kinship.word == "")
