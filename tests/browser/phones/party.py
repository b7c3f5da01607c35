"""A dealt game of Espinas, each move made on its player's phone or, for want of one, at the table."""

from random import Random

from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.actions import TABLE, allowed
from engine.espinas.actions import actions
from engine.espinas.setup import open_game
from engine.espinas.view import view
from tests.browser.espinas.evening import state

FAILED, PUT_TO_A_VOTE = (2, 5), 3  # of the regressions, from 1


def dealt(table, players, mode="easy"):
    facts = open_game(
        players, Random(0), mode, cards=starter_deck("en"), dealt=True, deck="starter-en", starter=True
    )
    return table.open(f"/game?id={log.start(Store(table.server.folder), ESPINAS, facts)}")


class Party:
    def __init__(self, table, phones):
        self.table, self.phones = table, dict(phones)

    def play(self):
        """Yields the game after each move, once every screen shows it. Two Scenes are forgotten."""
        while not (game := state(self.table)).result:
            self._move(game)
            self.caught_up()
            yield state(self.table)

    def caught_up(self):
        step = log.load(Store(self.table.server.folder), ESPINAS, self.table.game_id()).step
        for screen in (self.table, *self.phones.values()):
            screen.page.locator(f'#play[data-step="{step}"]:not([data-busy])').wait_for()

    def tap(self, screen, label):
        screen.tap(label, 0)

    def _do(self, seat, name):
        screen = self.phones.get(seat, self.table)
        button = screen.page.locator(f'button[data-name^="{name}"] > span').first
        if name.startswith("cast_ballot") and screen is self.table:  # every row's label is the same
            before = screen.run()
            button.click(delay=400)
            screen.settle(before)
        else:
            self.tap(screen, button.inner_text())

    def _move(self, game):
        seen, number = view(game), len(game.regressions)
        if seen.vote:
            voter = next(seat for seat in game.present if seat not in seen.vote.voted)
            self._do(voter, f"cast_ballot seat={voter} aye=True")
        elif game.stage == "exploration":
            self._narrate(seen.told % len(game.seats) if seen.turn is None else seen.turn, seen.turn is None)
        elif game.stage == "statement":
            hero = (game.scene(seen.now).narrator + (number in FAILED)) % len(game.seats)
            self._do(game.turn, f"make_statement protagonist={hero}")
        elif game.stage in ("verify", "reward"):
            if seen.current.verifier not in self.phones:
                self._do(TABLE, "key")
            doubts = number == PUT_TO_A_VOTE and seen.current.answers["event"] is None
            if doubts and seen.current.verifier not in self.phones:
                self.table.tap("Put it to a vote")
            self._do(seen.current.verifier, "call_vote detail=event" if doubts else "verify")
        elif game.stage == "doom":
            rescue = allowed(actions(game, TABLE, "cancel_death", "accept_death"))[0]
            self._do(rescue.given.get("payer", rescue.given["victim"]), rescue.key)
        else:
            name = {"draw": "draw_time", "wrong": "take_thorn", "thorn": "strike"}.get(game.stage, "finish")
            self._do(seen.turn, name)

    def _narrate(self, seat, volunteers):
        if seat not in self.phones:
            self._do(TABLE, f"narrate/{seat}")
        self._do(seat, "name_narrator" if volunteers and seat in self.phones else "tell_scene")
