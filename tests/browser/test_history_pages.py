"""What only a browser shows of the ended games. The rest is in tests/dashboard/screens/test_history.py."""

from datetime import date
from pathlib import Path

from playwright.sync_api import expect

from dashboard.stories import titles
from db.archive import history
from db.games import journeys, levels
from engine.spirit.journey import Level
from tests.browser.harness import PHONE
from tests.browser.room import fits_the_room
from tests.dashboard.screens.test_history import NAME, four_games
from tests.dashboard.stories.reading import rendered
from tests.db.evenings import AWKWARD, Kept, eventful, result
from tests.db.seances import seance


def download(screen, label):
    with screen.page.expect_download() as started:
        screen.touch(label)
    return started.value.suggested_filename, Path(started.value.path()).read_text(encoding="utf-8")


def test_a_story_is_found_written_and_taken_away(store, screen):
    game = eventful("La muñeca del sótano").save(store)
    for score in (*range(50, 100, 5), 95, None):
        result(store, score, mode="easy", day=date(2025, 1, 1))
    fits_the_room(screen.open("/history").sees("13 games"))
    expect(screen.tap("Ranking").page.locator(".js-plotly-plot")).to_contain_text("Record")
    fits_the_room(screen)
    fits_the_room(screen.tap("Games").enter("Search the stories", 'SOTANO "muneca').sees("Found in 1 game"))
    fits_the_room(screen.tap(titles.title(history.entry(store, game))).sees("Rank 12 of 12"))
    expect(screen.back().field("Search the stories")).to_have_value('SOTANO "muneca')

    screen.visit(f"/story?id={game}").tap("Write the story")
    fits_the_room(screen)
    screen.fill("Title", "x" * 81).fill("Epilogue", "Dawn.\n# Nobody spoke.")
    screen.page.get_by_role("textbox", name="01:00: what happened?").fill(AWKWARD)
    screen.tap("Done").sees("too long")
    screen.fill("Title", AWKWARD).tap("Done").tap("Open the story's page, to save or share it")
    screen.sees("Won with 35 points").sees("# Nobody spoke.")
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

    screen.tap("History").tap(AWKWARD).sees("Won with 35 points")


def test_an_empty_archive_and_an_unfinished_story_look_intended(store, screen):
    fits_the_room(screen.open("/history?page=x&game=y").sees("No night has been kept yet"))
    fits_the_room(screen.visit("/history?view=ranking").sees("The record is there for the taking"))
    fits_the_room(screen.visit("/charts").sees("Nothing to chart yet"))
    fits_the_room(screen.visit("/players").sees("Nobody has sat down yet"))
    fits_the_room(screen.visit(f"/story?id={Kept().explore().save(store)}").sees("Still face down"))
    assert screen.leaked(["hanging from", "metal punch", "Room 905"]) == []


def test_charts_keep_their_filters_in_the_address_and_show_a_name_as_typed(store, screen):
    four_games(store)
    screen.open("/charts").sees("The record is 60.")
    expect(screen.page.locator(".st-key-chart-scores .xtick tspan:visible")).to_have_text(
        ["15 Mar", "2025", "7 Aug", "2025", "31 Dec", "2025"]
    )
    fits_the_room(screen)
    screen.select("Group", "Ana, Bruno, Chloé, Iñaki").sees("The record is 35.")
    assert "group=" in screen.page.url
    screen.select("Group", "Every group").select("Mode", "Normal").sees("The record is 90.")
    screen.back().sees("The record is 60.")

    fits_the_room(screen.tap("Players"))
    fits_the_room(screen.tap("Ana").sees("Whose Scenes Ana remembers"))
    screen.tap("Rename or merge").fill("New name", NAME).tap("Rename").sees(f"“Ana” is now “{NAME}”.")

    screen.tap("Charts").tap("What do we forget?").sees("The Event20% · 1 of 5")
    expect(screen.page.locator(".st-key-chart-recall_by_player")).to_contain_text(f"{NAME}100% · 2 of 2")
    fits_the_room(screen)
    fits_the_room(screen.tap("In Spirit, who is understood?").sees("Only the card100% · 1 of 1"))


def test_nothing_pulses_while_a_chart_loads(store, screen):
    """An endless animation repaints the page at each frame, and on a busy machine starves the loading."""
    eventful().save(store)
    screen.page.add_init_script(
        """window.endless = [];
        addEventListener('animationstart', ({target}) => {
            const style = getComputedStyle(target);
            if (style.animationIterationCount === 'infinite') endless.push(target.outerHTML);
        });"""
    )
    screen.open("/charts").page.locator(".js-plotly-plot").first.wait_for()
    assert screen.page.evaluate("endless") == []


def test_the_home_page_says_where_the_group_left_off(store, screen):
    journey = journeys.create(store, NAME)
    seance(store, journey, right_card=False, ghost="The Bride")
    eventful().save(store)
    result(store, 20, mode="easy")
    fits_the_room(screen.open("/").sees("The Bride").sees("35 points").sees(NAME).sees("+1 next time"))
    screen.tap("35 points").sees("2 games ranked").tap("Velada").sees("The Bride")
    fits_the_room(screen.tap("More"))
    assert screen.tap("Data").page.url.endswith("/data")


def test_a_chronicle_is_downloaded_in_the_readers_language(store, new_screen):
    journey = journeys.create(store, "Vendredi soir")
    levels.save(store, journey, Level(seance(store, journey, ghost="La Mariée"), "Une porte s’ouvre."))
    result(store, kind="spirit", journey=journey, fate="limbo")
    screen = new_screen(locale="fr-FR")
    fits_the_room(screen.open("/history?game=spirit"))
    fits_the_room(screen.tap("La Mariée").tap("Lire la chronique").sees("Une porte s’ouvre."))
    name, text = download(screen, "Télécharger en Markdown")
    assert (name, "## La chronique" in text) == ("spirit-vendredi-soir.md", True)
