"""What only a browser shows of the Data page. The rest is in tests/dashboard/screens/test_data.py."""

from pathlib import Path

from db.archive import imports
from db.archive.plays import plays
from db.formats import sources
from db.games import spirit
from db.sqlite import restore
from tests.browser.room import fits_the_room

SHEET = (Path(__file__).parents[1] / "samples" / "plays.csv").read_bytes()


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


def test_adding_importing_and_exporting_fit_the_room(store, screen):
    fits_the_room(screen.open("/data").seat("Ana", "<b>B;</b>", "Chloé"))
    screen.page.get_by_role("spinbutton", name="Score", exact=True).fill("55")
    screen.press("Tab").tap("Add to the history").sees("is in the history")
    screen.page.get_by_role("spinbutton", name="Score", exact=True).fill("55")
    fits_the_room(screen.press("Tab").tap("Add to the history").sees("Is it the same?"))
    fits_the_room(screen.tap("Spirit").tap("Lost").tap("Yes"))
    typed = plays(store)[0].id

    upload(screen.tap("Import"), SHEET.replace(b"2026-02-14", b"01/02/2026"))
    fits_the_room(screen.tap("1 February 2026 (day first)").sees("5 new plays"))
    screen.tap("Add 5 plays")
    edited = SHEET.replace(b"2026-02-14", b"2026-02-01").replace(b"-5", b"15")
    fits_the_room(upload(screen, edited).tap("Same game: update it"))

    fits_the_room(screen.tap("Export").sees("Your 6 ended games"))
    assert [found.play for found in sources.read(download(screen, "Download CSV")).found] == plays(store)
    fits_the_room(screen.visit(f"/story?id={typed}").tap("Correct this game"))


def test_a_sheet_with_unknown_headers_is_imported_by_answering_and_then_with_no_question(store, screen):
    sheet = (
        "Cuándo;Caja;Peña;Desenlace\n17/01/2026;Spirit;Ana, Bo, Cy;Bravo\n24/01/2026;Spirit;Ana, Bo, Cy;Bravo"
    )
    fits_the_room(upload(screen.open("/data?part=import"), sheet.encode()).sees("“Cuándo” hold?"))
    screen.tap("Played on").tap("Game").tap("Players", -1).select("Desenlace", "Result")
    screen.sees("What does “Bravo” mean").tap("Won").sees("2 new plays")
    screen.page.get_by_text("24 January 2026").click()
    fits_the_room(screen.sees("Add 1 play").settle())
    screen.tap("Add 1 play").sees("Added 1 play")
    assert "?" not in upload(screen.refresh(), sheet.encode()).sees("1 new play").text()
    screen.tap("Add 1 play").sees("Added 1 play")
    assert [(play.date.day, play.result) for play in plays(store)] == [(17, "won"), (24, "won")]


def test_a_backup_has_an_address_only_once_it_is_asked_for(store, screen):
    imports.add(store, sources.read(SHEET))
    spirit.start(store, ["Ana", "Bruno", "Chloé"], 0)
    fits_the_room(screen.open("/data?part=backups").sees("hidden cards"))
    assert not offered(screen)
    saved = download(screen.tap("Make a backup"), "Download the backup")
    assert offered(screen) and restore.check(saved) == 6
    screen.sees("Make a backup")

    fits_the_room(upload(screen, saved, "whole.db").sees("holds 6 games").tap("Restore it"))
    screen.tap("Yes: Restore it").sees("Restored 6 games")
    store.path.write_bytes(b"not a database" * 100)
    fits_the_room(screen.visit("/").sees("is damaged").sees("Restore the latest good backup"))
    screen.tap("Restore the latest good backup").sees("Restored 6 games").sees("Resume")
    store.path.unlink()
    screen.open("/").tap("Start with nothing").tap("Yes: Start with nothing").sees("Play Espinas")


def test_the_page_fits_in_spanish_and_french(store, new_screen, tmp_path):
    imports.add(store, sources.read(SHEET))
    languages = (
        ("es-ES", "Copias", "Importar", "ya estaban"),
        ("fr-FR", "Sauvegardes", "Importer", "déjà là"),
    )
    for locale, backups, importing, said in languages:
        screen = new_screen(locale=locale)
        fits_the_room(screen.open("/data"))
        fits_the_room(screen.tap(backups))
        fits_the_room(upload(screen.tap(importing), SHEET).sees(said))
    box = screen.tap(backups).tap(importing).page.locator(".stFileUploader")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(2 * sources.MAX_BYTES)
    box.locator("input").set_input_files(huge.name)
    box.locator("[aria-invalid=true]").wait_for()
    assert "trop gros" in box.evaluate("box => getComputedStyle(box, '::after').content")
