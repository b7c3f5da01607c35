import csv
import re

from playwright.sync_api import expect

from db.games import journeys, levels
from engine.spirit.journey import Level, Start
from tests.browser.room import fits_the_room
from tests.browser.spirit.steps import (
    FORGOTTEN,
    LEVEL,
    NICKNAME,
    PLAYERS,
    chosen,
    number,
    pick,
    reveal,
    stands_at,
)
from tests.db.seances import begin, long_journey, seance


def open_seance(screen, number):
    row = screen.page.locator("[class*=st-key-journey-entry]").filter(
        has_text=re.compile(rf"^\s*{number}\. ")
    )
    before = screen.run()
    row.get_by_role("link").click()
    screen.settle(before)


def test_a_journey_with_every_fate_a_deciding_bonus_and_a_restart(server, screen, new_screen, velada):
    screen.open("/journey")
    fits_the_room(screen)
    screen.fill("Name of the Journey", "Thursdays").tap("Begin the Journey")
    screen.sees("read the first Between-Worlds card aloud")
    stands_at(screen, 0, pile=32, waiting=0, beyond=0, limbo=0)
    fits_the_room(screen)

    # A win, and the level that it draws.
    screen.tap("Play the next game").seat(*PLAYERS).tap("Begin the séance")
    reveal(screen, True, left=5, level=4, ghost="The ferryman").sees("The Ghost leaves for the Beyond")
    fits_the_room(screen)
    tablet = new_screen().open(f"/game?id={screen.game_id()}")
    screen.tap("Record the level drawn").fill("Notes on the chapter", "The candle leaned towards the door.")
    number(screen, "New Ghosts", 3).fill("Name of the Mystic Experience", "Eyes closed")
    fits_the_room(screen)
    screen.tap("Save the level").sees("3 new Ghosts")
    tablet.sees("3 new Ghosts").context.close()

    # The right card, but too little Listening.
    screen.tap("Play again")
    assert chosen(screen, "Who is the Spirit") == "Bruno"
    screen.unfold().tap("Eyes closed").tap("Begin the séance").sees("Mystic Experience: Eyes closed")
    reveal(screen, True, left=1, level=4, ghost="The bride").sees("The Ghost stays among you").sees("3 short")

    # Her bonus decides the next game, and the server dies in the middle of it.
    screen.tap("Play again").sees("Lay “The bride” on the Listening card")
    fits_the_room(screen)
    screen.tap("Begin the séance").tap("Ana").tap("2")
    server.restart()
    screen.refresh().sees("Second Exchange").sees("Listening 2 · Forgetting 1 · Bonus +1 · Listening value 2")
    screen.tap("3").tap("1").tap("Yes")
    assert chosen(screen, FORGOTTEN) == "3"
    pick(screen, LEVEL, 4).fill(NICKNAME, "the FERRYMAN").sees("is already in the Beyond")
    screen.fill(NICKNAME, "The twins").tap("Give the verdict")
    screen.sees("The Spirit is free").sees("6 fulfilled + 1 bonus − 3 forgotten = 4").sees("Just enough")
    screen.sees("The bonus Ghost has served its game")

    # Enough Listening, but the wrong card. Then neither, bonus and all.
    screen.tap("Play again").sees("A win has not had its level recorded yet")
    assert "on the Listening card: +1" not in screen.text()
    reveal(screen.tap("Begin the séance"), False, left=7, level=3, ghost="The diver").sees("stays among you")
    screen.tap("Play again").sees("Lay “The diver”").tap("Begin the séance")
    reveal(screen, False, left=2, level=5, ghost="The clockmaker").sees("The Ghost is lost in Limbo")

    # The second level was left for later.
    screen.tap("See the Journey").tap("Record the level won in game 3").tap("Save the level")
    stands_at(screen, 2, pile=32, waiting=0, beyond=2, limbo=1)
    screen.sees("The candle leaned towards the door.").sees("The ferryman · The twins")
    expect(screen.page.locator(".js-plotly-plot")).to_have_count(3)
    fits_the_room(screen)
    rows = list(csv.DictReader(velada("plays")[1].splitlines()))
    assert [(row["result"], row["right_card"], row["bonus"], row["fate"]) for row in rows] == [
        ("won", "yes", "0", "beyond"),
        ("lost", "yes", "0", "stays"),
        ("won", "yes", "1", "beyond"),
        ("lost", "no", "0", "stays"),
        ("lost", "no", "1", "limbo"),
    ]

    # A correction and a deletion each say what will change before it does.
    open_seance(screen, 2)
    screen.tap("Correct the result").sees("No Ghost of the Journey moves").tap("No")
    screen.sees("In Limbo: from 1 to 2").sees("The next game keeps the bonus")
    fits_the_room(screen)
    screen.tap("Save the correction").tap("See the Journey")
    stands_at(screen, 2, pile=31, waiting=0, beyond=2, limbo=2)
    open_seance(screen, 3)
    screen.tap("Correct the result").page.get_by_text("Played with a bonus Ghost").click()
    screen.sees("The game becomes a loss").sees("6 fulfilled − 3 forgotten = 3").tap("Cancel").tap(
        "See the Journey"
    )
    open_seance(screen, 1)
    screen.tap("Delete the game").sees("In the Beyond: from 2 to 1").sees("stays drawn")
    fits_the_room(screen)
    screen.tap("Yes: Delete the game").sees("The candle leaned towards the door.")
    stands_at(screen, 2, pile=32, waiting=0, beyond=1, limbo=2)
    assert velada("doctor")[0] == 0


def test_a_group_part_way_through_its_box_keeps_several_journeys(store, screen):
    awkward = "**x** <b>y</b> ![](z) $x$ :red[o]"
    other = journeys.create(store, awkward, Start(bonus=1, bonus_ghost=awkward))
    levels.save(store, other, Level(seance(store, other, ghost=awkward), awkward, experience=awkward))

    screen.open("/spirit").sees(awkward).unfold().tap("New Journey").fill(
        "Name of the Journey", "The old box"
    )
    number(number(screen, "Levels drawn", 9), "Ghosts in the Beyond", 9)
    number(screen, "Ghosts in Limbo", 40).fill("Its nickname (optional)", "The twins")
    screen.tap("Begin the Journey").sees("That places 50 Ghosts, and the box has only 32")
    number(number(screen, "Ghosts in Limbo", 10), "Ghosts added to the 32", 2).tap("Begin the Journey")
    stands_at(screen, 9, pile=14, waiting=1, beyond=9, limbo=10)
    assert "read the first Between-Worlds card" not in screen.text()

    screen.tap("Play the next game").sees("The pile holds 14 Ghosts, and 4 players need 15")
    screen.sees("Lay “The twins”").tap("Begin the séance")
    screen.open("/spirit").sees("This Journey has a game open").tap("Resume the open game")
    screen.tap("Abandon the game").tap("Yes: Abandon the game").sees("The bonus Ghost stays").tap(
        "See the Journey"
    )
    stands_at(screen, 9, pile=14, waiting=1, beyond=9, limbo=10)

    screen.tap("Rename or finish")
    fits_the_room(screen)
    screen.fill("Name of the Journey", "The first box").tap("Save").sees("The first box")
    screen.tap("Rename or finish").tap("Mark it finished").sees("Finished")
    assert not screen.button("Play the next game").count()

    screen.select("Your other Journeys", awkward).sees(f"1. {awkward}").sees(f"Mystic Experience: {awkward}")
    assert not screen.page.locator(".stMain img, .stMain b, .stMain strong").count()
    screen.tap("Edit").fill("Notes on the chapter", "Low tide").tap("Save the level").sees("Low tide")
    screen.tap("Edit").tap("Remove this level").tap("Yes: Remove this level")
    stands_at(screen, 0, pile=31, waiting=0, beyond=1, limbo=0)

    # Another screen's half-win leaves a bonus that this setup never told the table to lay.
    screen.tap("Play the next game").sleep()
    seance(store, other, right_card=False, ghost="The diver")
    screen.tap("Begin the séance").sees("had changed on another screen").sees("Lay “The diver”")
    game = begin(store, other)
    assert screen.open(f"/journey?id={other}").tap("Resume the open game").game_id() == game


def test_a_long_journey_opens_on_its_last_page(store, screen):
    long_journey(store, 50)
    stops = screen.open("/journey").page.locator(".journey-stop h3")
    expect(stops).to_have_text(["49. A nameless Ghost", "50. A nameless Ghost"])
    screen.tap("Previous").refresh()
    expect(stops).to_have_text([f"{number}. A nameless Ghost" for number in range(25, 49)])
