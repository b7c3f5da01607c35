"""One invited device: at the door until it has a place, and then at whichever game is being played."""

from contextlib import suppress
from itertools import count
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from dashboard.shell.i18n import explain
from dashboard.table import news
from dashboard.table.evening import Invitation, evening_in, seat_of
from dashboard.table.inviting import Company
from dashboard.table.rendering import TEMPLATES
from dashboard.table.sitting import Sitting
from dashboard.table.tap import Tap
from db.games import lobby
from db.sqlite.store import Store
from engine.errors import VeladaError

Picture = dict[str, Any]


class Guest:
    def __init__(self, store: Store, code: str, device: str, game_id: str = "") -> None:
        """`game_id` is the game that it was showing, which counts only if it is one of tonight's."""
        self._store, self._evening = store, evening_in(store.folder)
        self._code, self._device, self._asked = code, device, game_id
        self.sitting: Sitting | None = None  # None at the door
        self._game: lobby.Heading | None = None
        self._name, self._runs = uuid4().hex[:8], count()
        self._door_stamp: object = None

    @property
    def admitted(self) -> bool:
        return self._evening.admits(self._code, self._device)

    def look(self, told: str = "") -> Picture | None:
        """A picture, if the last one is out of date. `told` is the stamp that a step has just made."""
        try:
            self._settle(afresh=not told)
            if not self.sitting:
                return self._door() if self._door_stamp != (news.mark(), self._game) else None
            stamp = told or news.stamp(self._store, self.sitting.id)
            return self.sitting.follow() if stamp != self.sitting.stamp else None
        except VeladaError as error:
            return self._trouble(error) if self._door_stamp != error.key else None

    def hear(self, message: object) -> Picture | None:
        """The answer to a tap. A malformed one has none."""
        try:
            tap = Tap.model_validate(message)
        except ValidationError:
            return None
        try:
            self._settle(afresh=not self.sitting)
            if not self.sitting:
                return {**self._knock(tap), "answers": tap.id}
            self.sitting.hear(tap)
            if self.sitting.leaving:
                self._asked, self.sitting.leaving = "", None
                self._settle(afresh=True)
            return {**(self.sitting.draw() if self.sitting else self._door()), "answers": tap.id}
        except VeladaError as error:
            return {**self._trouble(error), "answers": tap.id}

    def _settle(self, afresh: bool) -> None:
        """Its place is asked for each time, since the host may have freed it."""
        if afresh:
            self._evening.follow(self._store)
        invitation = self._evening.invitation
        if not (invitation and self.admitted):
            self.sitting = self._game = None
            return
        if afresh or not self._game:
            self._game = self._heading(invitation)
            self._asked = self._game.id
        seat = seat_of(invitation, self._device, self._game.players)
        if seat is None and self._device not in invitation.tables.values():
            self.sitting = None
        elif not self.sitting or (self.sitting.id, self.sitting.viewer) != (self._game.id, seat):
            self.sitting = Sitting(self._store, self._game.kind, self._game.id, viewer=seat, guest=True)
            self._door_stamp = None

    def _heading(self, invitation: Invitation) -> lobby.Heading:
        """Whoever is at an ending may be writing, and goes on to the next game when they are done."""
        if self._asked in invitation.games[:-1]:
            with suppress(VeladaError):
                game = lobby.heading(self._store, self._asked)
                seated = seat_of(invitation, self._device, game.players) is not None
                if game.ended and (seated or self._device in invitation.tables.values()):
                    return game
        return lobby.heading(self._store, invitation.games[-1])

    def _knock(self, tap: Tap) -> Picture:
        errand, _, name = tap.name.partition("/")
        try:
            if self._game and tap.kind == "errand" and errand == "sit":
                self._evening.sit(self._device, name, self._game.players)
            elif self._game and tap.kind == "errand" and errand == "ask":
                self._evening.ask(self._device)
        except VeladaError as error:
            return self._door(explain(error))
        self._settle(afresh=False)
        return self.sitting.draw() if self.sitting else self._door()

    def _trouble(self, error: VeladaError) -> Picture:
        """In general words: a cause may name the host's files."""
        self.sitting = self._game = None
        picture = self._door(trouble="deleted" if error.key == "no_such_game" else "damaged")
        self._door_stamp = error.key
        return picture

    def _door(self, notice: str = "", trouble: str = "") -> Picture:
        self._door_stamp = news.mark(), self._game
        invitation, run = self._evening.invitation, f"{self._name}-{next(self._runs)}"
        if not (invitation and self.admitted):
            trouble = "renewed" if invitation else "closed"
        seats, number = [], None
        if invitation and self._game:
            seats = Company(invitation, self._game.players, ()).seats
            number = next(
                (number for number, held in invitation.asking.items() if held == self._device), None
            )
        html = TEMPLATES.get_template("door.html").render(
            run=run, seats=seats, number=number, notice=notice, trouble=trouble
        )
        return {"html": html, "run": run, "answers": "", "last": trouble in ("renewed", "closed")}
