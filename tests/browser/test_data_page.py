import sqlite3
from contextlib import closing
from pathlib import Path

from db.archive import imports
from db.archive.plays import plays
from db.formats import sources
from db.games import lobby, spirit
from db.games.simulate import simulate
from db.sqlite import restore
from tests.browser.room import fits_the_room

SAMPLES = Path(__file__).parents[1] / "samples"
SHEET = (SAMPLES / "plays.csv").read_bytes()


def upload(screen, data, name="file.csv"):
    before = screen.run()
    screen.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    return screen.settle(before)


def download(screen, label):
    with screen.page.expect_download() as started:
        screen.touch(label)
    return started.value.path().read_bytes()


def offered(screen):
    """Whether the server has sent the address of any download."""
    return any(b"/media/" in frame for frame in screen.frames if isinstance(frame, bytes))


def count(screen, label, number):
    screen.page.get_by_role("spinbutton", name=label, exact=True).fill(str(number))
    return screen.press("Tab")


def test_past_games_are_typed_imported_and_exported(store, screen):
    screen.open("/data").seat("Ana", "<b>B;</b>", "Chloé")
    fits_the_room(screen)
    screen.enter("Played on", "2026-02-30").tap("Add to the history").sees("is not a date")
    screen.enter("Played on", "3 March 2024")
    count(screen, "Score", 52).tap("Add to the history").sees("A score of 52 is impossible")
    count(screen, "Score", 55).tap("Add to the history").sees("is in the history")
    screen.tap("Add to the history").sees("Is it the same?")
    fits_the_room(screen)
    screen.tap("Same game: leave it").sees("Nothing was added")
    screen.tap("Spirit").tap("Lost").tap("Yes")
    fits_the_room(screen)
    screen.tap("Add to the history").sees("The game of Spirit")
    assert [(play.players[1], play.result, play.score, play.right_card) for play in plays(store)] == [
        ("<b>B;</b>", "won", 55, None),
        ("<b>B;</b>", "lost", None, True),
    ]

    screen.tap("Import")
    upload(screen, SHEET.replace(b"-5", b"105")).sees("Row 5: A score of 105 is impossible")
    upload(screen, SHEET.replace(b"2026-02-14", b"01/02/2026")).sees("Row 6 says “01/02/2026”")
    assert "new plays" not in screen.text()
    screen.tap("1 February 2026 (day first)").sees("5 new plays")
    fits_the_room(screen)
    screen.tap("Add 5 plays").sees("Added 5 plays")
    assert "2026-02-01" in [str(play.date) for play in plays(store)]
    upload(screen, (SAMPLES / "bgstats.json").read_bytes(), "export.bgsplay").sees("Spirit Island")
    screen.tap("Add 2 plays").sees("Added 2 plays")
    edited = SHEET.replace(b"2026-02-14", b"2026-02-01").replace(b"-5", b"15")
    upload(screen, edited).sees("1 play may be here already").tap("Same game: update it")
    fits_the_room(screen)
    screen.tap("Import with these answers").sees("Score: -5 → 15")

    screen.open(f"/story?id={plays(store)[0].id}").tap("Correct this game")
    fits_the_room(screen)
    count(screen, "Score", 60).enter("Played on", "2024-03-02").tap("Save").sees("The game is corrected")
    assert (str(plays(store)[0].date), plays(store)[0].score) == ("2024-03-02", 60)

    screen.open("/data").tap("Export").refresh().sees("Your 9 ended games")
    fits_the_room(screen)
    for label in ("Download CSV", "Download for Excel"):
        assert [found.play for found in sources.read(download(screen, label)).found] == plays(store)


def test_a_backup_is_made_when_asked_restores_and_mends_a_damaged_database(store, screen):
    imports.add(store, sources.read(SHEET))
    screen.open("/data?part=backups")
    assert "hidden cards" not in screen.text()
    spirit.start(store, ["Ana", "Bruno", "Chloé"], 0)
    screen.refresh().sees("hidden cards")
    fits_the_room(screen)
    assert not offered(screen)
    saved = download(screen.tap("Make a backup"), "Download the backup")
    assert offered(screen) and restore.check(saved) == 6
    screen.sees("Make a backup")

    spirit.start(store, ["Dara", "Eve", "Fay"], 0)
    upload(screen, saved[:-100], "cut.db").sees("damaged or cut off")
    upload(screen, saved, "whole.db").sees("holds 6 games").tap("Restore it")
    fits_the_room(screen)
    assert len(lobby.unfinished(store)) == 2
    screen.tap("Yes: Restore it").sees("Restored 6 games")
    assert len(lobby.unfinished(store)) == 1

    screen.page.locator(".stRadio").get_by_text("(before a restore)").click()
    screen.sees("holds 7 games, 2 unfinished")

    store.path.write_bytes(b"not a database" * 100)
    screen.open("/").sees("is damaged")
    fits_the_room(screen)
    screen.tap("Restore the latest good backup").sees("Restored 6 games").sees("Resume")
    assert len(plays(store)) == 5

    store.path.write_bytes(store.path.read_bytes().replace(b"CREATE TABLE seat", b"CREATE \xffABLE seat"))
    screen.open("/history").sees("It holds 6 games").tap("Restore the latest good backup").sees("Restored")
    store.path.unlink()
    screen.open("/").sees("is missing").sees("Restore the latest good backup").tap("Start with nothing")
    screen.tap("Yes: Start with nothing").sees("Play Espinas")
    assert plays(store) == []


def test_lost_results_are_repaired_and_a_game_that_cannot_replay_offers_a_backup(store, screen):
    simulate(store, 2, seed=1)
    game = plays(store)[0].id
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript("DELETE FROM result")
        screen.open("/history").sees("do not match").tap("Repair").sees("Rebuilt the results of 2 games")
        raw.executescript("UPDATE step SET facts = '[[' WHERE number = 2")
    screen.open(f"/story?id={game}").sees("cannot be replayed")
    screen.tap("Restore the latest good backup").sees("Restored 2 games")


def test_the_page_fits_in_spanish_and_french(store, new_screen, tmp_path):
    imports.add(store, sources.read(SHEET))
    for locale, said in (("es-ES", "ya estaban"), ("fr-FR", "déjà là")):
        screen = new_screen(locale=locale)
        for part in ("add", "backups"):
            fits_the_room(screen.open(f"/data?part={part}"))
        fits_the_room(upload(screen.open("/data?part=import"), SHEET).sees(said))
    box = screen.open("/data?part=import").page.locator(".stFileUploader")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(2 * sources.MAX_BYTES)
    box.locator("input").set_input_files(huge.name)
    box.locator("[aria-invalid=true]").wait_for()
    assert "trop gros" in box.evaluate("box => getComputedStyle(box, '::after').content")
