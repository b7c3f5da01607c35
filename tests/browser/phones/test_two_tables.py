"""Two tables with the same names on one Velada, and what a phone does for its player."""

from itertools import zip_longest
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.ending import abandon
from engine.espinas.setup import open_game
from tests.browser.espinas.evening import seated, state
from tests.browser.harness import INSECURE, TABLET, Phone
from tests.browser.phones.party import Party
from tests.db.evenings import play
from tests.engine.espinas.night import PLAYERS

TRIO = PLAYERS[:3]
VIDEOS = """window.videos = []; const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () { videos.push(this); return play.call(this); };"""


def test_two_tables_play_at_once_and_neither_is_sent_a_byte_of_the_others_games(store, screen, new_screen):
    parties, links = [], []
    for lang in ("en", "fr"):  # The cards differ, so that each table's words are its own.
        facts = open_game(
            TRIO,
            Random(0),
            "easy",
            lang=lang,
            cards=starter_deck(lang),
            dealt=True,
            starter=True,
            deck=f"starter-{lang}",
        )
        links.append(link := screen.open(f"/game?id={log.start(store, ESPINAS, facts)}").invite())
        tablet = new_screen(link, Phone, folder=store.folder, size=TABLET)
        tablet.tap("This is not a phone: use it as a shared screen")
        screen.sees("asks to be a shared screen").tap("Let it in")
        tablet.sees("The Scene at 01:00")
        parties.append(Party(tablet, {0: new_screen(link, Phone, folder=store.folder).sit("Ana")}))
    screen.page.close()
    words = [
        [
            party.table.game_id(),
            link.rpartition("/")[2],
            *(card.text for card in state(party.table).deal.events),
        ]
        for party, link in zip(parties, links, strict=True)
    ]
    for games in zip_longest(*(party.play() for party in parties)):
        if all(len(game.regressions) > 1 for game in games):
            break
    one, two = parties
    play(store, one.table.game_id(), abandon)
    one.table.sees("Play again").tap("Play again").sees("The Scene at 01:00")
    expect(one.phones[0].page.locator("#play")).to_have_attribute("data-game", one.table.game_id())
    words[0].append(one.table.game_id())
    next(two.play())
    assert {two.table.game_id(), two.phones[0].game_id()} == {words[1][0]}
    for party, own, others in ((one, *words), (two, *words[::-1])):
        for device in (party.table, party.phones[0]):
            assert (device.leaked(others), own[0] in device.leaked(own)) == ([], True)


def test_a_phone_joins_by_the_short_code_stays_awake_changes_language_and_hears_the_evening_end(
    server, screen, new_screen
):
    link = seated(screen).invite()
    phone = new_screen(link, Phone)
    phone.context.clear_cookies()
    phone.page.add_init_script(VIDEOS)
    phone.page.goto(f"http://{INSECURE}:{urlsplit(link).port}")
    for typed, answer in (("000", "That code opens no table"), (screen.short_code, "Who are you?")):
        phone.page.get_by_label("Code").fill(typed)
        phone.page.get_by_role("button", name="Join").click()
        expect(phone.page.locator("h1")).to_have_text(answer)
    phone.sit("Ana").page.wait_for_function("videos.some((video) => !video.paused && video.currentTime > 0)")
    assert phone.field("Note").get_attribute("autocorrect") == "off"

    phone.fill("Note", "Fog").tap("Français").sees("La Scène de 01:00").refresh().sees("La Scène de 01:00")
    assert phone.field("Note").input_value() == "Fog"
    server.process.terminate()
    expect(phone.page.locator(".connection:visible")).to_contain_text(
        "la soirée est finie", use_inner_text=True
    )
    server.process.wait()
