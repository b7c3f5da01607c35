"""Who can reach the server, and starting it in each way."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from http.client import HTTPConnection
from pathlib import Path

import psutil
from hatchling.builders.wheel import WheelBuilder

from tests.browser.harness import ROOT, Screen, Server

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dmVsYWRhIHZlbGFkYSEhIQ==",
}


def status(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def printed_key(server):
    return re.search(r"key=(\w+)", server.output())[1]


def test_it_listens_on_loopback_only_and_refuses_a_foreign_host_or_origin(server):
    process = psutil.Process(server.process.pid)
    sockets = [
        found for each in (process, *process.children(recursive=True)) for found in each.net_connections()
    ]
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}
    assert (status(server, "/"), status(server, "/_stcore/stream", **UPGRADE)) == (200, 101)
    assert status(server, "/velada/live", **UPGRADE) == 101
    assert status(server, "/velada/live", Origin="http://elsewhere.invalid", **UPGRADE) == 403
    assert status(server, "/", Host="elsewhere.invalid") == 400
    assert status(server, "/_stcore/stream", Host="elsewhere.invalid", **UPGRADE) == 403
    assert status(server, "/_stcore/stream", Origin="http://elsewhere.invalid", **UPGRADE) == 403
    assert status(server, "/_stcore/stream", Origin="http://localhost:1", **UPGRADE) == 403


def test_on_a_lan_a_visitor_without_the_key_gets_nothing_and_the_key_can_be_renewed(
    browser, data_folder, velada
):
    velada("simulate", "--games", 1)
    game = velada("plays")[1].splitlines()[1].split(",")[0]
    with Server(data_folder, "--lan") as server:
        key = printed_key(server)
        assert ("█" in server.output(), "plain HTTP" in server.output()) == (True, True)
        friend = Screen(browser, server).open(f"/?key={key}").sees("Play Espinas")
        assert key not in friend.page.url
        with friend.open(f"/story?id={game}").page.expect_download() as download:
            friend.page.locator(".downloads a").first.click()
        file = download.value.url.removeprefix(server.url)
        assert status(server, file, Cookie=f"velada-key={key}") == 200

        visitor = Screen(browser, server)
        visitor.page.goto(f"{server.url}/story?id={game}")
        assert "needs its access key" in visitor.page.content()
        assert visitor.frames == []
        for path in (
            "/",
            "/?key=wrong",
            "/history",
            file,
            "/_stcore/health",
            "/_stcore/metrics",
            "/velada/js/room.js",
        ):
            assert status(server, path, Cookie="velada-key=wrong") == 403, path
        for socket in ("/_stcore/stream", "/velada/live"):
            assert status(server, socket, **UPGRADE) == 403

        assert printed_key(server.restart()) == key
        server.flags += ("--new-key",)
        assert printed_key(server.restart()) != key
        assert status(server, "/", Cookie=f"velada-key={key}") == 403


def test_the_wheel_runs_from_any_folder_with_its_theme_and_the_demo_touches_no_data(
    browser, data_folder, tmp_path
):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    # A bare environment with the wheel, which borrows only its dependencies from this one.
    home = tmp_path / "environment"
    venv.create(home)
    places = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=places["scripts"])
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        wheel,
    ]
    subprocess.run(install, check=True)
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    command = (shutil.which("velada", path=places["scripts"]),)
    with Server(data_folder, "--demo", command=command, cwd=tmp_path) as server:
        screen = Screen(browser, server).open("/history").sees("Ana")
        assert (
            screen.page.evaluate("getComputedStyle(document.querySelector('.stApp')).color")
            == "rgb(216, 203, 182)"
        )
        assert screen.page.evaluate("document.fonts.load('20px Fell').then(found => found.length)") == 1
        assert all(url.startswith((server.url, "data:", "blob:")) for url in screen.requests)
        server.process.terminate()
        server.process.wait()
    assert not data_folder.exists()
