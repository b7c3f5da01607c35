"""BG Stats' and BoardGameGeek's exports: what they share, and what is BoardGameGeek's own."""

import json
from pathlib import Path

import pytest

from db.formats import logged, sources
from db.formats.answers import Answers
from engine.errors import VeladaError

XML = (Path(__file__).parents[2] / "samples" / "bgg.xml").read_text(encoding="utf-8")


def export(*scores, won=True, names=("Ana", "Bruno", "Chloé"), **play):
    seats = [
        {"playerRefId": at, "score": score, "winner": won} for at, score in enumerate(scores or ["55"] * 3)
    ]
    sound = {"uuid": "b", "gameRefId": 1, "playDate": "2025-03-01 21:00:00", "playerScores": seats}
    players = [{"id": at, "name": name} for at, name in enumerate(names)]
    plays = [sound | play, sound | {"uuid": "z", "playDate": "2025-03-08 21:00:00"}]
    return json.dumps({"games": [{"id": 1, "name": "Espinas"}], "players": players, "plays": plays}).encode()


def first(data, answers=None):
    return sources.read(data.encode() if isinstance(data, str) else data, answers).found[0]


@pytest.mark.parametrize(
    ("board", "mode"),
    [
        ("Easy", "easy"),
        ("Mansion／Modo fácil", "easy"),
        ("FACILE", "easy"),
        ("Normal", "normal"),
        ("Uneasy", ""),
    ],
)
def test_the_board_names_the_mode(board, mode):
    found = first(export(board=board))
    assert (found.play.mode, "mode_assumed" in found.remarks) == (mode or "normal", not mode)


@pytest.mark.parametrize(
    ("data", "score", "remark"),
    [
        (export("6", "6", "6", won=False), None, "loss_scored"),
        (export("0", "0", "0"), None, "zero_dropped"),
        (export("0", "55", "0"), 55, "mode_assumed"),
        (export("57", "57", "57"), None, "odd_score"),
        (export("55", "50", "55"), None, "odd_score"),
        (export("9**9**9", "", None), None, "odd_score"),
        (export("75", "75", "75", board="Easy"), None, "odd_score"),
        (export(comments="x" * 5000, names=("A" * 40, "A" * 41, "A" * 28 + " 2")), 55, "shortened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_odd_detail_is_left_out_and_said_and_the_play_is_kept(data, score, remark):
    assert (first(data).play.score, first(data).remarks[-1 if score is None else 0]) == (score, remark)


def test_a_flag_may_be_written_as_text():
    assert (first(export(won="false", ignored="0")).as_won.score, first(export(won="1")).play.score) == (
        55,
        55,
    )


def test_the_group_may_say_that_zero_is_a_score():
    assert first(export("0", "0", "0"), Answers({("zeros", ""): "yes"})).play.score == 0


@pytest.mark.parametrize(
    ("odd", "key"),
    [
        ({"playDate": "1970-01-01 00:00:00"}, "date_out_of_range"),
        ({"playDate": None}, "date_unreadable"),
        ({"gameRefId": 99}, "export_field"),
        ({"playerScores": [{"playerRefId": 99}] * 3}, "export_field"),
        ({"ignored": "perhaps"}, "export_field"),
    ],
)
def test_one_unreadable_play_never_blocks_an_export(odd, key):
    reading = sources.read(export(**odd))
    assert [found.play.id for found in reading.found] == ["bgstats-z"]
    assert [(each.place, each.cause.key) for each in reading.skipped] == [("1", key)]


@pytest.mark.parametrize(
    "data",
    [
        XML.encode(),
        XML.encode("utf-8-sig"),
        XML.replace("utf-8", "utf-16").encode("utf-16"),
        ("\n" + XML.partition("\n")[2].replace("é", "&#233;")).encode(),
        XML.replace('name="Espinas"', 'name="Thorns"')
        .replace('name="Ana"', 'name="" username="Ana"')
        .encode(),
    ],
    ids=range(5),
)
def test_boardgamegeeks_xml_is_read(data):
    play = first(data).play
    assert (play.id, str(play.date), play.game, play.players, play.result, play.score) == (
        *("bgg-1", "2025-04-04", "espinas", ("Ana", "Bruno", "Chloé"), "won", 60),
    )


def test_boardgamegeeks_quantity_unfinished_plays_comments_and_other_pages():
    twice = XML.replace('quantity="1"', 'quantity="2"').replace('total="1"', 'total="101"')
    reading = sources.read(twice.replace("</players>", "</players><comments>A &amp; B</comments>").encode())
    assert [(found.play.id, found.play.notes) for found in reading.found] == [
        ("bgg-1", "A & B"),
        ("bgg-1-2", "A & B"),
    ]
    assert reading.notes.unseen == 100
    assert first(XML.replace('incomplete="0"', 'incomplete="1"')).play.result == "abandoned"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (XML[:200], "bgg_damaged"),
        ("Unauthorized. See https://boardgamegeek.com/using_the_xml_api", "bgg_unauthorized"),
        ("<!DOCTYPE html><html><body><pre>Unauthorized</pre><br></body></html>", "bgg_unauthorized"),
        ("<html><body>Log in<br></body></html>", "bgg_foreign"),
        ('["Espinas", ', "json_broken"),
        ('// Ours\n{\n"games": [], "plays": []}', "json_broken"),
        ("<errors><error>Invalid user</error></errors>", "bgg_foreign"),
        ('<!DOCTYPE plays [<!ENTITY a "aaaa">]><plays>&a;</plays>', "bgg_foreign"),
    ],
    ids=range(8),
)
def test_other_xml_gets_a_message(text, key):
    with pytest.raises(VeladaError, match=key):
        sources.read(text.encode())


def test_too_many_plays_are_refused(monkeypatch):
    monkeypatch.setattr(logged, "MAX_PLAYS", 1)
    for data in (export(), XML.replace('quantity="1"', 'quantity="2"').encode()):
        with pytest.raises(VeladaError, match="export_too_long"):
            sources.read(data)
