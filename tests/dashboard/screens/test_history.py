import re
from datetime import date

from dashboard.stories import titles
from db.archive import history, players
from db.games import journeys, levels
from engine.spirit.journey import Level
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance

NAME = "<b>*Z*</b> $x$ :smile:"


def ranks(page):
    return re.findall(r'class="entry-rank">(.*?)<', page.markup())


def title(store, game):
    return titles.title(history.entry(store, game))


def test_games_are_listed_ranked_found_and_deleted(store, page):
    game = eventful("La muñeca del sótano").save(store)
    for score in (*range(50, 100, 5), 95, None):
        result(store, score, mode="easy", day=date(2025, 1, 1))
    page.open("/history").sees("13 games").tap("Next").refresh().sees("2 of 2")
    assert ranks(page.tap("Ranking").sees("12 games ranked"))[:4] == ["1", "1", "3", "4"]
    assert ranks(page.tap("Last")) == ["11", "12", "–"]

    page.tap("Games").fill("Search the stories", 'SOTANO "muneca').sees("Found in 1 game")
    assert re.findall("<mark>(.*?)</mark>", page.markup()) == ["muñeca", "sótano"]
    page.tap(title(store, game)).sees("Rank 12 of 12")
    page.tap("Delete the game").tap("Yes: Delete the game").sees("The game was deleted.").sees("12 games")
    page.open(f"/story?id={game}").sees("That game is not here")


def test_a_damaged_game_can_be_found_and_deleted(store, page):
    damaged = eventful().save(store)
    with store.write() as session:
        session.connection().exec_driver_sql("UPDATE step SET facts = '[' WHERE number = 3")
    page.open("/history?q=ceiling").tap(title(store, damaged)).sees("cannot be replayed")
    page.tap("Delete the game").tap("Yes: Delete the game")
    assert history.rank(store, damaged) is None


def test_an_unfinished_game_shows_nothing(store, page):
    game = Kept().explore().save(store)
    page.open(f"/story?id={game}").sees("Still face down")
    page.open("/history?q=905").sees("No ended game")
    page.open("/charts").sees("Nothing to chart yet").open("/players").sees("Iñaki")
    assert page.leaked(["hanging from", "metal punch", "Room 905"]) == []


def four_games(store):
    eventful().save(store)
    result(store, 60, mode="easy", day=date(2025, 1, 1), players=("Anna", "Bruno", "Chloé"))
    result(store, 90, day=date(2024, 1, 1), players=("Anna", "Bruno", "Chloé"))  # their one normal game
    seance(store, right_card=False)


def test_the_charts_filters_outlast_a_refresh(store, page):
    four_games(store)
    page.open("/charts").sees("The record is 60.")
    page.select("Group", "Ana, Bruno, Chloé, Iñaki").refresh().sees("The record is 35.")
    page.select("Group", "Every group").select("Mode", "Normal").sees("The record is 90.")
    page.open("/charts").fill("From", "02/01/2025").refresh().sees("The record is 35.")
    # A day that does not exist is refused, and never leaves the last good one in force.
    page.fill("From", "January 2025").fill("To", "2025").sees("The record is")
    assert "The record" not in page.fill("From", "31/02/2025").sees("31/02/2025").text()


def test_the_charts_open_on_the_only_game_that_was_played(store, page):
    seance(store, right_card=False)
    page.open("/charts").sees("Wins by Spirit")


def test_players_are_merged_and_renamed(store, page):
    four_games(store)
    page.open("/players").tap("Ana").sees("2 Scenes recalled of 2").sees("Whose Scenes Ana remembers")
    page.tap("Rename or merge").select("Name to keep", "Bruno").sees("cannot be one person")
    page.open("/players").tap("Anna").tap("Rename or merge").select("Name to keep", "Ana")
    page.tap("Merge").sees("“Anna” was merged into “Ana”.")
    page.fill("New name", "bruno").tap("Rename").sees("already a player called “Bruno”")
    page.fill("New name", NAME).tap("Rename").sees(f"“Ana” is now “{NAME}”.")
    page.refresh().tap("Back").sees(f"Whose Scenes {NAME} remembers")
    assert [(p.name, p.games) for p in players.roster(store)][:2] == [(NAME, 4), ("Bruno", 4)]


def test_a_journeys_games_are_read_in_the_readers_language_and_only_an_imported_one_deleted(store, new_page):
    journey = journeys.create(store, "Vendredi soir")
    played = seance(store, journey, ghost="La Mariée")
    levels.save(store, journey, Level(played, "Une porte s’ouvre."))
    past = result(store, kind="spirit", journey=journey, fate="limbo")
    page = new_page("fr-FR").open("/history").tap("Spirit", -1)
    page.tap("La Mariée").sees("Le Fantôme rejoint l’Au-delà.")
    assert not page.buttons("Supprimer la partie")
    ((link, _),) = page.buttons("Corriger ou supprimer la partie")
    assert (link.proto.page, link.proto.query_string) == ("game", f"id={played}")
    page.tap("Lire la chronique").sees("Une porte s’ouvre.")

    page.open(f"/story?id={past}").tap("Supprimer la partie")
    assert re.search(r'class="say warning">[^<]*Limbes', page.markup())
    page.tap(re.compile("^Oui")).sees("1 partie")
    assert [entry.id for entry in history.latest(store).entries] == [played]
