"""The table and a phone in WebKit and in Firefox. It is run by name: see docs/architecture.md."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver

from tests.browser.espinas.evening import state
from tests.browser.phones.party import dealt
from tests.browser.spirit.glass import Glass, phase
from tests.browser.spirit.live import answering
from tests.engine.spirit.table import NAMES

PROGRAMS = ("firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb")
FIND = """const [text] = arguments;
const named = (each) => (each.querySelector('span, code') ?? each).textContent.trim() === text;
const shown = (each) => each.getClientRects().length > 0;
const box = [...document.querySelectorAll('label[for]')].find((each) => each.textContent === text)?.control;
return box ?? [...document.querySelectorAll('input')].find((each) => each.getAttribute('aria-label') === text)
    ?? [...document.querySelectorAll('button, a, .play label')].filter(shown).find(named) ?? null;"""
IDLE = """return !document.querySelector('[data-test-script-state]:not([data-test-script-state=notRunning])')
    && !document.querySelector('[data-busy]') && !document.documentElement.dataset.connection"""


class Driven:
    """A real pointer taps, and real keys type."""

    def __init__(self, driver):
        driver.set_window_size(1300, 880)
        self.driver, self.run = driver, driver.execute_script

    def until(self, script, *arguments):
        for _ in range(300):
            if found := self.run(script, *arguments):
                return found
            time.sleep(0.1)
        raise AssertionError(f"{arguments}: {self.run('return document.body.innerText')}")

    def sees(self, text):
        self.until("return document.body.innerText.includes(arguments[0])", text)
        return self

    def tap(self, *labels):
        for label in labels:
            time.sleep(0.4)  # past the guard against double taps
            self.until(IDLE)
            self.until(FIND, label).click()
        return self

    def picture(self, path):
        """To be looked at."""
        self.until("return document.getAnimations().every((each) => each.playState !== 'running')")
        time.sleep(1)  # with no GPU, the last frame comes late
        self.driver.save_screenshot(str(path))

    def join(self, table, name):
        link = urlsplit(table.invite())
        self.driver.set_window_size(450, 880)
        self.driver.get(f"http://127.0.0.1:{link.port}{link.path}")
        return self.tap(name)

    def finger(self):
        self.until("return document.querySelector('live-triangle:defined')")
        return webdriver.ActionChains(self.driver).move_to_element(
            self.driver.find_element("css selector", "live-triangle")
        )

    def type(self, label, text):
        self.tap(label).driver.switch_to.active_element.send_keys(text)
        return self


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x900x24"], stdout=subprocess.PIPE
    ) as x:
        try:
            env = {**os.environ, "DISPLAY": f":{int(x.stdout.readline())}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield Driven(driver)
        finally:
            x.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield Driven(driver)


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_game_of_each_kind(server, engine, tmp_path):
    assert all(map(shutil.which, PROGRAMS)), f"These must be on the PATH: {PROGRAMS}"
    with engine() as page:
        page.driver.get(server.url)
        page.tap("Play Espinas")
        for seat, name in enumerate(("Ana", "Bruno", "Eve"), 1):
            page.type(f"Player {seat}", name)
        page.tap("Easy: 7 Scenes", "More options", "We’ll choose now")
        page.type("Name of Ana's Character", "Nieves").tap("Begin")
        page.type("Note", "Fog").tap("Type the cards in full").type("Location", "Attic").type(
            "Key terms", "metal punch"
        ).tap("2")
        page.run("location.reload()")
        page.sees("The Scene at 01:00").tap("Menu", "Rules").sees("The narrator takes").tap("Back")
        page.picture(tmp_path / "scene.png")
        page.tap(*["Ana"] * 7, "01:00").type("Who, where and what", "Nieves, the attic, a metallic punch")
        page.tap("Check it", "None").sees("earns 2 Truces")
        page.picture(tmp_path / "resolved.png")
        page.tap("Draw a Time", "Eve", "No, both wrong", "Take the Thorn", "Eve", "Continue", "Eve dies")
        server.restart()
        page.sees("out of reach").tap(*["Draw a Time", "Nieves (Ana)", "Yes"] * 5, "Count the score")
        page.sees("6 Scenes resolved").sees("Fog").picture(tmp_path / "dawn.png")
        assert page.run("return document.querySelector('.total b').textContent") == "50"

        page.tap("Menu", "Home", "Play Spirit", "Begin the séance", "Keep count as you go (optional)")
        page.tap("Bruno").sees("Bruno asks")
        page.picture(tmp_path / "seance.png")
        page.tap("3", "2", "3", "Yes").type("A nickname for this Ghost (optional)", "The diver")
        page.driver.find_element("css selector", "[name=level][value='4']").click()
        page.picture(tmp_path / "revelation.png")
        page.tap("Give the verdict").sees("8 fulfilled − 1 forgotten = 7").sees("The diver").sees("is free")
        page.tap("Play again").sees("Lay out the table").run("history.back()")
        page.sees("The Spirit is free")


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_phone_holds_its_cards_and_a_table_stages_the_night(server, screen, engine, tmp_path):
    table = dealt(screen, NAMES[:3])
    game = state(table)
    with engine() as page:
        page.join(table, NAMES[game.nieves])
        page.sees(game.deal.locations[0].title).picture(tmp_path / "hand.png")
        table.sees("is speaking")
        page.tap("Done: hide the cards")
        table.sees("01:30")

        page.driver.set_window_size(1300, 880)
        page.driver.get(table.page.url)
        page.tap("Menu", "Sound", "Menu")
        for place in game.deal.locations[1:]:
            page.sees("Exploration").tap(NAMES[game.nieves]).sees(place.title)
            page.picture(tmp_path / "cards.png")
            page.tap("Done: hide the cards")
        page.tap("Draw a Time", "Give up, and take a Thorn").sees(game.deal.thorns[0].title)
        page.picture(tmp_path / "thorn.png")


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_phone_moves_the_triangle(store, new_screen, engine, tmp_path):
    table = new_screen(has_touch=True).open(f"/game?id={answering(store, 'phones', players=3)}")
    with engine() as page:
        page.join(table, NAMES[0]).finger().click_and_hold().perform()
        Glass(table).rest(2)
        phase(table, "moving")
        for _ in range(12):
            webdriver.ActionChains(page.driver, duration=60).move_by_offset(6, 0).perform()
        page.picture(tmp_path / "pad.png")
        page.driver.set_window_size(1300, 880)
        page.driver.get(table.page.url)
        page.finger()
        page.until("return parseFloat(document.querySelector('.triangle').style.translate) > 10")
        page.picture(tmp_path / "board.png")
