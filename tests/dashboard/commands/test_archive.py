from pathlib import Path

import pytest

from db.games import spirit

SAMPLES = Path(__file__).parents[2] / "samples"
SHEET = (SAMPLES / "plays.csv").read_text(encoding="utf-8")
HEADER = (
    "id,date,game,mode,players,result,score,resolved,thorns,dead,"
    "journey,fulfilled,forgotten,bonus,listening,level,right_card,fate,notes,starter\n"
)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "plays.csv").write_text(text, encoding="utf-8")
        return tmp_path / "plays.csv"

    return write


def test_plays_prints_only_ended_games_oldest_first(velada, store):
    spirit.start(store, ["A", "B", "C"], 0)
    assert velada("plays") == (0, HEADER, "")
    for name in ("plays.csv", "bgstats.json"):
        velada("import", SAMPLES / name)
    lines = velada("plays")[1].splitlines()[1:]
    assert [line.split(",")[1][5:] for line in lines] == [
        "10-31",
        "11-08",
        "11-15",
        "11-22",
        "12-20",
        "01-17",
        "02-14",
    ]
    assert lines[5].endswith(",2026-01-17,Espinas,normal,Ana; Bruno; Iñaki,won,-5,,,,,,,,,,,,One survivor,")


def test_the_report_says_what_was_added_and_skipped_and_why(velada):
    assert velada("import", SAMPLES / "bgstats.json")[1].splitlines() == [
        "Added 3 plays (Espinas × 2, Spirit × 1), from 2025-10-31 to 2025-11-22.",
        "2 games of Espinas name no mode, and count as normal.",
        "Skipped 1, another game: Spirit Island × 1.",
        "Skipped 1, marked as ignored: play 5 (Espinas 2025-11-23).",
    ]
    assert "--lookalikes" in velada("import", SAMPLES / "plays.csv")[1]


def test_a_score_column_that_goes_unread_or_a_mistyped_year_does_not_pass_in_silence(velada, file):
    sheet = file(SHEET.replace("score", "tally").replace("2026-02", "2096-02"))
    assert '--column "tally=score"' in velada("import", sheet)[2]
    report = velada("import", sheet, "--column", "tally=ignore")[1]
    assert "3 won games of Espinas have no score" in report
    assert "1 play is dated in the future" in report
    assert "Ignored the column tally." in report


def test_a_guessed_encoding_is_shown_with_its_accents_and_can_be_overruled(velada, tmp_path):
    (tmp_path / "old.csv").write_bytes(
        "date,game,players,result\n2025-10-31,Spirit,Özil; Ümit; Ana,won".encode("cp1252")
    )
    report = velada("import", tmp_path / "old.csv", "--dry-run")[1]
    assert "Windows text: Özil, Ümit." in report and "--encoding" in report
    velada("import", tmp_path / "old.csv", "--encoding", "cp850")
    assert "Ízil" in velada("plays")[1]


def test_a_corrected_score_is_shown_and_taken_only_with_update(velada, file):
    velada("import", file(SHEET))
    report = velada("import", file(SHEET.replace(",55,", ",60,")))[1]
    assert "row 2 (Espinas 2025-10-31)" in report and "Score: 55 → 60" in report and "--update" in report
    assert "Updated 1 play" in velada("import", file(SHEET.replace(",55,", ",60,")), "--update")[1]
    assert [line.split(",")[6] for line in velada("plays")[1].splitlines()[1:3]] == ["60", "70"]


def test_a_zero_from_an_app_can_be_made_a_score_afterwards(velada, file):
    export = file((SAMPLES / "bgg.xml").read_text(encoding="utf-8").replace('"60"', '"0"'))
    assert "placeholder" in velada("import", export)[1]
    velada("import", export, "--keep-zeros", "--update")
    assert [line.split(",")[5:7] for line in velada("plays")[1].splitlines()[1:]] == [["won", "0"]]


def test_a_dry_run_adds_nothing(velada):
    assert "5 new plays" in velada("import", SAMPLES / "plays.csv", "--dry-run")[1]
    assert velada("plays")[1] == HEADER


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("-5", "105", "Row 5: A score of 105 is impossible"), ("2026-02-14", "01/02/2026", "--dates dmy")],
)
def test_a_bad_row_is_named_and_nothing_is_imported(velada, file, old, new, said):
    code, output, errors = velada("import", file(SHEET.replace(old, new)))
    assert (code, output) == (1, "") and said in errors
    assert velada("plays")[1] == HEADER


def test_options_answer_what_the_file_leaves_open(velada, file):
    sheet = file("date,players,result\n01/02/2026,A; B; C,won")
    assert "--game" in velada("import", sheet)[2]
    assert velada("import", sheet, "--game", "Spirit", "--dates", "mdy")[0] == 0
    assert ",2026-01-02,Spirit," in velada("plays")[1]


@pytest.mark.parametrize("command", ["import", "restore"])
def test_a_missing_file_or_a_folder_is_named(velada, tmp_path, command):
    for path in (tmp_path / "missing", tmp_path):
        code, _, errors = velada(command, path)
        assert code == 1 and str(path) in errors


def test_backup_and_restore_carry_the_plays_to_another_folder(velada, store, tmp_path, monkeypatch):
    velada("import", SAMPLES / "plays.csv")
    assert "hidden cards" not in velada("backup", tmp_path / "all.db")[1]
    spirit.start(store, ["A", "B", "C"], 0)
    assert "hidden cards" in velada("backup", tmp_path / "all.db")[1]
    before = velada("plays")
    monkeypatch.setenv("VELADA_DATA", str(tmp_path / "elsewhere"))
    assert "restored, not imported" in velada("import", tmp_path / "all.db")[2]
    assert "Restored 6 games" in velada("restore", tmp_path / "all.db")[1]
    assert velada("plays") == before


def test_a_damaged_database_offers_the_latest_good_backup(velada, store):
    assert "no good automatic backup" in velada("restore", "--latest")[2]
    velada("import", SAMPLES / "plays.csv")
    before = velada("plays")
    store.path.write_bytes(store.path.read_bytes()[:5000])
    code, _, errors = velada("plays")
    assert code == 1 and "velada restore --latest" in errors
    assert velada("restore", "--latest")[0] == 0
    assert velada("plays") == before


def test_a_game_that_velada_does_not_play_is_refused_with_those_that_it_does(velada):
    code, _, errors = velada("import", SAMPLES / "plays.csv", "--game", "chess")
    assert (code, "espinas, spirit" in errors) == (1, True)
