import shutil
from pathlib import Path

import pandas as pd
import pytest

from dashboard.api import Archive, Spirit
from db.archive import players
from db.sqlite import schema
from db.sqlite.folder import DATABASE
from engine.espinas import afterword
from engine.spirit import conscience, rules
from engine.spirit.facts import LogEntry, Piles
from tests.db import seances
from tests.db.evenings import Kept, eventful, play, result

FORMATS = Path(__file__).parents[2] / "formats"


def values(frame, *columns):
    rows = frame[list(columns)].itertuples(index=False)
    return [tuple(None if value is pd.NA else value for value in row) for row in rows]


def test_scenes_say_when_each_came_up_and_plays_have_their_names(store):
    play(store, eventful().save(store), afterword.tell_epilogue, text="", title="The fog")
    Kept().explore().resolve().save(store)  # unfinished
    result(store, kind="spirit", ghost="The miller")
    assert values(Archive().scenes(), "time", "recall_order", "thorn") == [
        ("01:00", 2, "The ceiling came down"), ("01:30", 3, None), ("02:00", 4, None), ("02:30", 5, None),
        ("02:45", 6, None), ("03:00", 7, None), ("03:15", 1, None),
    ]  # fmt: skip
    assert values(Archive().plays(), "title", "ghost") == [("The fog", None), (None, "The miller")]


def test_readings_join_what_each_medium_decided_and_wrote_once_the_game_has_ended(store):
    game = seances.begin(store)
    for seat, fulfilled in ((1, True), (2, False), (3, True)):
        seances.play(store, game, conscience.decide, seat=seat, fulfilled=fulfilled, jottings={0: "Moth"})
    seances.play(store, game, rules.end_exchange, piles=Piles(2, 1))
    seances.play(store, game, rules.medium_leaves, medium=3, played=2)
    seances.play(store, game, rules.end_exchange, piles=Piles(2, 0))
    empty = Archive().readings()
    assert empty.empty
    seances.play(store, game, rules.reveal_ghost, right_card=True, count=Piles(6, 2), level=3)
    seances.play(store, game, rules.log_seance, entries=[LogEntry(readings=("", "Mother", "Moth"))])
    players.rename(store, "Bruno", "Bo")
    found = Archive().readings()
    assert values(found, "exchange", "medium", "reading", "fulfilled") == [
        (1, "Bo", "Mother", True), (1, "Chloé", "Moth", False), (1, "Iñaki", None, True),
        (2, "Bo", None, None), (2, "Chloé", None, None), (2, "Iñaki", None, None),
        (3, "Bo", None, True), (3, "Chloé", None, True),
    ]  # fmt: skip
    assert found.dtypes.equals(empty.dtypes)


def test_a_dealt_seance_has_each_mediums_requirement(store):
    game = Spirit(["Ana", "Bruno", "Chloé"], spirit="Bruno", deck="spirit-en", seed=3, archive=Archive())
    while options := game.actions():
        game.do(options[0])
    dealt = [each.requirements[seat].requirement for each in game._state.past for seat in (0, 2)]
    assert list(Archive().readings().requirement) == dealt


@pytest.mark.slow
@pytest.mark.parametrize("version", schema.FORMATS)
def test_the_replayed_columns_agree_with_the_results_that_each_format_stored(data_folder, version):
    data_folder.mkdir()
    shutil.copy(FORMATS / f"{version}.db", data_folder / DATABASE)
    archive = Archive()
    scenes, readings = archive.scenes(), archive.readings()
    assert scenes[scenes.resolved.notna()].recall_order.notna().all()
    for _, order in scenes.dropna(subset="recall_order").groupby("id").recall_order:
        assert sorted(order) == list(range(1, len(order) + 1))
    assert not scenes[scenes.thorn.notna()].resolved.any()
    assert set(values(readings, "id", "exchange")) == set(values(archive.exchanges(), "id", "exchange"))
    assert readings.reading.notna().any()
