from contextlib import suppress
from random import Random

import pandas as pd
import pytest

from db.decks import edits
from db.decks.spirit import themes
from db.decks.starter import starter_deck
from db.games import doctor
from tests.db.evenings import AWKWARD, eventful
from tests.db.seances import own_cards
from tests.reading import found_in
from velada import Archive, Espinas, Spirit, VeladaError

PLAYERS = ["Ana", "Bruno", "Chloé"]


def explored(**options):
    game = Espinas(PLAYERS, mode="easy", seed=0, **options)
    while game.stage == "exploration":
        game.tell(game.turn or "Ana", location="Attic", key_terms="metal punch", hands=1)
    return game


def seance(archive, journey, right=True, **options):
    """Dealt, with every Requirement met."""
    game = Spirit(PLAYERS, spirit="Ana", archive=archive, journey=journey, seed=1, **options)
    title = game.peek("Ana")["ghost"]["title"]
    while options := game.actions():
        if options[0].name == "choose_ghost":
            place = [ghost.title for ghost in game._state.cards.six].index(title)
            game.do("choose_ghost", place=place if right else (place + 1) % 6)
        else:
            game.do(options[0], **({"jotting": "salt"} if options[0].name == "decide" else {}))
    return game


def test_a_dealt_game_is_played_from_what_each_player_may_peek_at_and_its_board_spoils_nothing():
    game, told = Espinas(PLAYERS, mode="easy", deck="starter-fr", seed=4), []
    while game.stage == "exploration":
        told.append((game.turn or "Ana", game.peek(game.turn or "Ana")))
        game.tell(told[-1][0])
    narrator, cards = told[0]
    game.draw("01:00")
    game.recall(narrator)
    assert found_in(game._repr_html_(), [text for _, c in told for text in (c["phrase"], c["event"])]) == []
    with pytest.raises(VeladaError):
        game.peek(game.turn)
    assert game.peek(PLAYERS[(PLAYERS.index(game.turn) + 1) % 3]) == cards
    game.do("verify", location=True, event=True, secondary=0)
    assert sum(game.truces.values()) == cards["hands"]


def test_a_seed_deals_the_same_game_and_a_groups_own_deck_is_found_by_name(store):
    edits.create(store, "House", "es", starter_deck("es"))
    games = [Espinas(PLAYERS, deck="House", seed=2, archive=Archive()) for _ in range(2)]
    assert games[0].peek(games[0].turn) == games[1].peek(games[1].turn)
    with pytest.raises(VeladaError, match="starter-en, starter-es"):
        Espinas(PLAYERS, deck="House")


def test_votes_abilities_adjustments_and_corrections_are_done_by_name():
    game = explored()
    game.draw("01:00")
    game.recall("Ana", location="Attic")
    assert {each.details["ayes"] for each in game.actions() if each.name == "vote"} == {0, 1, 2, 3}
    game.do("vote", detail="event", ayes=2)
    game.do("correct_scene", time="01:00", hands=3)
    game.do("ability", seat="chloé")
    game.do("adjust_truces", seat="Chloé", change=1, reason="Her ability")
    assert game.truces == {"Ana": 0, "Bruno": 3, "Chloé": 1}
    with pytest.raises(VeladaError, match="Say which, with: seat"):
        game.do("kill")
    with pytest.raises(VeladaError, match="Nieves is alive"):
        game.do("revive", seat="Ana")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_listed_aside_can_be_done_with_no_field(seed):
    rng, done = Random(seed), set()
    for game in (
        explored(deck="starter-en"),
        Spirit(PLAYERS, spirit="Ana"),
        Spirit(PLAYERS, spirit="Ana", deck="spirit-en"),
    ):
        while True:
            for aside in {aside.name: aside for aside in game.asides() if aside.name not in done}.values():
                game.do(aside)
                game.undo()
                done.add(aside.name)
            if game.result:
                break
            game.do(rng.choice(game.actions()))
    assert {"leave", "correct_scene", "polish_story", "medium_leaves", "correct_revelation"} <= done


def test_the_last_death_stops_at_lost_so_that_it_can_be_undone_before_the_story_turns_face_up():
    archive = Archive()
    game = explored(archive=archive)
    game.draw()
    game.take_thorn()
    game.strike(PLAYERS)
    assert (game.stage, game.result, len(archive.plays())) == ("lost", None, 0)
    game.undo()
    game.strike(["Ana"])
    game.do("adjust_truces", seat="Bruno", change=1)
    game.draw()
    game.take_thorn()
    game.do("strike", victims=["Bruno", "Chloé"], note="The roof fell.")
    game.accept_death("Chloé")
    game.accept_death("Bruno")
    assert (game.stage, game.result, len(archive.plays())) == ("lost", None, 0)
    game.finish()
    assert archive.plays()["result"].tolist() == ["lost"]


def test_what_velada_has_counted_is_changed_by_a_recount_and_not_by_verify():
    game = explored()
    game.draw()
    game.recall("Ana")
    game.verify(location=True)
    game.verify(event=True)
    with pytest.raises(VeladaError, match="cannot be done at this point"):
        game.verify(truces=3)
    assert sum(game.truces.values()) == 1
    game.do("recount", truces=3)
    assert sum(game.truces.values()) == 3


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("name_time", {"time": "01:00"}),
        ("verify", {}),
        ("strike", {"victims": ["Ana"]}),
        ("cancel_death", {"victim": "Ana", "payer": "Ana"}),
    ],
)
def test_a_move_that_goes_straight_to_its_rule_refuses_a_misspelt_field(name, fields):
    with pytest.raises(VeladaError, match="takes no “colour”"):
        explored().do(name, **fields, colour="black")


def test_a_dealt_thorn_that_asks_for_a_choice_never_strikes_nobody():
    refusals = set()
    for seed in range(12):
        game = Espinas(PLAYERS, mode="easy", deck="starter-en", seed=seed)
        while game.stage != "thorn":
            game.do("take_thorn" if game.stage == "statement" else game.actions()[0])
        with suppress(VeladaError):
            game.strike()
        refusals.add((game._state.regression.thorn.card.who == "chosen", game.stage == "thorn"))
    assert refusals == {(True, True), (False, False)}


def test_journeys_of_both_kinds_are_played_charted_and_told(store):
    archive = Archive()
    archive.begin_journey("Box")
    game = Spirit(PLAYERS, spirit="Ana", archive=archive, journey="Box")
    game.reveal(right_card=True, level=1, listening=3)
    game.do("record_level", chapter="The door opened.", ghosts=2)
    archive.finish_journey("Box")
    archive.begin_journey("Lake", built_in=True)
    seance(archive, "Lake").do("draw_level")
    assert seance(archive, "Lake", right=False).result == "lost"
    found = archive.journeys().set_index("journey")
    columns = ["built_in", "finished", "games", "level", "pile", "bonus", "beyond", "limbo"]
    assert found.loc["Box", columns].tolist() == [False, True, 1, 1, 33, 0, 1, 0]
    assert found.loc["Lake", columns].tolist() == [True, False, 2, 1, 56, 1, 1, 0]
    assert archive.exchanges()["answer"].tolist()[-6:] == ["salt"] * 6
    assert archive.figure("journey_path").data != archive.figure("journey_path", journey="Box").data
    assert "The door opened." in archive.story("Box")
    assert doctor.examine(store) == (3, [])


def test_the_new_frames_say_which_detail_failed_and_keep_their_types_when_empty(store):
    archive = Archive()
    readers = (archive.statements, archive.characters, archive.exchanges, archive.journeys)
    empty = [read() for read in readers]
    night = eventful().save(store)
    assert all(read().dtypes.equals(before.dtypes) for read, before in zip(readers, empty, strict=True))
    last = archive.statements().query("time == '03:15'")
    assert last[["id", "attempt", "location_right", "event_right"]].to_numpy().tolist() == [
        [night, 1, True, False],
        [night, 2, True, True],
    ]
    assert archive.characters().query("died")["player"].tolist() == ["Iñaki"]
    with store.write() as session:
        session.connection().exec_driver_sql(
            "UPDATE step SET at = '2026-03-14T20:18:00+00:00' WHERE number = 1"
        )
    assert archive.plays()["duration"].tolist() == [pd.Timedelta(minutes=42)]


def test_players_text_stays_text_in_a_board_and_a_story(store):
    archive, name = Archive(), "<img src=x> $a$"
    game = Espinas([name, "B", "C"], archive=archive)
    game.tell(name, note=AWKWARD)
    game.abandon()
    story = archive.story(game.id)
    for html in (game._repr_html_(), Spirit([name, "B", "C"], spirit="B")._repr_html_(), story._repr_html_()):
        assert "&lt;img src=x&gt;" in html and "<img src=x" not in html and "<b>b" not in html
    assert isinstance(story, str) and story.startswith("#")


def noted(note, **fields):
    game = Espinas(PLAYERS, mode="easy")
    while game.stage == "exploration":
        game.do("tell_scene", narrator="Ana", note=note, **fields)
    game.draw("01:00")
    return game


def test_a_note_judges_a_statement_that_is_given_apart_or_in_one_line():
    game = noted("At the window, a burnt doll")
    right = {"location": True, "protagonist": True, "event": True}
    assert game.recall("Ana", location="the window", event="a burnt doll") == right
    game.undo()
    assert game.recall("Nieves, at the window, a burnt doll") == right
    game.undo()
    assert game.recall("Bruno, at the window, a burnt doll") == right | {"protagonist": False}
    game.undo()
    game.do("make_statement", protagonist="Ana", line="at the window, a burnt doll")
    assert game.stage == "reward"


@pytest.mark.parametrize("statement", ["at the window, a burnt doll", "Maya", ""])
def test_a_line_that_names_nobody_is_refused_and_changes_nothing(statement):
    game = noted("At the window, a burnt doll")
    with pytest.raises(VeladaError):
        game.recall(statement)
    assert game.stage == "statement"


def test_the_words_flipped_in_a_note_change_its_key():
    game = noted("At the window, a burnt doll", flipped=["burnt"])
    assert game.recall("Ana", location="window", event="a doll")["event"] is True
    game.undo()
    game.do("correct_scene", time="01:00", flipped=[])
    assert game.recall("Ana", location="window", event="a doll")["event"] is not True


def test_spirit_is_dealt_from_the_groups_own_deck_or_with_six_ghosts_that_are_alike(store):
    edits.create(store, "Family", "es", own_cards())
    archive = Archive()
    game = seance(archive, None, deck="Family")
    assert (game.result, game._state.lang, game._state.cards.ghost.title[:4]) == ("won", "es", "Aunt")
    assert "A &lt;drawer&gt; with" in archive.story(game.id)._repr_html_()
    six = seance(None, None, deck="spirit-en", harder=True)._state.cards.six
    assert len({themes()[ghost.id] for ghost in six}) == 1
    for options in ({"deck": "Family"}, {}):
        with pytest.raises(VeladaError, match="harder deal"):
            Spirit(PLAYERS, spirit="Ana", archive=archive, harder=True, **options)
