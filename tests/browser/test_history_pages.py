from datetime import date
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from dashboard.stories import titles
from db.archive import history, players
from db.games import journeys, levels
from engine.spirit.journey import Level
from tests.browser.harness import PHONE
from tests.browser.room import fits_the_room
from tests.dashboard.stories.reading import rendered
from tests.db.evenings import AWKWARD, Kept, eventful, result
from tests.db.seances import seance

NAME = "<b>*Z*</b> $x$ :smile:"


def download(screen, label):
    with screen.page.expect_download() as started:
        screen.touch(label)
    return started.value.suggested_filename, Path(started.value.path()).read_text(encoding="utf-8")


def entries(screen, part):
    return screen.page.locator(f".entry-{part}").all_inner_texts()


def test_a_story_is_found_polished_taken_away_and_deleted(store, screen):
    game = eventful("La muñeca del sótano").save(store)
    for score in (*range(50, 100, 5), 95, None):
        result(store, score, mode="easy", day=date(2025, 1, 1))
    screen.open("/history").sees("13 games")
    fits_the_room(screen)
    screen.tap("Next").refresh().sees("2 of 2")
    screen.tap("Ranking").sees("12 games ranked")
    assert entries(screen, "rank")[:4] == ["1", "1", "3", "4"]
    expect(screen.page.locator(".js-plotly-plot")).to_contain_text("Record")
    fits_the_room(screen)
    assert entries(screen.tap("Last"), "rank") == ["11", "12", "–"]

    screen.tap("Games").enter("Search the stories", 'SOTANO "muneca').sees("Found in 1 game")
    assert screen.page.locator("mark").all_inner_texts() == ["muñeca", "sótano"]
    fits_the_room(screen)
    screen.tap(titles.title(history.entry(store, game))).sees("Rank 12 of 12")
    fits_the_room(screen)
    screen.page.go_back()
    expect(screen.field("Search the stories")).to_have_value('SOTANO "muneca')

    screen.open(f"/story?id={game}").tap("Polish the story")
    fits_the_room(screen)
    screen.fill("Title", "x" * 81).fill("Epilogue", "Dawn.\n# Nobody spoke.")
    screen.page.get_by_role("textbox", name="01:00 · Window").fill(AWKWARD)
    screen.tap("Save").sees("too long")
    screen.fill("Title", AWKWARD).tap("Save").refresh().sees("Won with 35 points").sees("# Nobody spoke.")
    assert screen.text().count(AWKWARD) == 2

    name, text = download(screen, "Download as Markdown")
    assert (name, rendered(text).text.count(AWKWARD)) == ("espinas-2026-03-14.md", 2)
    with screen.page.expect_download() as started:
        screen.touch("Download the picture")
    assert started.value.suggested_filename == "espinas-2026-03-14.png"
    assert Path(started.value.path()).read_bytes().startswith(b"\x89PNG")
    assert screen.button("Send to BG Stats").get_attribute("href").startswith("https://app.bgstatsapp.com/")
    _, file = download(screen, "Download as HTML")
    paper = screen.context.new_page()
    paper.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    paper.set_content(file)
    assert paper.title() == paper.locator("h1").inner_text() == AWKWARD
    assert paper.evaluate("document.fonts.load('1em Fell').then(faces => faces.length)") == 1
    assert paper.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    paper.emulate_media(media="print")
    expect(paper.locator("h1")).to_have_css("color", "rgb(27, 21, 18)")
    paper.close()

    screen.tap("History").tap(AWKWARD).tap("Delete the game").tap("Yes: Delete the game")
    screen.sees("The game was deleted.").sees("12 games")
    screen.open(f"/story?id={game}").sees("That game is not here")

    damaged = eventful().save(store)
    with store.write() as session:
        session.connection().exec_driver_sql("UPDATE step SET facts = '[' WHERE number = 3")
    screen.open("/history?q=ceiling").tap(titles.title(history.entry(store, damaged))).sees(
        "cannot be replayed"
    )
    screen.tap("Delete the game").tap("Yes: Delete the game")
    assert history.rank(store, damaged) is None


def test_an_empty_archive_looks_intended_and_an_unfinished_game_shows_nothing(store, screen):
    empty = {
        "/history?page=x&game=y": "No night has been kept yet",
        "/history?view=ranking": "The record is there for the taking",
        "/charts": "Nothing to chart yet",
        "/players": "Nobody has sat down yet",
    }
    for path, says in empty.items():
        fits_the_room(screen.open(path).sees(says))
    game = Kept().explore().save(store)
    screen.open(f"/story?id={game}").sees("Still face down")
    fits_the_room(screen)
    screen.open("/history?q=" + quote("905")).sees("No ended game")
    screen.tap("Charts").sees("Nothing to chart yet").tap("Players").sees("Iñaki")
    assert screen.leaked(["hanging from", "metal punch", "Room 905"]) == []


def test_charts_keep_their_filters_in_the_address_and_players_their_new_names(store, screen):
    eventful().save(store)
    result(store, 60, mode="easy", day=date(2025, 1, 1), players=("Anna", "Bruno", "Chloé"))
    result(store, 90, day=date(2024, 1, 1), players=("Anna", "Bruno", "Chloé"))  # their one normal game
    seance(store, right_card=False)
    screen.open("/charts").sees("The record is 60.")
    expect(screen.page.locator(".xtick tspan:visible")).to_have_text(
        ["15 Mar", "2025", "7 Aug", "2025", "31 Dec", "2025"]
    )
    fits_the_room(screen)
    screen.select("Group", "Ana, Bruno, Chloé, Iñaki").refresh().sees("The record is 35.")
    screen.select("Group", "Every group").select("Mode", "Normal").sees("The record is 90.")
    screen.back().sees("The record is 60.")
    screen.enter("From", "02/01/2025").refresh().sees("The record is 35.")
    # A day that does not exist is refused, and never leaves the last good one in force.
    assert "The record" not in screen.enter("From", "31/02/2025").sees("31/02/2025").text()

    screen.tap("Players").tap("Ana").sees("2 Scenes recalled of 2").sees("Whose Scenes Ana remembers")
    fits_the_room(screen)
    screen.tap("Rename or merge").select("Name to keep", "Bruno").sees("cannot be one person")
    fits_the_room(screen.tap("Players"))
    screen.tap("Anna").tap("Rename or merge").select("Name to keep", "Ana").tap("Merge").sees(
        "“Anna” was merged into “Ana”."
    )
    screen.fill("New name", "bruno").tap("Rename").sees("already a player called “Bruno”")
    screen.fill("New name", NAME).tap("Rename").sees(f"“Ana” is now “{NAME}”.")
    screen.refresh().tap("Back").sees(f"Whose Scenes {NAME} remembers")
    assert [(p.name, p.games) for p in players.roster(store)][:2] == [(NAME, 4), ("Bruno", 4)]

    screen.tap("Charts").tap("What do we forget?").sees("The Event20% · 1 of 5")
    expect(screen.page.locator(".st-key-chart-recall_by_player")).to_contain_text(f"{NAME}100% · 2 of 2")
    fits_the_room(screen)
    screen.tap("In Spirit, who is understood?").sees("Only the card100% · 1 of 1")
    fits_the_room(screen)


def test_the_home_page_says_where_the_group_left_off(store, screen):
    journey = journeys.create(store, NAME)
    seance(store, journey, right_card=False, ghost="The Bride")
    screen.open("/charts").sees("Wins by Spirit")  # they have never played Espinas
    eventful().save(store)
    result(store, 20, mode="easy")
    screen.tap("Velada").sees("The Bride").sees("35 points").sees(NAME).sees("+1 next time")
    fits_the_room(screen)
    screen.tap("35 points").sees("2 games ranked")
    fits_the_room(screen.tap("More"))
    assert screen.tap("Data").page.url.endswith("/data")


def test_a_journey_is_read_and_downloaded_in_the_readers_language(store, new_screen):
    journey = journeys.create(store, "Vendredi soir")
    played = seance(store, journey, ghost="La Mariée")
    levels.save(store, journey, Level(played, "Une porte s’ouvre."))
    past = result(store, kind="spirit", journey=journey, fate="limbo")
    screen = new_screen(locale="fr-FR").open("/history")
    fits_the_room(screen.tap("Spirit"))
    screen.tap("La Mariée").sees("Le Fantôme rejoint l’Au-delà.")
    assert screen.button("Supprimer la partie").count() == 0
    assert (
        screen.button("Corriger ou supprimer la partie").get_attribute("href").endswith(f"game?id={played}")
    )
    screen.tap("Lire la chronique").sees("Une porte s’ouvre.")
    fits_the_room(screen)
    name, text = download(screen, "Télécharger en Markdown")
    assert (name, "## La chronique" in text) == ("spirit-vendredi-soir.md", True)

    screen.open(f"/story?id={past}").tap("Supprimer la partie")
    expect(screen.page.locator(".warning")).to_contain_text("Limbes")
    screen.page.locator("[class*=st-key-danger] button").click()
    screen.sees("1 partie")
    assert [entry.id for entry in history.latest(store).entries] == [played]
