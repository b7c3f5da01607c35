"""Whole games with phones, on an insecure origin."""

import re

import pytest
from playwright.sync_api import expect

from dashboard.shell.i18n import speaking
from engine.espinas import exploration
from tests.browser.espinas.evening import seated, state
from tests.browser.phones.party import Party, dealt
from tests.browser.room import axe_faults
from tests.dashboard.play.nights import may_know, secrets_of, tour
from tests.dashboard.stories.nights import silent
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, PLAYERS

IN_A_BROWSER = (390, 664)  # what Safari's bars leave of an iPhone 14
FAULTS = """html => {
    document.querySelector('#guest > div').innerHTML = html;
    const main = document.querySelector('#guest'), faults = [];
    const over = main.scrollHeight - main.clientHeight;
    if (over > 1) faults.push(`scrolls by ${over}`);
    if (main.scrollWidth > main.clientWidth + 1) faults.push('scrolls sideways');
    for (const target of main.querySelectorAll('button, summary, label:has(input)')) {
        const box = target.getBoundingClientRect();
        if (box.width && Math.min(box.width, box.height) < 43.5) faults.push(`small: ${target.innerText}`);
    }
    return faults;
}"""


def test_in_a_whole_dealt_game_no_phone_holds_anothers_secret_and_the_table_never_reveals(screen, new_phone):
    table = dealt(screen, PLAYERS[:4], "normal")
    phones = {seat: new_phone(table, name) for seat, name in enumerate(PLAYERS[:4])}
    before, held, votes = state(table), set(), 0
    for game in Party(table, phones).play():
        if game.result:
            break
        for seat, device in (*phones.items(), (None, table)):
            # Its frames are those since the move before.
            sent = set(device.leaked(secrets_of(game)))
            assert sent <= may_know(before, seat) | may_know(game, seat), (seat, game.stage)
            device.frames.clear()
            held |= sent
        assert not table.page.locator("#play[data-secret]").count()
        before, votes = game, votes + bool(game.poll)
    assert (game.result, votes) == ("won", 4)
    assert held >= {card.text for scene in game.scenes for card in (scene.location, scene.event)}
    assert table.taps == 1
    assert max(phone.taps for phone in phones.values()) <= 20
    for phone in phones.values():
        phone.sees("Dawn")


def test_two_phones_among_five_play_through_a_sleep_and_a_restart(server, screen, new_phone):
    table = dealt(screen, PLAYERS[:5])
    nieves = state(table).nieves
    party = Party(table, {seat: new_phone(table, PLAYERS[seat]) for seat in (nieves, (nieves + 2) % 5)})
    here, sleeper = table.page.locator(".present .here"), party.phones[nieves]
    table.sees("is speaking")
    party.phones.pop(nieves).sleep()
    table.sees("Pass them the screen first").sees("phone is asleep")
    sleeper.frames.clear()
    for number, game in enumerate(party.play()):
        if number == 3:
            assert [frame for frame in sleeper.frames if "update" in frame] == []
            party.phones[nieves] = sleeper.wake()
            expect(here).to_have_count(2)
            party.caught_up()
        if game.poll and len(game.poll.ballots) == 2:
            server.restart()
            for device in (table, *party.phones.values()):
                device.page.wait_for_function("document.documentElement.dataset.connection === ''")
            expect(here).to_have_count(2)
            table.settle()
    assert (game.result, min(phone.taps for phone in party.phones.values()) > 2) == ("won", True)


def test_a_characters_card_being_typed_keeps_its_cursor_while_another_phone_tells_a_scene(screen, new_phone):
    table = seated(screen)
    ana, chloe = new_phone(table, "Ana"), new_phone(table, "Chloé")
    chloe.tap("Type my Character's card").field("Name").press_sequentially("Lo")
    ana.tap("Save the Scene")
    expect(chloe.page.locator("#play")).to_have_attribute("data-step", "2")
    chloe.page.keyboard.type("la")
    chloe.tap("Save")
    table.sees("Lola")


def test_a_small_phone_still_tells_the_first_narrator_what_to_say(screen, new_phone):
    table = dealt(screen, PLAYERS[:4])
    narrator = new_phone(table, PLAYERS[state(table).nieves], size=IN_A_BROWSER)
    expect(
        narrator.page.locator(".lead", has_text="Say the Time, the Location and the yellow")
    ).to_be_visible()


def test_a_small_phone_still_sends_the_verifier_to_cards_that_were_not_typed(store, screen, new_phone):
    night = Kept(mode="easy")
    for _ in night.game.times:
        night.do(exploration.tell_scene, ANA)
    table = screen.open(f"/game?id={night.state('01:00', ANA).save(store)}")
    verifier = new_phone(table, "Iñaki", size=IN_A_BROWSER)
    expect(verifier.page.get_by_text("Look at the cards of 01:00")).to_be_visible()


def test_play_again_waits_for_a_phone_that_is_writing_and_fetches_one_that_slept(store, screen, new_phone):
    night = silent().resolve_the_rest()
    table = screen.open(f"/game?id={(old := night.save(store))}")
    writer, sleeper = new_phone(table, "Iñaki"), new_phone(table, "Ana").sleep()
    table.sees("Count the score").refresh().tap("Count the score")
    writer.fill("03:15: what happened?", "The lift went down.")
    new = table.tap("Play again").tap("Begin").game_id()
    expect(sleeper.wake().page.locator("#play")).to_have_attribute("data-game", new)
    assert writer.sees("Another game has begun").game_id() == old
    expect(writer.touch("Go to it").page.locator("#play")).to_have_attribute("data-game", new)
    table.visit(f"/game?id={old}").sees("The lift went down.")


@pytest.mark.parametrize(("lang", "is_dealt"), [("fr", True), ("es", False)])
def test_every_screen_of_a_seat_fits_a_phone_without_scrolling(store, screen, new_phone, lang, is_dealt):
    phone = new_phone(seated(screen), size=IN_A_BROWSER)
    with speaking(lang):
        pages = {each.page.html for each in tour(store, lang, is_dealt, PLAYERS) if each.seat is not None}
    phone.page.evaluate("import('velada/connection.js').then((connection) => connection.end())")
    phone.page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    faults, kinds = set(), set()
    for html in (html for html in pages if "data-awake" in html):
        kind = re.search(r'class="stack action [^>]*-(\w+/\w+)', html)[1]
        found = phone.page.evaluate(FAULTS, html) + (
            [] if kind in kinds or lang != "fr" else axe_faults(phone)
        )
        faults |= {f"{kind}: {fault}" for fault in found}
        kinds.add(kind)
    assert (sorted(faults), len(kinds)) == ([], 9), "\n".join(faults)
