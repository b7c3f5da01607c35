from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from db.formats import plays_sheet, sheets, sources
from db.formats.answers import Answers
from db.formats.record import Play
from engine.errors import VeladaError

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = (SAMPLES / "plays.csv").read_text(encoding="utf-8")
TRIO = ("Ana", "Bruno", "Chloé")


def read(text, **options):
    data = text.encode() if isinstance(text, str) else text
    answers = Answers({(kind, ""): answer for kind, answer in options.items()})
    return [found.play for found in sources.read(data, answers).found]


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


@pytest.mark.parametrize("write", [plays_sheet.to_csv, plays_sheet.to_xlsx])
def test_an_export_keeps_starter_games_apart(write):
    plays = [replace(read(SAMPLE)[0], starter=True), read(SAMPLE)[1]]
    assert read(write(plays)) == plays


@pytest.mark.parametrize(("lang", "delimiter"), [("en", ","), ("es", ";"), ("fr", ";")])
def test_the_pages_csv_has_the_mark_and_the_separator_that_the_readers_excel_expects(lang, delimiter):
    data = sheets.for_excel(plays_sheet.to_csv(read(SAMPLE)), lang)
    assert data.startswith(f"\ufeffid{delimiter}date{delimiter}".encode())
    assert read(data) == read(SAMPLE)


def test_another_game_is_skipped_by_name():
    reading = sources.read(SAMPLE.replace("Spirit", "Spirit Island").encode())
    assert len(reading.found) == 4
    assert [(s.place, s.reason, s.what) for s in reading.skipped] == [("6", "other_game", "Spirit Island")]


def test_a_sheet_that_names_no_game_is_asked_about():
    text = "date,players,result\n2026-03-14,A; B; C,won"
    with pytest.raises(VeladaError, match="plays_which_game"):
        read(text)
    assert read(text, game="spirit")[0].game == "spirit"


def days(*written, **options):
    rows = "".join(f"\n{day},Spirit,A; B; C,won" for day in written)
    return [str(play.date) for play in read(f"date,game,players,result{rows}", **options)]


def test_a_column_of_dates_has_one_order_which_any_row_settles():
    assert days("01/02/2025", "2025-06-07", "31/10/2025") == ["2025-02-01", "2025-06-07", "2025-10-31"]
    assert days("01/02/2025", "10/31/2025") == ["2025-01-02", "2025-10-31"]


def test_dates_are_asked_about_when_no_row_settles_them_or_two_disagree():
    with pytest.raises(VeladaError, match=r"row=3.*date_two_ways"):
        days("03/03/2025", "01/02/2025", "2025-10-31")
    mixed = ("01/02/2025", "30/10/2025", "10/31/2025")
    with pytest.raises(VeladaError, match=r"row=2.*date_two_ways"):
        days(*mixed)
    assert days(*mixed, dates="mdy") == ["2025-01-02", "2025-10-30", "2025-10-31"]


@pytest.mark.parametrize("name", ["plays.ods", "plays.xls"])
def test_other_workbooks_read_like_the_csv(name):
    assert read((SAMPLES / name).read_bytes()) == read(SAMPLE)


@pytest.mark.parametrize(("name", "skipped"), [("merged-date.xlsx", ()), ("second-sheet.xlsx", ("Next",))])
def test_a_merged_date_covers_its_rows_and_a_sheet_of_something_else_is_reported(name, skipped):
    reading = sources.read((SAMPLES / name).read_bytes())
    assert ([found.play.date for found in reading.found], reading.notes.sheets) == (
        [date(2025, 2, 1)] * 2,
        skipped,
    )


def test_looser_headers_count_for_want_of_better_ones_and_every_ignored_column_is_named():
    text = "Date,Game,Team,Result,Total score,Remark,Host,\n2025-10-31,Espinas,A; B; C,won,55,Great,Ana,x"
    reading = sources.read(text.encode())
    assert [(f.play.players, f.play.score, f.play.notes) for f in reading.found] == [
        (("A", "B", "C"), 55, "Great")
    ]
    assert reading.notes.columns == ("Host", "(H)")
    assert sources.read(text.replace("Host", "Comments").encode()).notes.columns == ("Remark", "(H)")
    with pytest.raises(VeladaError, match=r"sheet_columns.*columns=players"):
        read(text.replace("Team", "Crew"))


def test_nan_is_a_player_unless_a_script_wrote_it():
    text = "date,game,P1,P2,P3,P4,P5,P6,result\n2025-10-31,Spirit,Ana,Nan,Na,NaN,nan,-,won"
    assert read(text)[0].players == ("Ana", "Nan", "Na")


@pytest.mark.parametrize("last", ["Chloé and Iñaki", "Chloé; y Iñaki", "Chloé & Iñaki", "Chloé et Iñaki;"])
def test_the_last_name_may_come_after_a_word(last):
    assert one(players=f"Ana; Bruno; {last}").players == (*TRIO, "Iñaki")


def test_a_name_cannot_reverse_the_text_around_it():
    assert one(players="A\u202ena; \u2067Bruno; Chloé").players == TRIO


def test_rows_numbered_in_advance_are_empty():
    assert len(read("ID,date,game,players,result\n1,2025-10-31,Spirit,A; B; C,won\n2,,,,\n3,,,,")) == 1


@pytest.mark.parametrize(
    ("cells", "key"),
    [
        ({"score": 105}, "play_score_impossible"),
        ({"score": 52}, "play_score_impossible"),
        ({"score": -65}, "play_score_impossible"),
        ({"score": 75, "mode": "easy"}, "play_score_impossible"),
        ({"score": 90, "resolved": 8}, "play_score_impossible"),
        ({"score": 60, "resolved": 7, "thorns": 3, "dead": 0}, "play_score_disagrees"),
        ({"score": 22, "result": "lost"}, "play_score_without_win"),
        ({"resolved": 8, "thorns": 3}, "play_count"),
        ({"dead": 3}, "play_count"),
        ({"dead": 1, "result": "lost"}, "play_count"),
        ({"game": "Spirit", "bonus": 9}, "spirit_bonus_stacks"),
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
