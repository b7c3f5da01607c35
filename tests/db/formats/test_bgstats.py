import json
from datetime import date
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from db.formats import bgstats
from db.formats.answers import Answers
from db.formats.record import Play
from engine.errors import VeladaError

SAMPLE = (Path(__file__).parents[2] / "samples" / "bgstats.json").read_text(encoding="utf-8")
TRIO = ("Ana", "Bruno", "Chloé")


@pytest.fixture
def export():
    return json.loads(SAMPLE)


def read(export):
    return bgstats.read(json.dumps(export), Answers())


def set_scores(export, *scores):
    for seat, score in zip(export["plays"][0]["playerScores"], scores, strict=True):
        seat["score"] = score


def test_the_sample_gives_our_games_and_says_why_the_others_are_skipped():
    reading = bgstats.read(SAMPLE, Answers())
    assert [
        (str(f.play.date), f.play.game, f.play.players, f.play.result, f.play.score) for f in reading.found
    ] == [
        ("2025-10-31", "espinas", TRIO, "won", 55),
        ("2025-11-08", "espinas", TRIO, "lost", None),
        ("2025-11-22", "spirit", TRIO, "won", None),
    ]
    assert [(s.place, s.reason) for s in reading.skipped] == [("3", "other_game"), ("5", "ignored")]


def test_plays_are_the_same_in_any_order_and_with_uuids_in_either_case(export):
    export["plays"].reverse()
    for play in export["plays"]:
        play["uuid"] = play["uuid"].swapcase()
    assert [f.play for f in read(export).found] == [f.play for f in bgstats.read(SAMPLE, Answers()).found]


def test_espinas_is_known_by_the_games_bgg_id_and_not_by_a_plays(export):
    export["games"][0]["name"] = "Thorns, our copy"
    export["plays"][2]["bggId"] = 237415
    assert [f.play.game for f in read(export).found] == ["espinas", "espinas", "spirit"]


@pytest.mark.parametrize(
    ("typed", "score"), [("-5", -5), ("7*10 - 3x5", 55), ("10+10-5", 15), (55.0, 55), ("", None)]
)
def test_a_score_may_be_a_sum_and_need_only_be_given_once(export, typed, score):
    set_scores(export, None, typed, "")
    assert read(export).found[0].play.score == score


def test_players_sit_in_seat_order_and_anonymous_ones_are_told_apart(export):
    export["players"][1] |= {"name": "Anonymous", "isAnonymous": True}
    for seat, player, order in zip(export["plays"][0]["playerScores"], (1, 2, 2), (3, 1, 2), strict=True):
        seat |= {"playerRefId": player, "seatOrder": order}
    assert read(export).found[0].play.players == ("Anonymous", "Anonymous 2", "Ana")


def test_a_play_logged_without_its_table_is_skipped_and_reported(export):
    del export["plays"][0]["playerScores"][1:]
    assert read(export).skipped[0].reason == "players"


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (SAMPLE[:900], "json_broken"),
        ('{"cells": []}', "bgstats_foreign"),
        ("[" * 100_000, "bgstats_foreign"),
    ],
    ids=["cut off", "foreign", "endless"],
)
def test_a_wrong_or_cut_off_file_gets_a_message(data, key):
    with pytest.raises(VeladaError, match=key):
        bgstats.read(data, Answers())


def test_the_link_carries_the_whole_play_whatever_its_text():
    play = Play(
        "abc", date(2026, 3, 14), "espinas", ("A&B", "C#", "Chloé"), "won", "easy", -5, notes="100% +1?"
    )
    url = urlsplit(bgstats.link(play))
    assert url[:3] == ("https", "app.bgstatsapp.com", "/createPlay.html")
    sent = json.loads(parse_qs(url.query)["data"][0])
    assert (sent["sourcePlayId"], sent["comments"], sent["game"]["bggId"]) == ("abc", play.notes, 237415)
    assert [(p["name"], p["score"], p["winner"], p["startPlayer"]) for p in sent["players"]] == [
        (name, -5, True, False) for name in play.players
    ]
    assert sent["playDate"] == "2026-03-14 12:00:00"
