"""What a download's icon starts, here run from the clone. tests/downloads/ tries the downloads themselves."""

import os
import shlex
import socket
import subprocess
import sys
import time

from dashboard import desktop
from tests.browser.harness import ROOT, Screen, Server

COMMAND = (sys.executable, "-m", "dashboard.desktop")


def double_click(opened, *flags):
    """Its browser only adds the link to that file."""
    browser = shlex.join(
        [sys.executable, "-c", "import sys; print(sys.argv[1], file=open(sys.argv[2], 'a'))"]
    )
    env = os.environ | {"BROWSER": f"{browser} %s {shlex.quote(str(opened))}"}
    return subprocess.Popen([*COMMAND, *flags], cwd=ROOT, env=env)


def links(opened, count):
    for _ in range(1200):
        if opened.exists() and len(found := opened.read_text().split()) >= count:
            return found
        time.sleep(0.05)
    raise AssertionError("No browser was opened.")


def test_two_double_clicks_at_once_open_one_velada_and_quit_stops_it(browser, data_folder, tmp_path):
    data_folder.mkdir()
    (data_folder / desktop.LINK).write_text("http://localhost:1/")  # as a crash leaves it
    server, opened = Server(data_folder), tmp_path / "opened"
    clicks = [double_click(opened, "--port", str(server.port)) for _ in range(2)]
    try:
        assert links(opened, 2) == [f"http://localhost:{server.port}/"] * 2
        screen = Screen(browser, server).open("/more").tap("Quit Velada").tap("Cancel").tap("Quit Velada")
        screen.touch("Yes: Quit Velada").sees("Velada has stopped")
        assert [click.wait(60) for click in clicks] == [0, 0]
        screen.page.wait_for_function("document.documentElement.dataset.connection === 'offline'")
        assert "out of reach" not in screen.page.locator("body").inner_text()
        screen.context.close()
    finally:
        for click in clicks:
            click.kill()
    log = (data_folder / desktop.LOG).read_text(encoding="utf-8")
    assert (log.count("Velada is at"), log.count("already running"), log.count("Traceback")) == (1, 1, 0)


def test_a_failed_start_is_explained_in_the_browsers_language_and_logged(browser, data_folder, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        click = double_click(tmp_path / "opened", "--port", str(port))
        page = browser.new_page(locale="es-ES")
        page.goto(links(tmp_path / "opened", 1)[0])
    text, log = page.locator("body").inner_text(), data_folder / desktop.LOG
    page.close()
    assert all(part in text for part in ("no ha podido arrancar", f"puerto {port}", str(log)))
    assert click.wait(60) == desktop.REPORTED
    assert "Traceback" in log.read_text(encoding="utf-8")


def test_with_no_usable_data_folder_the_log_is_written_elsewhere(data_folder, tmp_path, monkeypatch):
    data_folder.write_text("a file is in the way")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = subprocess.run([*COMMAND, "--no-browser"], cwd=ROOT, capture_output=True, text=True)
    (log,) = tmp_path.glob("velada-*/velada.log")
    assert done.returncode == desktop.REPORTED
    assert str(log) in done.stderr and str(data_folder) in log.read_text(encoding="utf-8")
