"""Random play from every role, with drafts, corrections, undo and redo. Each typed word is a marker."""

import re
from random import Random

import pytest

from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.regression import suggested_verifier
from tests.dashboard.play.screen import Paper
from tests.engine.espinas.night import opening

GRAVE = ("abandon", "delete", "kill", "leave", "invite", "finish")
ODDS = {"move": 5, "undo": 2, "redo": 0.7, "command": 2}
COVERED = {("undo", True), ("redo", True), ("tell_scene", False), ("make_statement", True)}
MARKER = re.compile(r"zq\d+x")


def seen_by_the_table(game):
    """What an undo by a seat must never change, since it was learnt or paid for."""
    attempts = [(each.time, each.looked, len(each.attempts), each.thorn and 1) for each in game.regressions]
    verdicts = [attempt.verdicts for each in game.regressions for attempt in each.attempts]
    return attempts, verdicts


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_screen_is_sent_a_note_outside_a_reveal_that_warned_and_no_seat_gains_by_undoing(store, seed):
    rng, game = Random(seed), log.start(store, ESPINAS, opening(3, mode="easy"))
    screens = [Paper(store, "espinas", game, viewer=seat) for seat in (None, None, 0, 2)]
    # By marker: the screens that may have it in a box, since they typed it or asked for it after a warning.
    holders, done, state = {}, set(), log.load(store, ESPINAS, game).state
    for turn in range(1000):
        if turn >= 260 and done >= COVERED:
            break
        screen = rng.choices(screens, (5, 1, 2, 2))[0].catch_up()
        if screen.page.form.startswith(("scene-", "correct-")) and rng.random() < 0.5:
            holders[marker := f"zq{turn}x"] = {screen}
            screen.fill(note=f"Attic, {marker}").pause()
        buttons = [b for b in screen.page.buttons if b["data-do"] != "go" and b["data-action"] not in GRAVE]
        if not buttons:
            continue
        [button] = rng.choices(buttons, [ODDS.get(b["data-do"], 1) for b in buttons])
        before, action = state, button["data-action"]
        screen.press(button)
        state = log.load(store, ESPINAS, game).state
        done.add((action, screen.seat is None))
        if action == "show_draft":
            holders |= {marker: {screen} for marker in MARKER.findall(screen.page.html)}
        if action == "undo" and screen.seat is not None:
            assert seen_by_the_table(state) == seen_by_the_table(before)
        for marker in MARKER.findall(repr(state.scenes)):  # Once saved, it is face down for everyone.
            holders[marker] = set()
        for each in screens:
            sent, panel = set(MARKER.findall(str(each.catch_up().answer))), each.page.root["data-panel"]
            allowed = {marker for marker in sent if each in holders[marker]}
            if panel.startswith("correct/"):
                allowed |= set(MARKER.findall(state.scene(panel.removeprefix("correct/")).note))
                allowed |= set(MARKER.findall(str(each.page.draft)))
            elif each.page.form.startswith("correct-"):
                raise AssertionError("A correction's form is outside its reveal")
            if state.stage in ("verify", "reward", "wrong"):
                verifies = each.seat == suggested_verifier(state, state.regression.seat)
                if verifies or "data-secret" in each.page.root or state.poll:
                    allowed |= set(MARKER.findall(state.scene(state.regression.time).note))
            assert sent <= allowed, (turn, action, each.seat, panel)
    assert done >= COVERED
