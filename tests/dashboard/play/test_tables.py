"""Several tables on one Velada: each has its own invitation, and its guests follow it alone."""

from random import Random

import pytest

from dashboard.play import invitations as module
from dashboard.play.invitations import invitations_in
from db.archive import players
from db.decks.starter import THEMES, starter_deck
from db.games import journeys, lobby, log, spirit
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas import ending
from engine.espinas.setup import open_game
from tests.dashboard.play.guests import Device, begun_in_tab
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.test_invitations import ASK, JOINING, REFUSED, begun
from tests.db.evenings import eventful, play
from tests.db.seances import seance

GROUP, OTHERS = ("Ana", "Bruno", "Chloé"), ("Ana", "Maya", "Théo")


class Table:
    """An owner's tab with an invitation, Ana's phone and a second shared screen."""

    def __init__(self, store, name, game=None, kind="espinas"):
        self.store, self.game = store, game or begun(store, GROUP)
        self.owner = Paper(store, kind, self.game).tap("Invite phones")
        self.code = invitations_in(store.folder).of_game(self.game).code
        self.phone = Device(store, f"{name} phone", self.code).tap("Ana")
        self.screen = Device(store, f"{name} screen", self.code).tap(ASK)
        self.owner.catch_up().tap("Let it in")
        self.screen.catch_up()

    def end(self):
        play(self.store, self.game, ending.abandon)
        return self

    def places(self):
        """Where its guests are when they open their page afresh."""
        return [guest.reconnected().place for guest in (self.phone, self.screen)]


def test_four_tables_with_the_same_names_each_play_again_and_are_sent_nothing_of_another(store):
    tables = [Table(store, name) for name in "abcd"]
    games = {table: [table.game] for table in tables}
    for table in tables:
        table.end().screen.catch_up().tap("Play again")
        games[table].append(table.screen.place[0])
        for each in tables:
            assert each.places() == [(games[each][-1], "0"), (games[each][-1], "")]
    assert len({game for own in games.values() for game in own}) == 8
    for table in tables:
        theirs = [game for other in tables if other is not table for game in games[other]]
        for game in theirs:
            table.screen.send({}, kind="go", name=f"/game?id={game}")
            assert table.phone.reconnected(game).place == (games[table][-1], "0")
        sent = table.phone.catch_up().sent + table.screen.sent + table.owner.catch_up().page.html
        assert [game for game in theirs if game in sent] == []


@pytest.mark.parametrize(
    ("ended", "same_tab", "names", "follows"),
    [
        (True, True, GROUP, True),
        (True, True, ("Bruno", "ANA", "Zoé", "Maya"), True),
        (False, True, GROUP, False),
        (True, False, GROUP, False),
        (True, True, OTHERS, False),
    ],
)
def test_guests_follow_only_the_game_that_their_table_begins_next(store, ended, same_tab, names, follows):
    table = Table(store, "a").end() if ended else Table(store, "a")
    new = begun_in_tab(store, begun(store, names), table.game if same_tab else "")
    assert [game for game, _ in table.places()] == [new if follows else table.game] * 2
    assert (new in table.owner.catch_up().page.html) == follows


def test_a_screen_with_no_invitation_is_offered_only_its_own_groups_next_game(store):
    first = begun(store, GROUP)
    play(store, first, ending.abandon)
    own, invited, others = begun(store, GROUP), Table(store, "b").game, begun(store, OTHERS)
    html = Paper(store, "espinas", first).page.html
    assert [game in html for game in (own, invited, others)] == [True, False, False]


def test_the_owner_can_bring_a_table_that_did_not_follow_but_not_another_group_at_play(store):
    table, _ = Table(store, "a"), Table(store, "b", begun(store, OTHERS))
    new = begun(store, GROUP)
    owner = Paper(store, "espinas", new).tap("Invite phones")
    assert owner.text.count("Bring the phones") == 1
    owner.tap("Bring the phones from the game of Ana, Bruno and Chloé")
    assert table.places() == [(new, "0"), (new, "")]
    assert len(invitations_in(store.folder).all) == 2
    assert table.game not in table.phone.reconnected().sent, "an unfinished game is not one to go back to"


def test_closing_one_table_leaves_the_others(store):
    one, two = Table(store, "a"), Table(store, "b")
    one.owner.tap("Close the invitation")
    assert "The evening is over" in one.phone.catch_up().text
    assert two.phone.catch_up().place == (two.game, "0")


def test_two_screens_that_both_play_again_begin_one_game_and_a_seat_begins_none(store):
    table = Table(store, "a").end()
    second = table.screen.catch_up().reconnected()
    assert REFUSED in table.phone.catch_up().send({}, kind="command", name="again").page.html
    assert table.screen.tap("Play again").place == second.tap("Play again").place
    assert len(lobby.unfinished(store)) == 1


def test_playing_again_keeps_the_setup(store):
    deal = spirit.shuffled("fr", Random(0))
    first = spirit.start(store, GROUP, 0, "fr", deal=deal)
    table = Table(store, "a", first, "spirit")
    table.owner.tap("Back to the game").tap("Abandon the game").tap("Yes: Abandon the game")
    again = log.load(store, SPIRIT, table.screen.catch_up().tap("Play again").place[0]).state
    assert (again.players, again.lang, bool(again.cards), again.result) == (GROUP, "fr", True, None)

    table = Table(store, "b", log.start(store, ESPINAS, open_game(GROUP, Random(0), "easy", lang="es"))).end()
    again = log.load(store, ESPINAS, table.screen.catch_up().tap("Play again").place[0]).state
    assert (again.players, again.mode, again.lang, again.deal, again.result) == (
        GROUP,
        "easy",
        "es",
        None,
        None,
    )


def test_playing_again_still_leaves_out_the_tables_themes(store):
    facts = open_game(
        GROUP, Random(0), cards=starter_deck("en", THEMES), dealt=True, starter=True, left_out=THEMES
    )
    table = Table(store, "a", log.start(store, ESPINAS, facts)).end()
    deal = log.load(store, ESPINAS, table.screen.catch_up().tap("Play again").place[0]).state.deal
    assert set(deal.left_out) == set(THEMES)
    assert {*deal.events, *deal.locations} <= set(starter_deck("en", THEMES))


def test_a_guest_begins_no_game_of_the_owners_journey(store):
    table = Table(store, "a", seance(store, journeys.create(store, "Thursdays")), "spirit")
    assert "Play again" not in table.screen.text
    assert REFUSED in table.screen.send({}, kind="command", name="again").page.html


def test_a_seat_survives_a_rename_now_and_in_the_next_game(store):
    eventful().save(store)
    table = Table(store, "a")
    players.rename(store, "Ana", "Anita")
    assert (table.phone.catch_up().place, "Anita" in table.phone.text) == ((table.game, "0"), True)
    new = begun_in_tab(store, begun(store, ("Bruno", "Ana", "Anita")), table.end().game)
    assert table.phone.reconnected().place == (new, "2")


@pytest.mark.parametrize("hours", [-30, 30])
def test_a_seat_survives_a_clock_that_jumps_and_a_restart_after_it(store, monkeypatch, hours):
    table, now = Table(store, "a"), module.time.time
    monkeypatch.setattr(module.time, "time", lambda: now() + hours * 3600)
    invitations_in(store.folder).close_lapsed()
    invitations_in.cache_clear()
    invitations_in(store.folder).resume()
    assert table.phone.reconnected().place == (table.game, "0")
    assert invitations_in(store.folder).all[0].lapses - module.time.time() == pytest.approx(12 * 3600, abs=60)


def test_a_seat_survives_a_data_folder_that_vanishes_for_a_moment(store):
    table, away = Table(store, "a"), store.folder.with_name("away")
    store.folder.rename(away)
    invitations_in(store.folder).close_lapsed()
    assert "You keep your seat" in table.phone.catch_up().text
    away.rename(store.folder)
    assert table.phone.catch_up().place == (table.game, "0")


def test_the_first_request_after_a_restart_is_admitted(store):
    table, restarted, admitted = Table(store, "a"), module.Invitations(store.folder), []
    restarted.listen = lambda port: admitted.append(bool(restarted.admitting(table.code, "a phone"))) or port
    restarted.resume()
    assert admitted == [True]


def test_a_second_velada_on_the_folder_keeps_its_own_seats(store):
    table, second = Table(store, "a"), module.Invitations(store.folder)

    def listen(port):
        if port == invitations_in(store.folder).port:
            raise module.VeladaError("port_busy", port=port)
        return 2

    second.listen = listen
    second.resume()
    second.open(store, other := begun(store, OTHERS))
    assert [each.game for each in second.all] == [other]
    second.close(other)
    invitations_in.cache_clear()
    invitations_in(store.folder).resume()
    assert table.phone.reconnected().place == (table.game, "0")


def test_with_a_public_address_a_seat_waits_for_the_owner_and_shows_the_table(store):
    invitations_in(store.folder).public_url = "https://games.example.org"
    game = begun(store, GROUP)
    owner = Paper(store, "espinas", game).tap("Invite phones")
    assert "https://games.example.org/join/" in owner.text
    friend, stranger = Device(store, "friend").tap("Bruno"), Device(store, "stranger").tap("Bruno")
    assert (friend.place, "Waiting for the host" in friend.text, game in friend.sent) == (
        JOINING,
        True,
        False,
    )
    assert owner.catch_up().text.count("asks for Bruno's seat") == 2
    owner.press(next(button for button in owner.page.buttons if button["label"] == "Let it in"))
    assert (friend.catch_up().place, stranger.catch_up().place) == ((game, "1"), JOINING)
    assert 'id="board"' in friend.page.html
    assert 'id="board"' not in friend.tap("Show only my seat").catch_up().page.html


def test_a_phone_goes_back_to_write_up_an_earlier_game_and_is_told_when_the_next_waits_for_it(store):
    table = Table(store, "a", seance(store), "spirit")
    names = lobby.heading(store, table.game).players
    new = begun_in_tab(store, begun(store, names), table.game)
    owner = Paper(store, "espinas", new)
    owner.press(next(button for button in owner.page.buttons if button.get("data-action") == "tell_scene"))
    phone = table.phone.reconnected().tap("Write up game 1: Spirit").tap("Write the story")
    phone.fill(**{"question-0": "Who called?"}).pause()
    assert log.load(store, SPIRIT, table.game).state.log[0].question == "Who called?"
    assert "The next game is waiting for you" not in phone.text
    Paper(store, "espinas", new, viewer=0).send({}, kind="move", name="name_narrator narrator=0")
    assert "The next game is waiting for you" in phone.catch_up().text
    assert "The game is waiting for you" in phone.tap("Go to it").tap("Rules").text
