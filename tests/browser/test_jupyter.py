import json
import socket
import time

from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.db.evenings import eventful

CELLS = (
    "import velada\narchive = velada.Archive()\n"
    'game = velada.Espinas(["$a$ <b>x", "Bruno", "Chloé"], archive=archive)\ngame',
    'archive.figure("recall_by_time")',
    "archive.story(archive.plays().id[0])",
    "archive.dashboard(game.id)",
    "game",
)
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def listens(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


def test_jupyterlab_shows_a_board_a_chart_a_story_and_the_live_dashboard(
    browser, store, tmp_path, monkeypatch
):
    eventful("It cost $5 and $6").save(store)
    (notebooks := tmp_path / "notebooks").mkdir()
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {"cells": [blank | {"source": cell} for cell in CELLS], "metadata": KERNEL}
    (notebooks / "ours.ipynb").write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4}))
    with Lab(store.folder, notebooks, monkeypatch) as lab, browser.new_context() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 1400, "height": 3600})
        page.goto(lab.address("ours.ipynb"))
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=120_000)
        page.locator(".jp-Cell .jp-InputPrompt").first.click()
        for _ in CELLS[:-1]:
            page.keyboard.press("Shift+Enter")
        table = page.frame_locator("iframe[title=Velada]")
        table.locator("[data-action=tell_scene]").click(timeout=120_000)
        expect(table.locator("#play")).to_have_attribute("data-step", "2")
        page.locator(".jp-Cell .jp-InputPrompt").last.click()
        page.keyboard.press("Shift+Enter")

        cells = page.locator(".velada")
        expect(cells).to_contain_text(["The Scene at 01:00", "It cost $5 and $6", "The Scene at 01:15"])
        expect(cells.first).to_contain_text("Nieves ($a$ <b>x)")
        expect(page.locator(".js-plotly-plot")).to_contain_text("03:15")
        assert not page.locator("mjx-container, .jp-RenderedText[data-mime-type*=stderr]").count()
        port = int(page.locator("iframe[title=Velada]").get_attribute("src").split(":")[2].partition("/")[0])
    for _ in range(600):
        if not listens(port):
            break
        time.sleep(0.05)
    assert not listens(port)
