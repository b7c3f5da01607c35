import pytest

from engine.errors import VeladaError
from engine.text import LINE
from engine.words import Kinship, family

CARDS = {
    "en": "The Sailor drowned in a storm, far from his children. He seeks a locked chest, and fears Death.",
    "es": "La Panadera murió de noche, junto al horno. Busca a sus niños y una carta escrita con sangre.",
    "fr": "Le Jardinier est mort près de la mer. Il cherche sa fiancée, et un coffre plein de fleurs.",
}


@pytest.mark.parametrize(
    ("lang", "answer", "word"),
    [
        ("en", "SAILORS", "Sailor"),
        ("en", "sail", "Sailor"),
        ("en", "drowning", "drowned"),
        ("en", "child", "children"),
        ("en", "sought", "seeks"),
        ("en", "fearless", "fears"),
        ("en", "die", "Death"),
        ("en", "storm-cloud", "storm"),
        ("es", "nina", "niños"),
        ("es", "muerte", "murió"),
        ("es", "nocturno", "noche"),
        ("es", "escribir", "escrita"),
        ("fr", "jardin", "Jardinier"),
        ("fr", "mourir", "mort"),
        ("fr", "marin", "mer"),
        ("fr", "fiançailles", "fiancée"),
        ("fr", "chercheur", "cherche"),
    ],
)
def test_a_form_or_a_plain_derivation_is_related_and_names_the_cards_word(lang, answer, word):
    assert family(CARDS[lang], answer, lang) == Kinship("related", word)


@pytest.mark.parametrize(
    ("lang", "answer", "word"),
    [
        ("en", "unlock", "locked"),
        ("en", "padlock", "locked"),
        ("en", "thunderstorm", "storm"),
        ("es", "hornear", "horno"),
        ("es", "cartero", "carta"),
        ("fr", "rechercher", "cherche"),
    ],
)
def test_a_shared_stem_a_prefix_or_a_compound_is_maybe(lang, answer, word):
    assert family(CARDS[lang], answer, lang) == Kinship("maybe", word)


@pytest.mark.parametrize(
    ("lang", "answers"),
    [
        ("en", "mariner tempest trunk story crest theatre inside hiss jack-in-the-box"),
        ("es", "fuego corta coche unión conejo dedo"),
        ("fr", "océan mère offre lait dent arc-en-ciel"),
    ],
)
def test_synonyms_lookalikes_and_small_words_are_clear(lang, answers):
    found = {answer: family(CARDS[lang], answer, lang) for answer in answers.split()}
    assert {answer: kinship for answer, kinship in found.items() if kinship != Kinship("clear", "")} == {}


@pytest.mark.parametrize(("lang", "card", "answer"), [("en", "mothers", "moth"), ("fr", "le port", "porte")])
def test_a_word_that_only_begins_another_is_clear(lang, card, answer):
    assert family(card, answer, lang).verdict == "clear"


@pytest.mark.parametrize(
    ("lang", "card", "answer", "verdict"),
    [
        ("es", "Una sombra en la torre", "uña", "clear"),
        ("es", "Unas sombras", "uñas", "clear"),
        ("es", "Te vi en la torre", "té", "clear"),
        ("fr", "Des rats sur le pont", "dés", "clear"),
        ("fr", "Des rats sur le pont", "sûr", "clear"),
        ("es", "La campana del pueblo", "campaña", "maybe"),
        ("es", "Un moño", "monos", "maybe"),
        ("fr", "La côte", "côté", "maybe"),
        ("es", "La uña rota", "uñas", "related"),
        ("es", "La muñeca", "munecas", "related"),
        ("es", "Un sobre", "sobres", "related"),
    ],
)
def test_an_accent_or_an_enye_can_make_another_word(lang, card, answer, verdict):
    assert family(card, answer, lang).verdict == verdict


def test_the_surest_word_is_named_though_a_doubtful_one_comes_first():
    assert family("a padlock and two locks", "lock") == Kinship("related", "locks")


def test_a_hyphenated_word_is_the_same_when_joined():
    assert family("a night-gown", "nightgown") == Kinship("related", "night-gown")


def test_a_word_is_found_after_an_apostrophe():
    assert family("L’épée d'argent", "epees", "fr") == Kinship("related", "épée")


def test_an_answer_past_its_limit_is_refused():
    with pytest.raises(VeladaError, match="too_long"):
        family("sailor", "a" * (LINE + 1))


@pytest.mark.parametrize(
    ("lang", "card", "answer", "word"),
    [
        ("en", "the seven sisters", "7", "seven"),
        ("en", "Room 7", "seven", "7"),
        ("en", "Room 7", "seventh", "7"),
        ("en", "Room 21", "twenty-one", "21"),
        ("en", "Room 7", "VII", "7"),
        ("es", "las 12 campanadas", "doce", "12"),
        ("fr", "quatre-vingt-dix nuits", "90", "quatre vingt dix"),
        ("en", "the seven sisters", "8", ""),
        ("en", "a sister", "1", ""),
    ],
)
def test_a_number_is_of_its_own_family_however_it_is_written(lang, card, answer, word):
    kinship = family(card, answer, lang)
    assert (kinship.verdict, kinship.word) == ("related" if word else "clear", word)
