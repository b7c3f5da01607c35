"""One game of each kind in WebKit and in Firefox. It is run by name: see docs/architecture.md."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

PROGRAMS = ("firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb")
FIND = """const [text] = arguments;
const named = (each) => (each.querySelector('span, code') ?? each).textContent.trim() === text;
const shown = (each) => each.getClientRects().length > 0;
const box = [...document.querySelectorAll('label[for]')].find((each) => each.textContent === text)?.control;
return box ?? [...document.querySelectorAll('input')].find((each) => each.getAttribute('aria-label') === text)
    ?? [...document.querySelectorAll('button, a, .table label')].filter(shown).find(named) ?? null;"""
IDLE = """return Boolean(document.querySelector('[data-test-script-state=notRunning]'))
    && !document.querySelector('[data-busy]') && !document.documentElement.dataset.line"""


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
            page.type(f"Seat {seat}", name)
        page.tap("Easy", "Name them now").type("Ana's Character, typed", "Nieves").tap("Begin")
        page.type("Note", "Fog").type("Location", "Attic").type("Key terms", "metal punch").tap("2")
        page.run("location.reload()")
        page.sees("The Scene at 01:00").tap("Rules").sees("The narrator takes").tap("Back")
        page.driver.save_screenshot(str(tmp_path / "scene.png"))
        page.tap(*["Nieves (Ana)"] * 7, "01:00").type("Where?", "the attic")
        page.type("What happened?", "a metallic punch").tap("Nieves (Ana)").sees("earns 2 Truces")
        page.driver.save_screenshot(str(tmp_path / "resolved.png"))
        page.tap("Draw a Time", "Eve", "Neither", "Take the Thorn", "Eve", "Let it strike", "Eve dies")
        server.restart()
        page.sees("out of reach").tap(*["Draw a Time", "Nieves (Ana)", "+1"] * 5, "Count the score")
        page.sees("6 Scenes resolved").sees("Fog").driver.save_screenshot(str(tmp_path / "dawn.png"))
        assert page.run("return document.querySelector('.total b').textContent") == "50"

        page.tap("Velada", "Play Spirit", "Begin the séance", "Bruno").sees("Bruno asks")
        page.driver.save_screenshot(str(tmp_path / "seance.png"))
        page.tap("3", "2", "3", "Yes").type("A nickname for this Ghost (optional)", "The diver")
        page.driver.find_element("css selector", "[name=level][value='4']").click()
        page.driver.save_screenshot(str(tmp_path / "revelation.png"))
        page.tap("Give the verdict").sees("8 fulfilled − 1 forgotten = 7").sees("The diver").sees("is free")
        page.tap("Play again").sees("Lay out the table").run("history.back()")
        page.sees("The Spirit is free")
