from random import Random

from db.decks import edits
from db.decks.starter import starter_deck
from db.games import lobby, log
from db.games.espinas import ESPINAS
from engine.espinas.setup import open_game

PLAYERS = ("Ana", "Bruno", "Chloé")
NO_BOX = "No, use cards on the screen"


def with_the_box(store, deck=""):
    log.start(store, ESPINAS, open_game(PLAYERS, Random(0), deck=deck, table_deals=True))


def begun(page, store):
    page.tap("Begin")
    return log.load(store, ESPINAS, lobby.latest(store, "espinas").id).state


def test_after_the_box_a_first_dealt_game_is_easy_and_uses_a_deck_that_can_deal(page, store):
    with_the_box(store, edits.create(store, "Ours", "en", starter_deck("en")[:8]).id)
    game = begun(page.open("/espinas").tap(NO_BOX).sees("hospital horror"), store)
    assert (game.mode, game.deck) == ("easy", "starter-en")


def test_a_deck_that_cannot_deal_says_what_it_lacks_and_offers_no_begin(page, store):
    with_the_box(store, edits.create(store, "Ours", "en", starter_deck("en")[:8]).id)
    page.open("/espinas?box=no").select("Which deck?", "Ours").sees("grey Events")
    assert page.buttons("Begin") == []


def test_the_length_and_the_themes_left_out_outlast_a_game_with_the_box(page, store):
    with_the_box(store)
    page.open("/espinas?box=no").tap("Normal: 10 Scenes").app.button_group(key="themes").set_value(["gore"])
    begun(page, store)
    with_the_box(store)
    game = begun(page.open("/espinas?box=no").sees("Left out: gore."), store)
    assert (game.mode, game.deal.left_out) == ("normal", ("gore",))
    assert {*game.deal.events, *game.deal.spares} <= set(starter_deck("en", ["gore"]))


def test_play_again_sets_up_that_tables_game_although_another_table_has_begun_a_later_one(page, store):
    own = log.start(store, ESPINAS, open_game(PLAYERS, Random(0), "easy", lang="fr", table_deals=True))
    log.start(store, ESPINAS, open_game(("Maya", "Théo", "Zoé"), Random(0), table_deals=True))
    game = begun(page.open(f"/espinas?after={own}"), store)
    assert (game.players, game.mode, game.lang) == (PLAYERS, "easy", "fr")
