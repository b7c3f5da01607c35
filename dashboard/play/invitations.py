"""The open invitations, one for each table. They are kept in a file, so that they survive a restart."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache, partial
from pathlib import Path
from threading import RLock

from pydantic import TypeAdapter, ValidationError

from dashboard.play import hub
from dashboard.play.guest_list import LIFE, SHORT_DIGITS, Invitation
from dashboard.shell import network
from db.games import lobby
from db.sqlite.connection import plain_errors
from db.sqlite.store import Store
from engine.errors import VeladaError

# The guests' port is in the name, so that two Veladas on one folder keep their own.
FILE = "invitations-{port}.json"
JUMP = 60  # seconds by which the clock must be out to have been set
_STORED = TypeAdapter(list[Invitation])


class Invitations:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock, self._clock_offset = folder, RLock(), _clock_offset()
        self.all: list[Invitation] = []  # It is replaced and never changed, so reading needs no lock.
        self.closed_codes: set[str] = set()
        self.port = 0  # the guests' listener's, while it is open
        # The server sets these. `listen` takes a port, or 0 for any, and returns the one that it opened.
        self.listen: Callable[[int], int] = _cannot_listen
        self.public_url = ""

    def resume(self) -> None:
        """Reopen the invitations after a restart. Those of a Velada that still holds its port are left."""
        for file in sorted(self._folder.glob(FILE.format(port="[0-9]*"))):
            with self._lock, suppress(OSError, ValueError, ValidationError, VeladaError):
                if self.all:
                    return
                found = [each for each in _STORED.validate_json(file.read_bytes()) if _is_in_time(each)]
                if not found:
                    file.unlink()
                    continue
                self.all = found  # This comes first, or the first request could be refused.
                try:
                    self.port = self.listen(int(file.stem.rpartition("-")[2]))
                except VeladaError:
                    self.all = []
                hub.presence_changed()

    def close_lapsed(self) -> None:
        """An invitation lasts for its hours of real time, whatever is done to the clock."""
        with self._lock, suppress(VeladaError):
            jump, self._clock_offset = _clock_offset() - self._clock_offset, _clock_offset()
            if abs(jump) > JUMP and self.all:
                for each in self.all:
                    each.lapses += jump
                self._keep(self.all)
            for each in self.all:
                if time.time() >= each.lapses:
                    self.close(each.game)

    def of_game(self, game: str) -> Invitation | None:
        return next((each for each in self.all if game in each.games), None)

    def admitting(self, code: str, device: str) -> Invitation | None:
        for each in self.all:
            if network.same_secret(code, each.code) or (each.has(device) and code in each.old_codes):
                return each
        return None

    def of_short_code(self, code: str) -> Invitation | None:
        return next((each for each in self.all if network.same_secret(code, each.short_code)), None)

    def open(self, store: Store, game: str) -> None:
        """Invite to this game. If it is an earlier game of a table, that table's guests go back to it."""
        with self._lock:
            if (invitation := self.of_game(game)) is None:
                invitation = Invitation()
                invitation.renew(self._short_code())
                invitation.turn_to(lobby.heading(store, game), partial(_players, store))
                self.port = self.port or self.listen(0)
                self._keep([*self.all, invitation])
            elif invitation.game != game:
                self.bring(store, game, game)

    def bring(self, store: Store, earlier: str, game: str) -> None:
        """Take the guests of the earlier game's table to this game, in place of its own invitation."""
        with self._lock:
            table, own = self.of_game(earlier), self.of_game(game)
            with self.changing(earlier) as invitation:
                invitation.turn_to(lobby.heading(store, game), partial(_players, store))
                if earlier != game and not _has_ended(store, earlier):
                    del invitation.games[earlier]
            if own and own is not table:
                self._drop(own)

    def follow(self, store: Store, shown: Sequence[str], game: str) -> None:
        """A tab has begun this game. If its table's last game is over, that table's guests come along."""
        with self._lock:
            for invitation in filter(None, map(self.of_game, shown)):
                last = invitation.game
                if self.of_game(game) or last not in shown:
                    continue
                players = _players(store, last)
                if (not players or _has_ended(store, last)) and lobby.same_group(
                    players or invitation.players, _players(store, game)
                ):
                    self.bring(store, last, game)

    def begin_next(self, store: Store, ended: str, begin: Callable[[], str]) -> str:
        """The table's next game. It is begun only once, even if two of its screens ask together."""
        with self._lock:
            if (invitation := self.of_game(ended)) is None:
                raise VeladaError("invitation_closed")
            if invitation.game != ended and _players(store, invitation.game):
                return invitation.game
            self.bring(store, ended, game := begin())
            return game

    def renew(self, game: str) -> None:
        with self.changing(game) as invitation:
            invitation.renew(self._short_code())

    def close(self, game: str) -> None:
        with self._lock:
            if invitation := self.of_game(game):
                self.closed_codes |= {invitation.code, *invitation.old_codes}
                self._drop(invitation)

    @contextmanager
    def changing(self, game: str) -> Iterator[Invitation]:
        """A copy of this game's invitation, which replaces it if the block raises nothing."""
        with self._lock:
            if (old := self.of_game(game)) is None:
                raise VeladaError("invitation_closed")
            yield (new := deepcopy(old))
            self._keep([new if each is old else each for each in self.all])

    def _drop(self, invitation: Invitation) -> None:
        self.all = [each for each in self.all if each is not invitation]
        try:
            self._keep(self.all)
        except VeladaError:  # It must close even if the disk is full.
            hub.presence_changed()

    def _keep(self, invitations: list[Invitation]) -> None:
        file = self._folder / FILE.format(port=self.port)
        with plain_errors(file):
            if invitations:
                (partial_file := file.with_suffix(".part")).touch(0o600)
                partial_file.write_bytes(_STORED.dump_json(invitations))
                partial_file.replace(file)
            else:
                file.unlink(missing_ok=True)
        self.all = invitations
        hub.presence_changed()

    def release_port(self) -> bool:
        """Whether the listener should close, because no invitation is left."""
        with self._lock:
            self.port = self.port if self.all else 0
            return not self.all

    def _short_code(self) -> str:
        while self.of_short_code(code := f"{secrets.randbelow(10**SHORT_DIGITS):0{SHORT_DIGITS}}"):
            continue
        return code


@cache
def invitations_in(folder: Path) -> Invitations:
    return Invitations(folder)


def _cannot_listen(_: int) -> int:
    raise VeladaError("not_now")  # The server is still starting.


def _players(store: Store, game: str) -> Sequence[str]:
    """There are none if the game has been deleted."""
    found = lobby.find_heading(store, game)
    return found.players if found else ()


def _has_ended(store: Store, game: str) -> bool:
    found = lobby.find_heading(store, game)
    return found is not None and found.ended


def _is_in_time(invitation: Invitation) -> bool:
    invitation.lapses = min(invitation.lapses, time.time() + LIFE)  # The clock may have been set back.
    return time.time() < invitation.lapses


def _clock_offset() -> float:
    """It changes only when the clock is set. Outside Windows, time.monotonic stops while a laptop sleeps."""
    if not hasattr(time, "clock_gettime"):
        return time.time() - time.monotonic()
    return time.time() - time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
