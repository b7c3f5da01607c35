import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Screen, Server, launch


# One a module: Playwright's event loop must have stopped before a notebook test starts its own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def server(data_folder):
    with Server(data_folder) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def new_screen(browser, server):
    """Opens one more device on the server. None may ask anything of another host."""
    screens = []

    def make(**options):
        screens.append(Screen(browser, server, **options))
        return screens[-1]

    yield make
    for screen in screens:
        screen.context.close()
    own = (server.url, "data:", "blob:")
    assert [url for screen in screens for url in screen.requests if not url.startswith(own)] == []


@pytest.fixture
def screen(new_screen):
    return new_screen()
