"""The Linux download, and the Windows one under Wine. Build them first, and then name this file to pytest."""

import configparser
import shlex
import socket
import subprocess
import time
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

from dashboard import desktop
from dashboard.packaging.downloads import RUNTIME
from dashboard.packaging.runtime import LICENCES, ROOT
from dashboard.shell.addresses import PAGES, PRINTED_TABLE
from db.archive.plays import plays
from db.sqlite.store import Store
from engine.text import LANGUAGES
from tests.browser.harness import Phone, Screen, free_port, launch
from tests.browser.phones.party import Party
from tests.browser.test_data_page import download, upload
from tests.downloads.installs import OnLinux, OnWindows, built
from tests.windows import wine

SAMPLES = Path(__file__).parents[1] / "samples"
ANOTHER_PYTHON = {"PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere"}  # as some programs leave them set


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def linux(tmp_path_factory):
    installed = OnLinux(tmp_path_factory.mktemp("linux"))
    installed.install()
    return installed


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    with wine.prefix(tmp_path_factory.mktemp("windows") / "prefix") as system:
        installed = OnWindows(system)
        installed.install()
        yield installed


@pytest.fixture(params=["linux", "windows"])
def installed(request):
    return request.getfixturevalue(request.param)


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(installed):
    port, log = free_port(), installed.data / desktop.LOG
    log.unlink(missing_ok=True)
    process = installed.start(installed.program, "--port", str(port), "--no-browser", env=ANOTHER_PYTHON)
    server = SimpleNamespace(
        url=f"http://127.0.0.1:{port}", port=port, folder=installed.data, process=process
    )
    server.output = lambda: log.read_text(encoding="utf-8")
    try:
        until(lambda: answers(port) or process.poll() is not None)
        assert process.poll() is None, server.output()
        yield server
        assert "Traceback" not in server.output(), server.output()
    finally:
        process.kill()


def test_a_whole_evening(installed, browser):
    with running(installed) as server:
        table = Screen(browser, server, device_scale_factor=0.5).open()
        table.tap("Play Espinas without the box").seat("Ana", "Bruno", "Chloé").tap("Begin")
        phone = Phone(browser, table.invite(), folder=installed.data, device_scale_factor=0.5).sit("Ana")
        *_, game = Party(table, {0: phone}).play()
        assert game.result and phone.taps > 2
        night = table.game_id()
        phone.context.close()

        table.visit("/charts").page.locator(".js-plotly-plot svg").first.wait_for()
        for page in PAGES:
            table.visit(f"/{page}")
        pdf = pypdfium2.PdfDocument(urlopen(server.url + PRINTED_TABLE).read())
        assert pdf[0].render().to_pil().convert("L").getextrema()[0] < 100
        table.visit("/history").tap("Book").touch("Make the book")
        table.button("Download the book").wait_for(timeout=180_000)
        assert len(pypdfium2.PdfDocument(download(table, "Download the book"))) > 6

        backup = download(table.open("/data?part=backups").tap("Make a backup"), "Download the backup")
        # A download runs the page again, which a tap on the next part could take for its own answer.
        table.open("/data?part=import")
        upload(table, (SAMPLES / "plays.xls").read_bytes(), "plays.xls").tap("Add 5 plays")
        assert len(plays(Store(installed.data))) == 6
        assert download(table.tap("Export"), "Download for Excel").startswith(b"PK")
        table.open("/data?part=backups")
        upload(table, backup, "whole.db").tap("Restore it").tap("Yes: Restore it")
        assert [play.id for play in plays(Store(installed.data))] == [night]

        second = installed.start(installed.program, env={"BROWSER": installed.browser})
        assert second.wait(120) == 0
        assert installed.opened.read_text().strip() == f"http://localhost:{server.port}/"

        table.visit("/more").tap("Quit Velada").touch("Yes: Quit Velada").sees("Velada has stopped")
        assert server.process.wait(60) == 0
        assert table.errors == phone.errors == []
        table.context.close()


def test_the_word_lists_of_each_language_are_there(installed):
    for lang in LANGUAGES:
        command = (installed.python, "-m", "dashboard", "check", "--lang", lang, "table", "tables")
        assert installed.start(*command, stdout=subprocess.PIPE).communicate()[0].strip() == b"yes", lang


def test_a_failed_start_is_logged(installed):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert (
            installed.start(installed.program, "--port", port, "--no-browser").wait(120) == desktop.REPORTED
        )
    log = (installed.data / desktop.LOG).read_text(encoding="utf-8")
    assert port in log.partition("Velada could not start")[2]


def test_it_has_its_licences_and_bytecode_and_no_path_of_this_machine(installed):
    runtime = installed.folder / RUNTIME
    (packages,) = runtime.glob("**/site-packages")
    for package in distributions(path=[str(packages)]):
        texts = (runtime / LICENCES / f"{package.name}-{package.version}").iterdir()
        assert max(text.stat().st_size for text in texts) > 300, package.name
    assert list(runtime.glob(f"{LICENCES}/python-3*/LICENSE"))
    assert len(list(packages.rglob("*.py"))) == len(list(packages.rglob("*.pyc")))
    here = (f"{ROOT}/".encode(), f"/Velada/{RUNTIME}/".encode())
    files = {file: file.read_bytes() for file in runtime.rglob("*") if file.suffix in (".pyc", ".json", "")
             and file.is_file()}  # fmt: skip
    assert [file for file, held in files.items() if any(path in held for path in here)] == []


def test_on_linux_both_desktop_entries_start_it(linux):
    with running(linux) as server:
        for entry in (linux.folder, linux.home / ".local/share/applications"):
            read = configparser.ConfigParser(interpolation=None)
            read.read(file := entry / "velada.desktop", encoding="utf-8")
            keys = read["Desktop Entry"]
            # An entry's value has escapes of its own, and then those of a shell's double quotes.
            words = shlex.split(keys["Exec"].replace("\\\\", "\\").replace("\\$", "$"))
            command = [str(file) if word == "%k" else word for word in words]
            linux.opened.unlink(missing_ok=True)
            click = linux.start(*command, cwd=keys.get("Path", "/"), env={"BROWSER": linux.browser})
            assert click.wait(60) == 0 and str(server.port) in linux.opened.read_text()
        assert Path(keys["Icon"]).read_bytes().startswith(b"\x89PNG")


def test_on_windows_an_upgrade_and_the_uninstaller_stop_it_and_touch_no_game(windows):
    listed = ("reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Velada")
    assert b'level="asInvoker"' in built("windows").read_bytes()
    assert windows.start(*listed).wait() == 0
    (shortcut,) = windows.home.glob("AppData/Roaming/**/Start Menu/Programs/Velada.lnk")
    assert windows.start(windows.program, "import", windows.windows.path(SAMPLES / "plays.csv")).wait() == 0
    games = plays(Store(windows.data))
    older, mine = windows.folder / RUNTIME / "Lib/older.py", windows.folder / "my notes.txt"
    older.touch()
    mine.touch()

    with running(windows) as server:
        windows.install()
        assert not answers(server.port) and not older.exists()
    with running(windows) as server:
        windows.start(windows.folder / "Uninstall.exe", "/S").wait()
        until(lambda: windows.start(*listed).wait())  # The uninstaller hands over to a copy of itself.
        assert not answers(server.port)
    assert list(windows.folder.iterdir()) == [mine] and not shortcut.exists()
    assert plays(Store(windows.data)) == games != []
