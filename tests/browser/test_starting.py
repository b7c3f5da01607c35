"""Starting beside the user's other Streamlit apps, and beside another Velada."""

import re
import socket
import sys

import pytest

from dashboard.server import ports
from dashboard.shell.addresses import PAGES
from db.games.simulate import simulate
from engine.errors import VeladaError
from tests.browser.espinas.evening import seated
from tests.browser.harness import Screen, Server


def link(server):
    return "/?key=" + re.search(r"key=(\w+)", server.output())[1]


def test_the_users_streamlit_settings_are_ignored_and_a_demo_locks_no_phone_out(
    browser, data_folder, tmp_path, monkeypatch
):
    for folder, settings in (
        ("home", '[server]\nbaseUrlPath = "mine"\n[theme.dark]\ntextColor = "#ff0000"'),
        ("here", "[server\nbroken"),
    ):
        (tmp_path / folder / ".streamlit").mkdir(parents=True)
        (tmp_path / folder / ".streamlit" / "config.toml").write_text(settings)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("STREAMLIT_SERVER_SSL_CERT_FILE", "mine.pem")
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_MESSAGE_SIZE", "plenty")
    with Server(data_folder, "--lan", cwd=tmp_path / "here") as real:
        phone = Screen(browser, real).open(link(real)).sees("Play Espinas")
        colour = phone.page.evaluate("getComputedStyle(document.querySelector('.stApp')).color")
        assert colour != "rgb(255, 0, 0)"
        with Server(data_folder, "--lan", "--demo") as demo:
            assert phone.page.goto(demo.url + link(demo)).status == 200
        assert phone.page.goto(real.url).status == 200
        assert "Traceback" not in real.output()


def test_no_page_loads_the_libraries_that_would_double_the_memory(browser, store):
    simulate(store, 8, 1)
    with Server(store.folder, command=(sys.executable, "-X", "importtime", "-m", "dashboard")) as server:
        screen = Screen(browser, server).open()
        for address in ("/history?view=ranking", "/charts", "/journey"):
            screen.visit(address).page.locator(".js-plotly-plot").first.wait_for()
        for page in PAGES:
            screen.visit(f"/{page}")
        seated(screen).context.close()
        imported = set(re.findall(r"\| +(\w+)$", server.output(), re.MULTILINE))
    assert "sqlmodel" in imported
    assert not imported & {"pandas", "pyarrow"}


@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_a_port_that_localhost_could_reach_in_another_program_is_never_shared(address):
    try:
        other = socket.create_server(
            (address, 0), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except OSError:
        pytest.skip("this machine has no IPv6")
    port = other.getsockname()[1]
    with other, pytest.raises(VeladaError, match="port_busy"):
        ports.free(port, port)
    assert ports.free(port, port) == port
