"""Home and both setups ask little of a newcomer, and keep their main button in sight."""

from datetime import datetime
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from dashboard.shell.i18n import speaking, t
from db.archive import players
from db.games import journeys, log, spirit
from db.games.espinas import ESPINAS
from engine.espinas.exploration import tell_scene
from engine.espinas.setup import open_game
from engine.spirit.journey import Start
from engine.text import LANGUAGES
from tests.browser.calm import visible_controls
from tests.browser.harness import LAPTOP, PHONE
from tests.browser.room import fits_the_room
from tests.db.evenings import eventful
from tests.db.steps import last_step

MOST_CONTROLS = 16
SETUPS = ("/espinas", "/espinas?box=no", "/spirit", "/spirit?box=no")
FOUR = ("Ana", "Bruno", "Chloé", "Iñaki")
SIX = ("Marie-Antoinette", "Juan Sebastián", "Maximilien", "Christopher", "María del Carmen", "Anne-Sophie")


def at(clock):
    return datetime.fromisoformat(f"2026-03-14T{clock}+01:00")


def espinas(store, names, clock="20:00"):
    return log.start(store, ESPINAS, open_game(names, Random(0), table_deals=True), now=at(clock))


def crowded(screen):
    found = {}
    for width, height in (PHONE, LAPTOP):
        screen.page.set_viewport_size({"width": width, "height": height})
        controls = visible_controls(screen.page)
        assert "Player 4" in controls
        if len(controls) > MOST_CONTROLS:
            found[width] = controls
    return found


def test_setup_is_calm_on_the_first_visit(screen):
    for address in SETUPS:
        assert crowded(screen.open(address).seat(*FOUR)) == {}, address


@pytest.mark.parametrize("built_in", [False, True])
def test_setup_is_calm_for_a_group_with_other_friends_journeys_and_an_unfinished_game(
    store, screen, built_in
):
    espinas(store, SIX)
    espinas(store, FOUR)
    journeys.create(store, "Mondays", Start(), at("20:00").date(), False)
    journey = journeys.create(store, "Fridays", Start(), at("20:00").date(), built_in)
    screen.open()
    for address in (*SETUPS, f"/spirit?journey={journey}"):
        assert crowded(screen.visit("/").visit(address).sees("Resume")) == {}, address
    screen.sees("part of the Journey “Fridays”").unfold("Add someone").tap("+ Maximilien")
    expect(screen.field("Player 5")).to_have_value("Maximilien")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_main_button_is_in_sight_with_six_players(store, new_screen, lang):
    for _ in range(3):
        espinas(store, SIX)
        spirit.start(store, SIX, 0)
    screen = new_screen(locale=lang).open()
    fits_the_room(screen)
    with speaking(lang):
        expect(screen.button(t("home.play_espinas"))).to_be_in_viewport()
        for address in SETUPS:
            fits_the_room(screen.visit("/").visit(address))
        fits_the_room(screen.unfold(t("setup.options")))


def test_home_tells_unfinished_games_apart_and_spoils_neither(store, screen):
    first = espinas(store, FOUR, "20:05")
    log.play(store, ESPINAS, first, last_step(store, first), partial(tell_scene, narrator=0, note="Zeppelin"))
    espinas(store, FOUR, "21:40")
    spirit.start(store, FOUR, 0, now=at("23:15"))
    screen.open().unfold("1 older unfinished game")
    expect(screen.page.locator("[class*=st-key-unfinished-] .stHtml")).to_have_text(
        [
            f"{title}Begun 14 March 2026, {clock} by Ana, Bruno, Chloé and Iñaki"
            for title, clock in (
                ("Spirit, unfinished · Question 1 of 3", "23:15"),
                ("Espinas, unfinished · 0 of 10 Scenes told", "21:40"),
                ("Espinas, unfinished · 1 of 10 Scenes told", "20:05"),
            )
        ]
    )
    assert screen.leaked(["Zeppelin"]) == []
    assert screen.tap("Resume", 2).game_id() == first


@pytest.mark.parametrize(("locale", "paper"), [("en-GB", "a4"), ("en-US", "letter")])
def test_a_newcomer_to_spirit_learns_how_to_win_and_can_print_the_sheet(new_screen, locale, paper):
    screen = new_screen(locale=locale).open("/spirit").sees("both: the right Ghost, and enough Listening")
    assert "Print" not in screen.text()  # the box has its own board
    screen.unfold().tap("No, use cards on the screen").sees("printed sheet").sees("or a phone each")
    with screen.page.expect_download() as download:
        screen.touch("Print the sheet")
    assert download.value.suggested_filename == f"spirit-table-{paper}.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF-")


def test_text_and_numbers_in_a_form_come_back_after_a_reload_and_are_saved(store, screen):
    screen.open("/journey").fill("Name of the Journey", "Jeudi 💀").fill("Ghosts in Limbo", "3")
    screen.fill("Ghosts added to the 32", "99999").refresh()
    expect(screen.field("Ghosts in Limbo")).to_have_value("3")
    screen.settle().tap("Begin the Journey")
    (heading,) = journeys.listing(store)
    assert (heading.name, journeys.load(store, heading.id).start.limbo) == ("Jeudi 💀", 3)


def test_a_box_whose_key_holds_a_players_name_comes_back_too(store, screen):
    eventful().save(store)
    players.rename(store, "Ana", "Zoë 💀 B.")
    screen.open("/player?name=Zoë 💀 B.&edit=yes").fill("New name", "Zoe")
    expect(screen.refresh().field("New name")).to_have_value("Zoe")
