import re
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from dashboard.screens.data import folders
from db.archive import imports, players
from db.archive.plays import plays
from db.formats import sources
from db.games import doctor, lobby, recovery, spirit
from db.games.simulate import simulate
from db.sqlite import autobackup, backup, restore, second_folder

SAMPLES = Path(__file__).parents[2] / "samples"
SHEET = (SAMPLES / "plays.csv").read_bytes()


def test_past_games_are_typed_and_corrected(store, page):
    page.open("/data")
    for number, name in enumerate(("Ana", "<b>B;</b>", "Chloé")):
        page.app.text_input(f"past-seat-{number}").set_value(name)
    page.fill("Played on", "2026-02-30").tap("Add to the history").sees("is not a date")
    page.fill("Played on", "3 March 2024")
    page.fill("Score", 52).tap("Add to the history").sees("A score of 52 is impossible")
    page.fill("Score", 55).tap("Add to the history").sees("is in the history")
    page.tap("Add to the history").sees("Is it the same?")
    page.tap("Same game: leave it").sees("Nothing was added")
    page.tap("Spirit", -1).tap("Lost").tap("Yes").tap("Add to the history").sees("The game of Spirit")
    assert [(play.players[1], play.result, play.score, play.right_card) for play in plays(store)] == [
        ("<b>B;</b>", "won", 55, None),
        ("<b>B;</b>", "lost", None, True),
    ]

    page.open(f"/story?id={plays(store)[0].id}").tap("Correct this game")
    page.fill("Score", 60).fill("Played on", "2024-03-02").tap("Save").sees("The game is corrected")
    assert (str(plays(store)[0].date), plays(store)[0].score) == ("2024-03-02", 60)


def test_files_are_questioned_previewed_imported_and_exported(store, page):
    page.open("/data").tap("Import")
    page.upload(SHEET.replace(b"-5", b"105")).sees("Row 5: A score of 105 is impossible")
    page.upload(SHEET.replace(b"2026-02-14", b"01/02/2026")).sees("Row 6 says “01/02/2026”")
    assert "new plays" not in page.text()
    page.tap("1 February 2026 (day first)").sees("5 new plays")
    page.tap("Add 5 plays").sees("Added 5 plays")
    assert "2026-02-01" in [str(play.date) for play in plays(store)]
    page.upload((SAMPLES / "bgstats.json").read_bytes(), "export.bgsplay").sees("Spirit Island")
    page.tap("Add 2 plays").sees("Added 2 plays")
    edited = SHEET.replace(b"2026-02-14", b"2026-02-01").replace(b"-5", b"15")
    page.upload(edited).sees("Is it the same?").tap("Same game: update it")
    page.tap("Import with these answers").sees("Score: -5 → 15")
    page.tap("Export").refresh().sees("Your 7 ended games")
    for label in ("Download CSV", "Download for Excel"):
        assert [found.play for found in sources.read(page.download(label)).found] == plays(store)


@pytest.fixture
def saved(store):
    """A backup of five ended games and one unfinished."""
    imports.add(store, sources.read(SHEET))
    spirit.start(store, ["Ana", "Bruno", "Chloé"], 0)
    return backup.as_bytes(store.folder)


def test_a_backup_is_said_to_hold_hidden_cards_only_while_a_game_is_unfinished(store, page):
    imports.add(store, sources.read(SHEET))
    assert "hidden cards" not in page.open("/data?part=backups").text()
    spirit.start(store, ["Ana", "Bruno", "Chloé"], 0)
    page.refresh().sees("hidden cards")


def test_a_backup_restores_and_mends_a_damaged_database(store, saved, page):
    spirit.start(store, ["Dara", "Eve", "Fay"], 0)
    page.open("/data?part=backups").upload(saved[:-100], "cut.db").sees("damaged or cut off")
    page.upload(saved, "whole.db").sees("holds 6 games").tap("Restore it")
    assert len(lobby.unfinished(store)) == 2
    page.tap("Yes: Restore it").sees("Restored 6 games")
    assert len(lobby.unfinished(store)) == 1
    page.tap(re.compile(r"\(before a restore\)")).sees("holds 7 games, 2 unfinished")

    store.path.write_bytes(b"not a database" * 100)
    page.open("/").sees("is damaged").tap("Restore the latest good backup").sees("Restored 6 games")
    assert "is damaged" not in page.text()
    assert (len(plays(store)), len(lobby.unfinished(store))) == (5, 1)

    store.path.write_bytes(store.path.read_bytes().replace(b"CREATE TABLE seat", b"CREATE \xffABLE seat"))
    page.open("/history").sees("It holds 6 games").tap("Restore the latest good backup").sees("Restored")
    store.path.unlink()
    page.open("/").sees("is missing").sees("Restore the latest good backup").tap("Start with nothing")
    assert "is missing" not in page.tap("Yes: Start with nothing").sees("Espinas").text()
    assert plays(store) == []


def test_lost_results_are_repaired_and_a_game_that_cannot_replay_offers_a_backup(store, page):
    simulate(store, 2, seed=1)
    game = plays(store)[0].id
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript("DELETE FROM result")
        page.open("/history").sees("do not match").tap("Repair").sees("Repaired 2 games")
        raw.executescript("UPDATE step SET facts = '[[' WHERE number = 2")
    page.open(f"/story?id={game}").sees("cannot be replayed")
    page.tap("Restore the latest good backup").sees("Restored 2 games")


def test_home_tells_of_damage_while_play_goes_on_and_repairs_it(store, saved, page, monkeypatch):
    monkeypatch.setattr(recovery, "REST", 0)
    right = plays(store)
    assert "damaged" not in page.open("/").text()
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript("UPDATE result SET notes = 'Wrong' WHERE rowid = 1")
    page.open("/history").sees("1 saved game is damaged").open("/").sees("1 saved game").sees("Play Espinas")
    assert "damaged" not in page.tap("Repair").sees("Repaired 1 game.").text()
    assert plays(store) == right


def test_damage_that_no_backup_can_mend_may_be_kept(store, page):
    spirit.start(store, ["Dara", "Eve", "Fay"], 0)
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript("UPDATE game SET day = '2020-01-01'")
    page.open("/").tap("Repair").sees("No backup holds").tap("Keep what is left")
    assert "damaged" not in page.tap("Yes: Keep what is left").sees("Resume").text()


def test_a_second_folder_is_chosen_by_tapping_and_its_failure_is_told(store, page, tmp_path, monkeypatch):
    (games := tmp_path / "home" / "OneDrive" / "Games").mkdir(parents=True)
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    backup.automatic(store.folder, "change")
    page.open("/data?part=backups").sees(f"Velada {version('velada')}. Your data is in {store.folder}")
    page.tap("Choose a folder").tap("Use this folder").sees("Tap a place")
    page.fill("Folder", str(store.folder)).tap("Use this folder").sees("is where Velada keeps its data")
    page.tap("OneDrive").tap("Games").tap("Use this folder").sees("It has the latest backup")
    assert len(list(games.rglob("*.db"))) == 1
    away = games.rename(tmp_path / "unplugged")
    page.refresh().sees("The last copy failed").sees("Plug in its disk")
    page.tap("Import").sees("not reaching the second folder").tap("Backups")
    away.rename(games)
    assert not re.search("failed|not reaching", page.tap("Try again").text())
    page.tap("Stop copying").sees("Choose a folder")


def test_a_new_computer_restores_from_the_second_folder_of_a_dead_one(store, saved, page, tmp_path):
    restore.restore(old := tmp_path / "old", saved)
    (stick := tmp_path / "Ana's clé").mkdir()
    second_folder.choose(old, stick)
    second_folder.catch_up(old)
    shutil.rmtree(old)
    page.open("/data?part=backups").sees("On a new computer?").tap("Choose a folder")
    page.fill("Folder", f' "{stick}" ').tap("Use this folder").tap(re.compile("in the second folder"))
    page.sees("holds 6 games").tap("Restore it").tap("Yes: Restore it").sees("Restored 6 games")


def test_a_path_may_be_pasted_as_an_address(tmp_path):
    assert folders.typed((tmp_path / "é t").as_uri()) == tmp_path / "é t"


def test_home_tells_of_a_failed_backup_until_one_works(store, page):
    spirit.start(store, ["Dara", "Eve", "Fay"], 0)
    (store.folder / "backups").touch()
    autobackup.catch_up(store.folder)
    page.open("/").sees("the last automatic backup failed").tap("Try again").sees("backup failed")
    (store.folder / "backups").unlink()
    assert "failed" not in page.tap("Try again").sees("The backup is made").text()


def test_a_page_asks_about_accents_names_and_results_and_adds_only_the_ticked_plays(store, page):
    page.open("/data?part=import").upload((SAMPLES / "odd" / "mac.csv").read_bytes())
    assert not page.buttons("Add 1 play")
    page.tap("Chloé (Macintosh)").tap("Add 1 play")
    rows = ("Chloé Roy, X, Y;won;50", "X, Y, Z;lost;55", "X, Y, Z;won;52", "X, Y, Z;won;60")
    lines = (f"2026-0{n}-17;Espinas;{row}" for n, row in enumerate(rows, 1))
    page.upload("\n".join(["date;game;players;result;score", *lines]).encode())
    page.sees("52 is impossible").tap("Leave this row out").sees("1 new play").sees("Who is “Chloé Roy”?")
    page.tap("Chloé").tap("Won").sees("3 new plays").app.checkbox[-1].uncheck()
    page.select("game", "Game").tap("Add 2 plays")
    assert [(play.players[0], play.score) for play in plays(store)] == [
        ("Chloé", None),
        ("Chloé", 50),
        ("X", 55),
    ]


def test_a_selector_takes_a_field_from_another_column_and_is_remembered(store, page):
    sheet = b"date;game;players;result;notes;story\n2026-01-17;Spirit;A, B, C;won;Dull;Cold"
    page.open("/data?part=import").upload(sheet).select("story", "Remark").tap("Add 1 play")
    page.upload(sheet.replace(b"01-17", b"02-17")).tap("Add 1 play")
    assert [play.notes for play in plays(store)] == ["Cold", "Cold"]


@pytest.mark.parametrize(("answer", "name"), [("Someone else", "Ana"), ("Anita", "Anita")])
def test_a_former_name_typed_in_a_past_game_is_a_question(store, page, answer, name):
    imports.add(store, sources.read(SHEET))
    players.rename(store, "Ana", "Anita")
    page.open("/data")
    for number, typed in enumerate(("Ana", "Bruno", "Chloé")):
        page.app.text_input(f"past-seat-{number}").set_value(typed)
    page.fill("Played on", "2026-03-14").tap("Add to the history").sees("Who is “Ana”?")
    assert len(plays(store)) == 5
    page.tap(answer, -1).sees("is in the history")
    assert plays(store)[-1].players[0] == name


@pytest.mark.parametrize("agreed", [True, False])
def test_merging_players_offers_to_merge_their_games(store, page, agreed):
    text = "date;game;players;result;score;notes\n2026-01-17;Espinas;{}, B, C;won;{};{}"
    files = [text.format("Ana", "", "Cold").encode(), text.format("Mum", 35, "Dark").encode()]
    for data in files:
        imports.add(store, sources.read(data), lookalikes=True)
    page.open("/player?name=Mum&edit=yes").select("Name to keep", "Ana").sees("Also merge these two games")
    page.app.checkbox[0].set_value(agreed)
    page.tap("Merge")
    assert [imports.add(store, sources.read(data)).skipped[0].reason for data in files] == ["known"] * 2
    games = [(35, "Cold\nDark")] if agreed else [(None, "Cold"), (35, "Dark")]
    assert ([(play.score, play.notes) for play in plays(store)], doctor.examine(store)[1]) == (games, [])


def test_one_answer_may_stand_for_all_and_an_answer_taken_back_holds_its_play_again(store, page):
    imports.add(store, sources.read(SHEET))
    rows = "".join(f"\n2026-0{n}-20;Espinas;Ana Ruiz, X, Y;lost;55" for n in (4, 5))
    page.open("/data?part=import").upload(f"date;game;players;result;score{rows}".encode())
    page.sees("For all 2").tap("Won", 0).tap("Someone else").sees("2 new plays")
    assert "new plays" not in page.tap("Someone else").text()
    page.tap("Ana").tap("Add 2 plays")
    assert [(play.players[0], play.score) for play in plays(store)[5:]] == [("Ana", 55)] * 2
