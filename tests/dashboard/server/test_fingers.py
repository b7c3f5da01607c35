import asyncio
from functools import partial
from random import Random

import pytest

from dashboard.server import fingers
from dashboard.server.fingers import Circle, Touches
from db.games import log
from db.games.spirit import SPIRIT
from engine.actions import TABLE, allowed
from engine.spirit import board, contact, dealing, rules, ways
from engine.spirit.actions import actions
from tests.engine.spirit.hands import nudged
from tests.engine.spirit.table import Dealt

MEDIUMS = (1, 2, 3)


class Line:
    def __init__(self, game, seat):
        self.game, self.seat, self.frames, self.down = game, seat, [], {}
        self.more = {"board": seat is None}

    def send(self, message):
        self.frames.append(message["fingers"])


class Room:
    """A shared screen and four phones, tick by tick. Ana, at seat 0, is the Spirit."""

    def __init__(self, store, way="phones", stage="answer"):
        table = Dealt().play(ways.choose_way, way)
        if stage == "answer":
            table.ask().play(dealing.begin_answer)
        else:
            table.exchange().exchange().exchange().play(dealing.lay_out, Random(0))
        self.store, self.id = store, log.start(store, SPIRIT, table.facts)
        self.table, self.phones = Line(self.id, None), [Line(self.id, seat) for seat in range(4)]
        self.circle, self.lines = Circle(store, self.id), [self.table, *self.phones]
        self.phase_id = self.saved.phase_id
        self.circle.follow(self.saved)

    @property
    def saved(self):
        return log.load(self.store, SPIRIT, self.id)

    @property
    def seen(self):
        return self.table.frames[-1]

    def play(self, move, **given):
        self.circle.follow(log.play(self.store, SPIRIT, self.id, self.saved.step, partial(move, **given)))

    def tick(self, times=1):
        for _ in range(times):
            for line in self.lines:
                self.circle.hear(line, Touches(phase_id=self.phase_id, down=line.down, **line.more))
            self.circle.tick()
        return self

    def rest(self, *seats):
        for seat in seats:
            self.phones[seat].down = {7: (0, 0)}
        return self.tick(35)

    def pull(self, line, target, done):
        for _ in range(400):
            if done():
                return self
            line.down[7] = nudged(line.down[7], self.seen["at"], target)
            self.tick()
        raise AssertionError(self.seen)

    def spell(self, word, seat=0):
        for mark in word:
            self.pull(self.phones[seat], board.MARKS[mark], lambda m=mark: self.stopped_on(m))
        return self

    def stopped_on(self, mark):
        return self.seen["stopped"] and self.seen["mark"] == mark

    def lift(self, line):
        del line.down[7]
        self.circle.hear(line, Touches(phase_id=self.phase_id, down=line.down, lifted=7))
        return self.tick()

    def press(self, line, *keys):
        for key in keys:
            self.circle.hear(line, Touches(phase_id=self.phase_id, down=line.down, key=key))
        return self.tick(25 * len(keys))


@pytest.fixture
def room(store):
    return Room(store)


def test_it_starts_from_the_centre_once_every_finger_is_down(room):
    room.rest(0, 1, 3).phones[0].down[7] = (0.8, 0)
    assert (room.tick(40).seen["phase"], room.seen["awaited"], room.seen["at"]) == ("gathering", [2], [0, 0])
    assert (room.rest(2).tick(10).seen["phase"], room.seen["at"]) == ("moving", [0, 0])


def test_a_finger_that_lifts_before_it_starts_ends_nothing(room):
    room.rest(0, 1, 2).phones[3].down = {7: (0, 0)}
    assert room.tick(10).seen["phase"] == "breath"
    assert room.lift(room.phones[1]).seen["phase"] == "gathering"


def test_any_lifted_finger_ends_the_answer_which_is_one_step(room):
    before = room.saved.step
    room.rest(0, *MEDIUMS).spell("HI").spell(["sun"], seat=2)
    assert (room.saved.step, room.lift(room.phones[3]).seen["phase"]) == (before, "ended")
    room.circle.save()
    game = room.saved.state
    assert (room.saved.step, game.stage, game.current.trace.marks) == (
        before + 1,
        "conscience",
        ("H", "I", "sun"),
    )


@pytest.mark.parametrize("loss", ["cancelled", "dropped", "silent"])
def test_a_lost_finger_pauses_it_and_nothing_is_lost(room, loss, monkeypatch):
    room.rest(0, *MEDIUMS).spell("N")
    if loss == "cancelled":
        room.phones[2].down = {}
    else:
        room.lines.remove(room.phones[2])
        if loss == "dropped":
            room.circle.forget(room.phones[2])
        else:
            monkeypatch.setattr(fingers, "monotonic", lambda real=fingers.monotonic: real() + fingers.SILENCE)
    assert (room.tick().seen["phase"], room.seen["awaited"]) == ("paused", [2])
    assert room.lift(room.phones[1]).seen["phase"] == "paused"

    room.phones[2] = Line(room.id, 2)
    room.lines.append(room.phones[2])
    room.rest(1, 2).spell("O").lift(room.phones[0]).circle.save()
    assert room.saved.state.current.trace.spelt == "NO"


def test_no_screen_can_tell_who_pulled_or_lifted_and_a_pad_is_told_only_what_the_eye_shows(store):
    def frames(seat):
        room = Room(store).rest(0, *MEDIUMS).spell("SEA", seat)
        return [[{**f, "phase_id": ""} for f in line.frames] for line in room.lift(room.phones[seat]).lines]

    table, phone, *_ = told = frames(0)
    assert told == frames(2)
    assert {key for frame in phone for key in frame} == table[-1].keys() - {"at", "resting"}
    assert (table[-1]["mark"], table[-1]["stops"]) == ("A", [False] * 3)


def test_a_remote_seat_is_sent_the_board_as_it_moves(room):
    room.phones[1].more["board"] = True
    remote = room.rest(0, *MEDIUMS).spell("B").phones[1]
    assert {tuple(frame["at"]) for frame in remote.frames} == {
        tuple(frame["at"]) for frame in room.table.frames
    }
    assert remote.frames[-1] == room.seen


def test_keys_count_only_from_a_finger_that_is_on_the_triangle(room):
    room.rest(0, *MEDIUMS).press(room.table, "right").press(room.phones[0], "left", "stop")
    assert (room.seen["mark"], room.seen["stops"]) == ("sun", [False])


def test_a_mouse_or_a_keyboard_stands_in_for_every_dead_phone_and_for_no_live_one(room):
    room.lines, room.table.down = [room.table, *room.phones[:2]], {7: (0, 0)}
    assert room.rest(0, 1).seen["missing"] == 1
    room.table.more["alone"], room.phones[1].down = True, {}
    assert room.tick().seen["missing"] == 1
    assert room.rest(1).press(room.table, "right").seen["mark"] == "moon"


def test_the_same_letter_twice_is_marked(room):
    room.rest(0, *MEDIUMS).spell("AL").pull(room.phones[0], (0, 0), lambda: room.seen["mark"] != "L")
    assert room.spell("L").seen["stops"] == [False, False, True]


def test_at_the_revelation_only_the_mediums_move_it_and_the_nearest_ghost_is_chosen(store):
    room = Room(store, stage="choice")
    assert room.rest(0, 1, 2).seen["awaited"] == [3]
    room.rest(3).phones[0].down[7] = (1.4, 0)
    assert (room.tick(20).seen["at"], room.lift(room.phones[0]).seen["phase"]) == ([0, 0], "moving")
    room.pull(room.phones[1], board.PLACES[3], lambda: room.seen["mark"] == "3").lift(
        room.phones[2]
    ).circle.save()
    cards = room.saved.state.cards
    assert (cards.chosen, cards.trace.stops) == (cards.six[3], ())


def test_a_tablet_waits_for_a_finger_each_and_ignores_a_later_touch(store):
    room = Room(store, "tablet")
    room.table.down = dict.fromkeys(range(3), (0, 0))
    assert room.tick().seen["missing"] == 1
    room.table.down[3] = (0, 0)
    room.tick(35).table.down[7] = (1.4, 0)
    assert (room.tick(20).seen["at"], room.lift(room.table).seen["phase"]) == ([0, 0], "moving")


def test_the_shared_screen_stands_in_for_a_seat_with_no_phone(room):
    room.table.down = {7: (0, 0)}
    room.rest(0, 1, 2).pull(room.table, board.MARKS["moon"], lambda: room.stopped_on("moon"))
    assert room.lift(room.table).seen["phase"] == "ended"


def test_it_does_not_wait_for_a_medium_who_has_gone_home():
    game = Dealt().play(ways.choose_way, "phones").exchange().play(rules.medium_leaves, 2, 1)
    assert ways.fingers(game.ask().play(dealing.begin_answer).game) == (0, 1, 3)


def test_the_way_can_change_in_mid_answer_and_paper_needs_no_finger(room):
    room.rest(0, *MEDIUMS).spell("B").play(ways.choose_way, way="tablet")
    room.lines = [room.table]
    for phone in room.phones:  # Their pads have gone from their screens.
        room.circle.forget(phone)
    assert (room.tick().seen["phase"], room.seen["stops"]) == ("paused", [False])
    room.play(ways.choose_way, way="paper")
    assert allowed(actions(room.saved.state, TABLE, "end_answer"))
    room.play(ways.choose_way, way="phones")
    assert room.tick().seen["stops"] == []


def test_an_answer_that_the_table_has_ended_meanwhile_is_not_ended_again(room):
    room.rest(0, *MEDIUMS).spell("B").lift(room.phones[0])
    step = log.play(room.store, SPIRIT, room.id, room.saved.step, dealing.end_answer).step
    room.circle.save()
    assert (room.saved.step, room.saved.state.current.trace) == (step, None)


def test_an_answer_that_cannot_be_saved_says_so_and_can_be_ended_again(room):
    room.rest(0, *MEDIUMS).spell("B").lift(room.phones[0])
    aside = room.store.path.rename(room.store.path.with_suffix(".aside"))
    room.store.path.write_bytes(b"damaged " * 512)
    room.circle.save()
    assert room.tick().seen["phase"] == "unsaved"
    aside.replace(room.store.path)
    room.rest(0).lift(room.phones[0]).circle.save()
    assert room.saved.state.current.trace.spelt == "B"


def test_an_undone_answer_starts_afresh(room):
    room.rest(0, *MEDIUMS).spell("B").lift(room.phones[0]).circle.save()
    room.circle.follow(log.undo(room.store, SPIRIT, room.id, room.saved.step))
    assert (room.tick().seen["phase"], room.seen["at"], room.seen["stops"]) == ("gathering", [0, 0], [])


def test_a_paused_answer_waits_for_its_screens_and_is_forgotten_after_ten_minutes(room, monkeypatch):
    room.rest(0, *MEDIUMS).spell("B")

    async def back_after(seconds):
        monkeypatch.setattr(fingers, "monotonic", lambda clock=fingers.monotonic: clock() + seconds)
        await asyncio.sleep(0.1)
        room.table.frames.clear()
        fingers.hear(room.table, {"phase_id": room.phase_id})
        while not room.table.frames:
            await asyncio.sleep(0.01)
        return room.seen["phase"], room.seen["begun"], room.seen["stops"]

    async def invitations():
        fingers._circles[room.id] = room.circle, asyncio.create_task(room.circle.run())
        return [await back_after(540), await back_after(601)]

    assert asyncio.run(asyncio.wait_for(invitations(), 60)) == [
        ("paused", True, [False]),
        ("gathering", False, []),
    ]


def test_fingers_of_another_moment_count_for_nothing(room):
    room.phase_id = "0-0"
    assert room.rest(0, *MEDIUMS).table.frames == []


def test_an_answer_ends_by_itself_at_its_limit(room, monkeypatch):
    monkeypatch.setattr(contact, "LONGEST", 330)
    assert room.rest(0, *MEDIUMS).tick(10).seen["phase"] == "ended"


@pytest.mark.parametrize(
    "down",
    [
        {"1": [float("nan"), 0]},
        {"1": [0, 4]},
        {"1": [0]},
        {"a": [0, 0]},
        [],
        dict.fromkeys(range(11), (0, 0)),
    ],
)
def test_touches_past_the_limits_are_ignored(room, down):
    async def circles(down):
        fingers.hear(room.table, {"phase_id": room.phase_id, "down": down})
        await asyncio.sleep(0)
        return len(fingers._circles)

    assert [asyncio.run(circles(each)) for each in (down, {"1": [0, 3]})] == [0, 1]
