from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from db.formats import plays_sheet
from db.formats.record import Play
from engine.errors import VeladaError

SAMPLE = (Path(__file__).parents[2] / "samples" / "plays.csv").read_text(encoding="utf-8")
TRIO = ("Ana", "Bruno", "Chloé")


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return [found.play for found in plays_sheet.read(data, **options).found]


def one(**cells):
    cells = {"date": "2026-03-14", "game": "Espinas", "players": "A; B; C", "result": "won"} | cells
    (play,) = read("\t".join(cells) + "\n" + "\t".join(map(str, cells.values())))
    return play


def test_the_sample_reads_as_written():
    assert [
        (str(p.date), p.game, p.mode, len(p.players), p.result, p.score, p.notes) for p in read(SAMPLE)
    ] == [
        ("2025-10-31", "espinas", "normal", 3, "won", 55, "First night"),
        ("2025-11-15", "espinas", "easy", 4, "won", 70, "Perfect, at last"),
        ("2025-12-20", "espinas", "normal", 3, "lost", None, "Nobody left the laundry"),
        ("2026-01-17", "espinas", "normal", 3, "won", -5, "One survivor"),
        ("2026-02-14", "spirit", "", 3, "won", None, "By candlelight"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Fecha;Juego;Modo;Jugadores;Resultado;Puntuación;Notas\n"
        "31/10/2025;ESPINAS;Normal;Ana, Bruno y Chloé;Victoria;55;First night",
        "Date;Jeu;Joueurs;Résultat;Points;Commentaire\n"
        "31 oct. 2025;Espinas;Ana, Bruno et Chloé;Gagné;55,0;First night",
        "When,Game,Player 1,Player 2,Player 3,Player 4,Score,Notes\n"
        "10/31/25,Espinas (2017),Ana,Bruno,Chloé,,55,First night",
        "date,game,players,won?,score,notes\n"
        "2025-10-31,espinas,Ana / Bruno & Chloé,TRUE,55,First night\nTotal,,,,55,",
    ],
)
def test_a_play_is_the_same_play_with_the_same_id_however_it_is_spelt(text):
    assert read(text) == read(SAMPLE)[:1]


def test_the_id_of_a_row_never_changes_between_releases():
    assert read(SAMPLE)[0].id == "row-780c8bc7d101a06d-1"


def test_two_equal_rows_are_two_plays_and_a_new_row_moves_no_id():
    header, first, second, *_ = SAMPLE.splitlines()
    twice = [play.id for play in read(f"{header}\n{first}\n{first}")]
    assert len(set(twice)) == 2
    assert [play.id for play in read(f"{header}\n{first}\n{second}\n{first}")][::2] == twice


def test_a_sheet_kept_newest_first_is_read_oldest_first():
    header, *lines = SAMPLE.splitlines()
    assert read("\n".join([header, *reversed(lines)])) == read(SAMPLE)


@pytest.mark.parametrize("write", [plays_sheet.to_csv, plays_sheet.to_xlsx])
def test_what_we_write_reads_back_equal(write):
    day = date(2026, 2, 1)
    plays = [
        Play(
            "a",
            day,
            "espinas",
            ("=A;B", '"Q"', "-c, d y e"),
            "won",
            "easy",
            -15,
            1,
            4,
            1,
            notes="=1+1\n@x;-y",
        ),
        Play("-b", day, "espinas", TRIO, "lost", "normal", None, 2, 3, 3),
        Play("c", day, "spirit", TRIO, "abandoned", journey="+One"),
        Play(
            "d", day, "spirit", TRIO, "lost", "", None, None, None, None, "J", 7, 2, 1, 6, 3, False, "stays"
        ),
    ]
    assert read(write(plays)) == plays


def test_a_workbook_keeps_starter_games_apart():
    play = replace(read(SAMPLE)[0], starter=True)
    assert read(plays_sheet.to_xlsx([play])) == [play]


def test_another_game_is_skipped_by_name():
    reading = plays_sheet.read(SAMPLE.replace("Spirit", "Spirit Island").encode())
    assert len(reading.found) == 4
    assert [(s.place, s.reason, s.what) for s in reading.skipped] == [("6", "other_game", "Spirit Island")]


def test_a_sheet_that_names_no_game_is_asked_about():
    text = "date,players,result\n2026-03-14,A; B; C,won"
    with pytest.raises(VeladaError, match="plays_which_game"):
        read(text)
    assert read(text, game="spirit")[0].game == "spirit"


def test_a_doubtful_date_is_asked_about_even_when_other_rows_suggest_an_order():
    text = SAMPLE.replace("2025-10-31", "31/10/2025").replace("2025-11-15", "01/11/2025")
    with pytest.raises(VeladaError, match=r"row=3.*date_two_ways"):
        read(text)
    assert read(text, order="dmy")[1].date == date(2025, 11, 1)


@pytest.mark.parametrize(
    ("cells", "key"),
    [
        ({"score": 105}, "play_score_impossible"),
        ({"score": 52}, "play_score_impossible"),
        ({"score": -65}, "play_score_impossible"),
        ({"score": 75, "mode": "easy"}, "play_score_impossible"),
        ({"score": 90, "resolved": 8}, "play_score_impossible"),
        ({"score": 60, "resolved": 7, "thorns": 3, "dead": 0}, "play_score_disagrees"),
        ({"score": 20, "result": "lost"}, "play_score_without_win"),
        ({"resolved": 8, "thorns": 3}, "play_count"),
        ({"dead": 3}, "play_count"),
        ({"players": "A; B"}, "player_count"),
        ({"players": "A; B; a"}, "same_name"),
        ({"game": "Spirit", "score": 10}, "play_other_games_column"),
        ({"game": "Spirit", "right_card": "no"}, "play_result_disagrees"),
        ({"game": "Spirit", "listening": 2, "level": 3}, "play_result_disagrees"),
        ({"game": "Spirit", "fulfilled": 6, "forgotten": 3, "listening": 6}, "play_listening_disagrees"),
        ({"game": "Spirit", "fate": "limbo"}, "play_fate_disagrees"),
    ],
)
def test_an_impossible_play_names_its_row(cells, key):
    with pytest.raises(VeladaError) as caught:
        one(**cells)
    assert (caught.value.values["row"], caught.value.values["cause"].key) == ("2", key)


@pytest.mark.parametrize("score", [100, 0, -60])
def test_the_best_and_the_worst_scores_are_possible(score):
    assert one(score=score).score == score


def test_what_follows_from_the_counts_is_filled_in():
    assert one(resolved=7, thorns=3, dead=1).score == 50
    assert one(game="Spirit", fulfilled=6, forgotten=3).listening == 3


def test_zero_in_a_lost_game_is_no_score():
    assert one(result="lost", score=0).score is None
