"""Who gets which place, for how long, and what a guest is refused there."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from dashboard.play import invitations as module
from dashboard.play.invitations import invitations_in
from db.decks import library
from db.games import journeys, lobby, log, spirit
from db.games.espinas import ESPINAS
from engine.errors import VeladaError
from engine.espinas import ending
from engine.espinas.setup import open_game
from tests.dashboard.play.guests import Device, begun_in_tab
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept, eventful, play
from tests.db.seances import seance
from tests.engine.espinas.night import PLAYERS, opening

JOINING, ASK, REFUSED = ("joining", None), "This is not a phone: use it as a shared screen", "notice refused"


def begun(store, players=PLAYERS[:4]):
    return log.start(store, ESPINAS, open_game(players, Random(0), "easy"))


def invited(store, game, kind="espinas"):
    return Paper(store, kind, game).tap("Invite phones")


def shared_screen(store, owner):
    tablet = Device(store, "tablet").tap(ASK)
    owner.catch_up().tap("Let it in")
    return tablet.catch_up()


@pytest.fixture
def game(store):
    return log.start(store, ESPINAS, opening(mode="easy"))


@pytest.fixture
def owner(store, game):
    return invited(store, game)


def test_a_taken_seat_goes_to_no_second_phone_until_the_owner_frees_it(store, game, owner):
    first, second = Device(store, "first"), Device(store, "second")
    assert first.tap("Bruno").place == (game, "1")
    assert "Another phone has Bruno's seat" in second.tap("Bruno").text
    assert second.place == JOINING
    owner.catch_up().tap("Free the seat")
    assert first.send({}, kind="move", name="describe_character seat=1").place == JOINING
    assert second.catch_up().tap("Bruno").place == (game, "1")
    assert log.load(store, ESPINAS, game).step == 1


@pytest.mark.parametrize("key", ["db_full", "db_locked", "db_read_only", "db_unreachable", "db_damaged"])
def test_only_the_owner_is_told_which_file_is_at_fault(store, game, owner, monkeypatch, key):
    def fail(*_):
        raise VeladaError(key, path=store.path)

    tablet, phone = shared_screen(store, owner), Device(store, "phone")
    monkeypatch.setattr(log, "take", fail)
    monkeypatch.setattr(invitations_in(store.folder), "changing", fail)
    assert str(store.path) in owner.catch_up().send({}, kind="undo").text
    for guest in (tablet.send({}, kind="undo"), phone.tap("Bruno")):
        assert "the computer that runs Velada" in guest.text and store.folder.name + "/" not in guest.sent


def test_with_every_seat_taken_the_joining_screen_says_so_and_asks_for_no_name(store, game, owner):
    for name in log.load(store, ESPINAS, game).state.players:
        phone = Device(store, name)
        assert "Who are you?" in phone.text
        phone.tap(name)
    late = Device(store, "late")
    assert ("Every seat is taken" in late.text, "Tap your name" in late.text) == (True, False)


def test_of_six_phones_that_tap_one_name_at_once_one_gets_it(store, game, owner):
    phones = [Device(store, str(number)) for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        places = list(pool.map(lambda phone: phone.tap("Ana").place, phones))
    assert (places.count((game, "0")), places.count(JOINING)) == (1, 5)


def test_a_seated_phone_cannot_change_seats_or_become_the_table(store, game, owner):
    phone = Device(store, "phone").tap("Bruno")
    for name in ("sit/Ana", "ask", "free/Bruno", "invite", "renew", "uninvite", "let_in/100"):
        assert REFUSED in phone.send({}, kind="command", name=name).page.html
    assert phone.reconnected().place == (game, "1")
    assert "asks to be a shared screen" not in owner.catch_up().text


def test_a_seat_lasts_through_a_restart_and_follows_its_player_to_the_next_game(store, game, owner):
    ana, bruno = Device(store, "a").tap("Ana"), Device(store, "b").tap("Bruno")
    invitations_in.cache_clear()
    invitations_in(store.folder).resume()
    ana, bruno = ana.reconnected(), bruno.reconnected()
    assert ana.place == (game, "0")
    play(store, game, ending.abandon)
    again = begun_in_tab(store, spirit.start(store, ("Chloé", "Théo", "ANA"), 0), game)
    assert ana.catch_up().place == (game, "0"), "she may be writing at the ending"
    assert ana.tap("Go to it").place == ana.reconnected().place == (again, "2")
    assert bruno.catch_up().tap("Go to it").place == JOINING
    assert bruno.tap("Théo").place == (again, "1")


def test_an_invitation_opens_no_earlier_game_whatever_the_phone_asks_for(store):
    ended, unfinished = eventful("An old secret").save(store), begun(store)
    game = begun(store)
    later = begun(store)
    invited(store, game)
    phone = Device(store, "phone").tap("Ana")
    log.undo(store, ESPINAS, ended, log.load(store, ESPINAS, ended).step)
    for other in (ended, unfinished, later):
        assert phone.reconnected(other).place == (game, "0")
        assert phone.send({}, kind="go", name=f"/game?id={other}").place == (game, "0")
        assert other not in phone.sent
    invited(store, unfinished).tap("Bring the phones from the game of Ana, Bruno, Chloé and Iñaki")
    assert phone.catch_up().place == (unfinished, "0")


def test_a_seat_outlives_a_deleted_game(store, game, owner):
    phone = Device(store, "phone").tap("Ana")
    log.delete(store, game)
    assert "You keep your seat" in phone.catch_up().text
    again = begun_in_tab(store, begun(store), game)
    assert phone.catch_up().place == (again, "0")


def test_renewing_shuts_the_old_code_and_keeps_whoever_is_in(store, game, owner):
    seated, late = Device(store, "seated").tap("Ana"), Device(store, "late")
    owner.tap("Renew the code")
    assert (late.tap("Bruno").place, late.answer["last"], "Bruno" in late.text) == (JOINING, True, False)
    assert seated.reconnected().place == (game, "0")
    assert Device(store, "late").tap("Bruno").place == (game, "1")


def test_it_lapses_after_twelve_hours_unless_renewed_also_across_a_restart(store, game, owner, monkeypatch):
    phone, invitations, start = Device(store, "phone").tap("Ana"), invitations_in(store.folder), time.time()

    def after(hours):
        monkeypatch.setattr(module.time, "time", lambda: start + hours * 3600)
        monkeypatch.setattr(module.time, "clock_gettime", lambda _: hours * 3600)
        invitations._clock_offset = start
        restarted = module.Invitations(store.folder)
        restarted.resume()
        invitations.close_lapsed()
        return bool(restarted.all), bool(invitations.all)

    assert after(11.9) == (True, True)
    owner.tap("Renew the code")
    assert (after(23.8), after(24)) == ((True, True), (False, False))
    assert "The evening is over" in phone.catch_up().text


def test_closing_forgets_every_seat_and_a_damaged_file_opens_nothing(store, game, owner):
    phone = Device(store, "phone").tap("Ana")
    assert "The Scene at 01:00" in owner.tap("Close the invitation").text
    owner.tap("Invite phones")
    assert "The evening is over" in phone.catch_up().text
    assert Device(store, "phone").place == JOINING
    [file] = store.folder.glob("invitations-*.json")
    file.write_text('[{"code": 7')
    restarted = module.Invitations(store.folder)
    restarted.resume()
    assert restarted.all == []


def test_a_shared_screen_is_the_table_only_while_the_owner_says_so(store, game, owner):
    tablet = Device(store, "tablet").tap(ASK)
    [number] = invitations_in(store.folder).all[0].asking
    assert (f"screen {number}" in tablet.text, f"Screen {number} asks" in owner.catch_up().text) == (
        True,
        True,
    )
    assert tablet.send({}, kind="command", name=f"let_in/{number}").place == JOINING
    owner.tap("Let it in")
    assert "The Scene at 01:30" in tablet.catch_up().tap("Ana").text
    assert "The Scene at 01:00" in tablet.tap("Undo: Scene").text
    owner.catch_up().tap("Phones").tap("Remove")
    assert tablet.tap("Ana").place == JOINING
    assert log.load(store, ESPINAS, game).state.scenes == ()


@pytest.mark.slow
@pytest.mark.parametrize("seat", [None, "Ana"])
@pytest.mark.parametrize("kind", ["espinas", "spirit"])
def test_at_an_ending_a_guest_is_offered_and_allowed_nothing_of_the_archive(store, kind, seat):
    game = eventful().save(store) if kind == "espinas" else seance(store, journeys.create(store, "Thursdays"))
    owner = invited(store, game, kind)
    guest = Device(store, "phone").tap(seat) if seat else shared_screen(store, owner)
    assert guest.place[0] == game
    assert [word for word in ("href=", 'data-do="go"', "Rank ", "Delete") if word in guest.page.html] == []
    for panel in ("delete", "phones"):
        assert guest.send({}, panel=panel).page.root["data-panel"] == ""
        for command in ("delete", "uninvite"):
            assert REFUSED in guest.send({}, kind="command", name=command, panel=panel).page.html
    for address in ("/history", "/data", "/", ""):
        assert REFUSED in guest.send({}, kind="go", name=address).page.html
    assert lobby.heading(store, game).ended
    assert invitations_in(store.folder).all[0].code not in guest.sent


@pytest.mark.parametrize("kind", ["espinas", "spirit"])
def test_what_a_guest_is_sent_of_an_ending_is_the_same_whatever_else_the_group_has_played(store, kind):
    game = eventful().save(store) if kind == "espinas" else seance(store)
    guests = shared_screen(store, invited(store, game, kind)), Device(store, "phone").tap("Ana")

    def sent():
        return [guest.reconnected().page.html for guest in guests]

    before = sent()
    Kept().explore().win().save(store), eventful("Another night").save(store), seance(store)
    assert sent() == before


def test_a_guest_is_not_sent_the_groups_deck(store):
    eventful().save(store)
    game = log.start(store, ESPINAS, opening(deck=library.decks(store)[0].id))
    assert "Room 905" in Paper(store, "espinas", game).page.html
    tablet, phone = shared_screen(store, invited(store, game)), Device(store, "phone").tap("Ana")
    assert ("terms" in tablet.page.boxes, "Room 905" in tablet.sent + phone.sent) == (True, False)
