"""A game with the box in which only notes and one-line statements are typed."""

from dataclasses import replace
from random import Random

import pytest

from db.decks.starter import starter_deck
from db.games.espinas import ESPINAS
from engine.actions import TABLE, allowed
from engine.espinas import checker
from engine.espinas.actions import actions
from engine.espinas.afterword import write_up
from engine.espinas.ballots import call_vote
from engine.espinas.cards import Card
from engine.espinas.corrections import correct_scene
from engine.espinas.ending import abandon, finish
from engine.espinas.exploration import tell_scene
from engine.espinas.notes import matching_cards, words_of
from engine.espinas.playout import random_move
from engine.espinas.regression import make_statement, name_time, verify
from engine.espinas.replay import after, replay
from engine.espinas.reveals import Reveal
from engine.espinas.view import view
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, PUNCH, ROOM, Night, opening, refused
from tests.engine.espinas.test_random_nights import offers, unexplained
from tests.engine.words.notes.cases import cases

NOTE = "Window, Nieves finds burnt doll on a wire"
RIGHT = "Nieves, at the window, a burnt doll on a wire"
FIRST = "01:00"


def told(note=NOTE, **typed):
    """Bruno is about to recall the first Scene."""
    night = Night(mode="easy").do(tell_scene, ANA, note=note, **typed)
    while night.game.stage == "exploration":
        night.do(tell_scene, ANA)
    return night.do(name_time, FIRST)


def key(night):
    return view(night.game, TABLE, Reveal("key")).secret


def matched(pieces):
    return [text for text, is_match in pieces if is_match]


def test_a_whole_game_of_notes_and_lines_scores_as_the_rulebook_says():
    night = Night()
    rooms = ["attic", "chapel", "kitchen", "crypt", "library", "morgue", "garden", "laundry", "roof", "lift"]
    things = ["wig", "goat", "spoon", "rosary", "teapot", "glove", "violin", "crutch", "fox", "balloon"]
    for room, thing in zip(rooms, things, strict=True):
        night.do(tell_scene, ANA, note=f"{room}, Nieves finds a wet {thing}")
    for time, room, thing in zip(night.game.times, rooms, things, strict=True):
        night.do(name_time, time).do(make_statement, line=f"a wet {thing} in the {room}, Ana")
        night.do(verify, truces=1)
    assert (night.do(finish).game.score.total, sum(night.truces)) == (100, 10)


def test_velada_cannot_know_what_a_noted_scene_pays_so_the_verifier_is_asked_once():
    night = told().do(make_statement, line=RIGHT)
    [question] = actions(night.game, TABLE, "verify")
    assert (night.game.stage, question.given, list(question.choices)) == ("reward", {}, ["truces"])
    assert night.do(verify, truces=2).truces[BRUNO] == 2


@pytest.mark.parametrize(("complete", "stage"), [(False, "reward"), (True, "draw")])
def test_hand_icons_without_secondary_terms_leave_their_question_unless_the_card_is_complete(complete, stage):
    night = told(location=ROOM, event=replace(PUNCH, secondary_terms=()), complete=complete)
    assert night.do(make_statement, line="Nieves, room 905, metal punch").game.stage == stage
    assert (night if complete else night.do(verify, secondary=1)).truces[BRUNO] == (2 if complete else 3)


def test_a_line_is_paid_for_the_secondary_terms_of_a_typed_card():
    night = told(location=ROOM, event=PUNCH).do(make_statement, line="a rusted metal punch, Room 905, Ana")
    assert night.truces[BRUNO] == 3


def test_a_typed_card_is_the_key_and_the_note_gives_the_other_detail():
    assert told(location=ROOM).do(make_statement, line=RIGHT).answers == [False, True, True]
    assert told(event=PUNCH).do(make_statement, line=RIGHT).answers == [True, True, False]


def test_a_word_that_the_narrator_tapped_away_need_not_be_said():
    wire = next(word.id for word in words_of(Night().game, NOTE) if word.text == "wire")
    night = told(flipped=[wire, "gone"])
    assert night.game.scenes[0].flipped == (wire,)
    assert night.do(make_statement, line="Nieves, window, a burnt doll").answers == [True] * 3


def test_correcting_a_note_judges_again_only_the_detail_whose_words_changed():
    night = told().do(make_statement, line="Nieves, the chapel, a burnt doll")
    assert (night.answers, night.view.current.doubt) == ([False, True, None], ("event",))
    assert night.do(correct_scene, FIRST, flipped=["wire"]).answers == [False, True, True]
    facts = correct_scene(night.game, FIRST, note=NOTE.replace("Window", "Chapel"))
    was, now = (game.regression.attempts[-1].verdicts for game in (night.game, after(night.game, facts)))
    assert {verdict.detail for verdict in now if not any(verdict is old for old in was)} == {"location"}
    assert after(night.game, facts).stage == "reward"


def test_a_line_with_no_clear_protagonist_is_refused_until_the_table_names_one():
    with refused("no_protagonist"):
        make_statement(told().game, line="window, a burnt doll on a wire")
    with refused("line_or_details"):
        make_statement(told().game, line=RIGHT, location="window")
    assert told().do(make_statement, CHLOE, line=RIGHT).answers == [True, False, True]


def test_the_verifier_sees_what_matched_and_no_name_that_was_not_recalled():
    secret = key(told().do(make_statement, line="Chloé, windows, a burned puppet"))
    assert secret.note == "".join(piece.text for piece in secret.marked_note) == NOTE.replace("Nieves", "…")
    assert matched(secret.marked_note) == ["Window", "burnt"]
    assert matched(secret.marked_statement) == ["windows", "burned"]
    assert key(told().do(make_statement, line="Ana, windows, a doll")).note == NOTE


def test_the_verifier_is_not_shown_a_note_that_is_no_key():
    assert key(told(location=ROOM, event=PUNCH).do(make_statement, line=RIGHT)).note == ""


def test_a_voter_sees_only_what_the_note_says_of_the_detail_in_doubt():
    night = told().do(make_statement, line="Nieves, attic, a doll").do(call_vote, "event")
    secret = view(night.game, CHLOE).secret
    assert (secret.terms, secret.note) == (("burnt doll on a wire",), "")


def test_a_note_teaches_the_checker_nothing_and_rewording_it_afterwards_changes_no_verdict():
    night = told().do(make_statement, line="Nieves, window, a doll").do(verify, event=True, truces=0)
    judged = night.do(abandon).game.regressions
    assert night.do(write_up, ANA, notes={FIRST: "Attic, a wig"}).game.regressions == judged
    assert checker.lessons(night.game) == []


@pytest.mark.parametrize(
    ("note", "title", "terms"),
    [
        ("sun terrace, Nieves finds a red baloon with a key", "Sun Terrace", ("balloon", "key")),
        ("Kitchen, a balloon", "Kitchen", None),
        ("Kitchen, a photo of the chapel", "Kitchen", None),
        ("Bruno screams", None, None),
    ],
)
def test_a_note_that_holds_a_cards_whole_key_matches_that_card(note, title, terms):
    location, event = matching_cards(note, "en", starter_deck("en"))
    assert (location and location.title, event and event.key_terms) == (title, terms)


def test_the_fuller_of_two_cards_is_matched_and_neither_of_two_equals():
    deck = [Card("location", title=title) for title in ("Tower", "Bell Tower")]
    deck += [Card("event", key_terms=(term,)) for term in ("bats", "rope")]
    assert matching_cards("bell tower: bats on a rope", "en", deck) == (deck[1], None)


def noted_game(seed):
    """Each state of a random game before its end, and all its facts."""
    rng, facts, states = Random(seed), opening(mode="easy"), []
    english = [case for case in cases("tuning") if case.lang == "en"]
    game = replay(facts)
    while move := random_move(game, rng):
        states.append(game)
        if game.stage == "exploration":
            move = rng.choice(allowed(actions(game, TABLE, "tell_scene"))).move(
                rng, note=rng.choice(english).note
            )
        elif game.stage == "statement":
            scene = game.scene(game.regression.time)
            case = rng.choice([case for case in english if case.note == scene.note])
            line = f"{case.location}, {case.event}"
            move = rng.choice(actions(game, TABLE, "make_statement")).move(rng, line=line)
        facts = [*facts, *(new := move(game))]
        game = after(game, new)
    return states, facts


@pytest.mark.parametrize("seed", range(4))
def test_nobody_but_the_verifier_learns_anything_of_a_face_down_note(seed):
    for game in noted_game(seed)[0]:
        last = game.regressions[-1] if game.regressions else None
        scenes = tuple(
            scene
            if last and last.time == time and last.resolved
            else replace(scene, note="Well", flipped=("x",))
            for time, scene in zip(game.times, game.scenes, strict=False)
        )
        regressions = tuple(replace(r, attempts=unexplained(r.attempts)) for r in game.regressions)
        changed = replace(game, scenes=scenes, regressions=regressions)
        for viewer in (TABLE, *game.present):
            if viewer is TABLE or viewer != view(game).in_private or game.stage == "exploration":
                assert view(changed, viewer) == view(game, viewer)
        assert offers(changed, TABLE) == offers(game, TABLE)


def test_a_stored_game_of_notes_is_replayed_without_the_checker(monkeypatch):
    states, facts = noted_game(0)
    assert any(attempt.statement.line for r in states[-1].regressions for attempt in r.attempts)
    monkeypatch.setattr("engine.words.language._loaded", None)
    assert replay(ESPINAS.decode(ESPINAS.encode(facts))) == after(replay(facts[:1]), facts[1:])
