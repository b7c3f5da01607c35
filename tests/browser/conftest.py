import shutil
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Phone, Screen, Server, launch
from tests.browser.phones.sockets import close_invitations
from tests.dashboard.play.conftest import no_listener_for_guests  # noqa: F401  (some pages are drawn here)


# Not for the session: Playwright's event loop must have stopped before a notebook test starts its own.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Starting one takes longer than most tests. It holds no file open, so its folder can be emptied."""
    command = (sys.executable, "-m", "tests.browser.as_downloaded")
    with Server(tmp_path_factory.mktemp("served") / "data", command=command) as running:
        yield running


@pytest.fixture
def data_folder(data_folder, empty_database, request, monkeypatch):
    if "server" not in request.fixturenames:
        return data_folder
    folder = request.getfixturevalue("shared_server").folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    shutil.copy(empty_database, folder)
    monkeypatch.setenv("VELADA_DATA", str(folder))
    return folder


@pytest.fixture
def server(data_folder, shared_server):
    if shared_server.process.poll() is not None:
        shared_server.start()
    earlier = shared_server.output()
    yield shared_server
    close_invitations(shared_server)
    said = shared_server.output().removeprefix(earlier)
    assert "Traceback" not in said, said


@pytest.fixture
def new_screen(browser, server):
    """Opens one more device on the server. None may ask anything of another host, or meet a script error."""
    screens = []

    def make(via=server, device=Screen, **options):
        # The same layout in a quarter of the pixels, which with no GPU are much of the work.
        screens.append(device(browser, via, device_scale_factor=0.5, **options))
        return screens[-1]

    yield make
    for screen in screens:
        screen.context.close()
    for screen in screens:
        assert [
            url for url in screen.requests if not url.startswith((screen.server.url, "data:", "blob:"))
        ] == []
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def new_phone(new_screen):
    """A phone invited by this table. It takes the named player's seat, or stays on the joining screen."""
    links = {}

    def make(table, name=None, **options):
        if table not in links:
            links[table] = table.invite()
        phone = new_screen(links[table], Phone, folder=table.server.folder, **options)
        return phone.sit(name) if name else phone

    return make


@pytest.fixture
def screen(new_screen):
    return new_screen()
