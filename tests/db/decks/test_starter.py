import csv
import re
from collections import Counter
from importlib.resources import files
from itertools import pairwise, permutations
from statistics import mean

import pytest

from db.decks.deck_sheet import read_deck
from db.decks.starter import THEMES, starter_deck
from engine.errors import VeladaError
from engine.espinas.cards import HECTOR, NIEVES, join_terms, split_terms
from engine.espinas.setup import lacking
from engine.text import LANGUAGES, fold
from engine.words import check
from tests.db.decks.forgetful import forgetful_night

every_deck = pytest.mark.parametrize("lang", LANGUAGES)

ACCESS = {
    "en": ["Door", "Window", "Hole in the wall"],
    "es": ["Puerta", "Ventana", "Agujero en la pared"],
    "fr": ["Porte", "Fenêtre", "Trou dans le mur"],
}
FATES = {
    "with_you": ("left dies, and so do you.", "izquierda, y tú también.", "gauche meurt, et vous aussi."),
    "both_sides": (
        "each side of you dies.",
        "a cada lado de ti.",
        "de vous, le premier Personnage vivant meurt.",
    ),
    "drain": ("loses 1 Truce.", "pierde 1 Tregua.", "perd 1 Trêve."),
    "strip": ("all your Truces.", "todas tus Treguas.", "toutes vos Trêves."),
    "again": ("turn is yours again.", "vuelve a ser tuyo.", "tour est encore le vôtre."),
    "self": ("You die.", "Mueres.", "Vous mourez."),
    "left": ("to your left dies.", "a tu izquierda.", "à votre gauche meurt."),
    "right": ("to your right dies.", "a tu derecha.", "à votre droite meurt."),
    "chosen": ("That Character dies.", "el tuyo. Muere.", "Il meurt."),
}


def of_kind(lang, *kinds):
    return [card for card in starter_deck(lang) if card.kind in kinds]


def rewordings(key, card):
    """The key with each of the card's other wordings in turn. A starter card's own word comes first."""
    for own, *others in (entry.split(" = ") for entry in card.also):
        said = (re.sub(rf"(?i)\b{own}\b", other, key) for other in others) if others else [own]
        yield from (text for text in said if text != key)


def all_terms(event):
    return join_terms((*event.key_terms, *event.secondary_terms))


def other_words(event):
    return ". ".join(rewordings(join_terms(event.key_terms), event))


def stems(text):
    return {word[:4] for word in re.findall(r"\w{3,}", fold(text))}


def confused_events(pairs, lang):
    return [
        (one.key_terms, other.text)
        for one, other in pairs
        if check(join_terms(one.key_terms), f"{other.text} {other_words(other)}", lang, also=one.also).verdict
        != "no"
    ]


@every_deck
def test_a_starter_deck_has_events_for_twenty_nights_and_locations_for_ten(lang):
    assert Counter((card.kind, card.colour) for card in starter_deck(lang)) == {
        ("access", ""): 3,
        ("location", "grey"): 60,
        ("location", "black"): 30,
        ("event", "grey"): 140,
        ("event", "black"): 60,
        ("thorn", ""): 26,
        ("character", ""): 6,
    }
    assert lacking(starter_deck(lang), "normal") == ()


@every_deck
def test_a_starter_file_passes_every_check_that_an_imported_deck_must(lang):
    deck = read_deck(files("db.decks.starter").joinpath(f"{lang}.csv").read_bytes())
    assert (deck.cards, deck.lang, deck.repeats, deck.absent) == (starter_deck(lang), lang, 0, ())


@pytest.mark.slow
@every_deck
def test_every_event_text_passes_its_own_terms(lang):
    failing = [
        key
        for event in of_kind(lang, "event")
        for key in (join_terms(event.key_terms), *event.secondary_terms)
        if check(key, event.text, lang, others=all_terms(event), also=event.also).verdict != "yes"
    ]
    assert failing == []


@pytest.mark.slow
@every_deck
def test_no_event_passes_for_one_that_has_a_word_like_its_own_or_even_raises_a_doubt(lang):
    """Trying every pair takes minutes, so `tests.benchmarks.cards` does that."""
    events = of_kind(lang, "event")
    keys = {event: stems(f"{join_terms(event.key_terms)} {other_words(event)}") for event in events}
    texts = {event: stems(f"{event.text} {other_words(event)}") for event in events}
    alike = [(one, other) for one, other in permutations(events, 2) if keys[one] & texts[other]]
    assert len(alike) > len(events)
    assert confused_events(alike, lang) == []


@pytest.mark.slow
@every_deck
def test_no_location_title_passes_for_another_or_even_raises_a_doubt(lang):
    confused = [
        (one.title, title)
        for one, other in permutations(of_kind(lang, "access", "location"), 2)
        for title in (other.title, *rewordings(other.title, other))
        if check(one.title, title, lang, also=one.also).verdict != "no"
    ]
    assert confused == []


@every_deck
def test_every_other_wording_is_accepted_in_place_of_the_cards_own(lang):
    judged = [
        (key, said, check(key, said, lang, also=card.also).verdict)
        for card in of_kind(lang, "access", "location", "event")
        for key in (card.title or join_terms(card.key_terms), *card.secondary_terms)
        for said in rewordings(key, card)
    ]
    assert len(judged) > 60
    assert [row for row in judged if row[2] != "yes"] == []


@every_deck
def test_the_key_terms_alone_earn_no_secondary_term(lang):
    free = [
        term
        for event in of_kind(lang, "event")
        for term in event.secondary_terms
        if check(term, " ".join(event.key_terms), lang, also=event.also).verdict != "no"
    ]
    assert free == []


@every_deck
def test_every_term_stands_once_in_its_text_so_that_it_can_be_marked(lang):
    unmarkable = [
        term
        for event in of_kind(lang, "event")
        for term in (*event.key_terms, *event.secondary_terms)
        if len(re.findall(rf"\b{re.escape(term)}\b", event.text)) != 1
        or event.text.casefold().count(term.casefold()) != 1
    ]
    assert unmarkable == []


@every_deck
def test_events_with_more_to_remember_have_more_hand_icons(lang):
    events = of_kind(lang, "event")
    assert {event.hands for event in events} == {0, 1, 2, 3}
    words = [mean(len(" ".join(e.key_terms).split()) for e in events if e.hands == n) for n in range(4)]
    assert all(fewer < more for fewer, more in pairwise(words))
    grey, black = (mean(e.hands for e in events if e.colour == colour) for colour in ("grey", "black"))
    assert grey < black


@every_deck
def test_most_grey_events_need_two_words_and_every_black_one_needs_more(lang):
    short = Counter(e.colour for e in of_kind(lang, "event") if len(" ".join(e.key_terms).split()) <= 2)
    assert short["grey"] >= 0.6 * 140
    assert short["black"] == 0


@pytest.mark.slow
def test_players_who_forget_one_thing_in_ten_resolve_most_grey_scenes_and_fewer_black_ones():
    games = [forgetful_night(starter_deck("en"), "en", "normal", 0.1, seed) for seed in range(20)]
    recalled = [(game.scene(r.time).event.colour, r.resolved) for game in games for r in game.regressions]
    grey, black = (mean(right for on, right in recalled if on == colour) for colour in ("grey", "black"))
    assert grey > 0.65 > black


@every_deck
def test_each_theme_takes_out_some_cards_and_without_them_all_a_deck_still_deals(lang):
    with files("db.decks.starter").joinpath(f"{lang}.csv").open(encoding="utf-8") as file:
        assert {theme for row in csv.DictReader(file) for theme in split_terms(row["themes"])} == set(THEMES)
    assert all(len(starter_deck(lang, [theme])) < len(starter_deck(lang)) for theme in THEMES)
    assert lacking(starter_deck(lang, THEMES), "normal") == ()


def test_leaving_out_children_keeps_the_gore():
    kept = {card.key_terms[:1] for card in starter_deck("en", ["children"])}
    assert ("Twin girls",) not in kept
    assert ("tall surgeon",) in kept


@every_deck
def test_every_location_has_a_phrase_and_says_who_narrates_next(lang):
    places = of_kind(lang, "access", "location")
    assert all(card.text for card in places)
    assert {card.who for card in places} == {"left", "right", "chosen", "self"}
    assert sum(card.who == "self" for card in places) <= 3


@every_deck
def test_thorns_usually_kill_and_strike_whom_their_text_says(lang):
    thorns = of_kind(lang, "thorn")
    assert [
        t.title for t in thorns if not t.text.endswith(FATES[t.effect or t.who][LANGUAGES.index(lang)])
    ] == []
    assert sum(thorn.who != "nobody" for thorn in thorns) == 20


@every_deck
def test_the_names_that_the_rules_need_are_there(lang):
    assert [card.title for card in of_kind(lang, "access")] == ACCESS[lang]
    assert {NIEVES, HECTOR} < {card.title for card in of_kind(lang, "character")}


@every_deck
def test_every_character_has_its_own_ability_and_sharing_rule(lang):
    characters = of_kind(lang, "character")
    assert len({card.text for card in characters if card.text}) == 6
    assert len({card.sharing for card in characters if card.sharing}) == 6


def test_there_is_no_starter_deck_in_another_language():
    with pytest.raises(VeladaError, match="unknown_language"):
        starter_deck("de")
