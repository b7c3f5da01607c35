"""The invitation for guests: its code, its games, and who has which seat. It survives a restart."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from threading import RLock

from pydantic import TypeAdapter, ValidationError

from dashboard.play import hub
from db.games import lobby
from db.sqlite.connection import plain_errors
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.text import name_key

FILE = "evening.json"
HOURS = 12
MOST_ASKING = 4
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12  # a television has no camera, so it can be typed


@dataclass
class Invitation:
    code: str
    lapses: float
    port: int
    games: list[str] = field(default_factory=list)  # the last is the one being played
    passed: list[str] = field(default_factory=list)  # those left unfinished before it, which stay shut
    seats: dict[str, str] = field(default_factory=dict)  # each player's device, by their name
    tables: dict[str, str] = field(default_factory=dict)  # each shared screen, by the number that it showed
    asking: dict[str, str] = field(default_factory=dict)  # the same, until the owner answers


class Invitations:
    def __init__(self, folder: Path) -> None:
        self._file, self._lock = folder / FILE, RLock()
        self.invitation: Invitation | None = None  # replaced and never changed, so reading needs no lock
        # The server replaces this. It listens on the given port, or on any if given 0, and returns the port.
        self.listen: Callable[[int], int] = lambda port: port

    def resume(self) -> None:
        """Reopen the invitation after a restart. If its port has been taken, the owner must invite again."""
        with self._lock, suppress(OSError, ValidationError, VeladaError):
            stored = self._file.read_bytes()
            kept = TypeAdapter(Invitation).validate_json(stored)
            if time.time() < kept.lapses and not self.invitation:
                self.listen(kept.port)
                self.invitation = kept
                hub.presence_changed()

    def port(self) -> int | None:
        """The port to listen on, for as long as the invitation has neither lapsed nor lost its file."""
        with self._lock:
            if self.invitation and (time.time() >= self.invitation.lapses or not self._file.exists()):
                self.close()
            return self.invitation.port if self.invitation else None

    def open(self, store: Store, game_id: str) -> None:
        """Open an invitation to this game. If one is open already, bring its guests to this game."""
        unfinished = [game.id for game in lobby.unfinished(store)]
        with self._lock:
            if self.port() is None:
                self._keep(Invitation(*_fresh_code(), self.listen(0), [game_id], unfinished))
            else:
                self._turn_to(game_id, unfinished)

    def follow(self, store: Store) -> None:
        """Bring the guests to a game begun since. An old game that Undo or a backup reopens stays private."""
        unfinished, yesterday = lobby.unfinished(store), date.today() - timedelta(days=1)
        with self._lock:
            if now := self.invitation:
                known = (*now.games, *now.passed)
                if begun := [game for game in unfinished if game.id not in known and game.day >= yesterday]:
                    self._turn_to(begun[0].id, [game.id for game in unfinished])

    def renew(self) -> None:
        """The old code opens nothing, and whoever is in stays."""
        with self._changing() as invitation:
            invitation.code, invitation.lapses = _fresh_code()
            invitation.asking = {}

    def close(self) -> None:
        with self._lock:
            self.invitation = None
            with suppress(OSError):
                self._file.unlink()
        hub.presence_changed()

    def admits(self, code: str, device: str) -> bool:
        now = self.invitation
        return now is not None and (
            device in (*now.seats.values(), *now.tables.values())
            or secrets.compare_digest(code.encode(errors="replace"), now.code.encode())
        )

    def sit(self, device: str, name: str, players: Sequence[str]) -> None:
        """A phone keeps its seat for as long as its player plays: it may have seen that hand."""
        with self._changing() as invitation:
            if name not in players or seat_of(invitation, device, players) is not None:
                raise VeladaError("not_now")
            if name_key(name) in invitation.seats:
                raise VeladaError("seat_taken", name=name)
            _forget(invitation, device)
            invitation.seats[name_key(name)] = device

    def free(self, name: str) -> None:
        with self._changing() as invitation:
            invitation.seats.pop(name_key(name), None)

    def ask(self, device: str) -> None:
        """Ask to be a shared screen, which can show any secret. The owner knows it by the number it shows."""
        with self._changing() as invitation:
            _forget(invitation, device)
            unused = {str(number) for number in range(100, 1000)} - {*invitation.asking, *invitation.tables}
            invitation.asking[secrets.choice(sorted(unused))] = device
            invitation.asking = dict(list(invitation.asking.items())[-MOST_ASKING:])

    def let_in(self, number: str) -> None:
        with self._changing() as invitation:
            if number not in invitation.asking:
                raise VeladaError("not_asking")
            invitation.tables[number] = invitation.asking.pop(number)

    def turn_away(self, number: str) -> None:
        with self._changing() as invitation:
            invitation.asking.pop(number, None)
            invitation.tables.pop(number, None)

    def _turn_to(self, game_id: str, unfinished: list[str]) -> None:
        with self._changing() as invitation:
            invitation.games = [*(game for game in invitation.games if game != game_id), game_id]
            invitation.passed = unfinished

    @contextmanager
    def _changing(self) -> Iterator[Invitation]:
        with self._lock:
            if (changed := deepcopy(self.invitation)) is None:
                raise VeladaError("invitation_closed")
            yield changed
            self._keep(changed)

    def _keep(self, invitation: Invitation) -> None:
        partial = self._file.with_suffix(".part")
        with plain_errors(self._file):
            partial.touch(0o600)
            partial.write_bytes(TypeAdapter(Invitation).dump_json(invitation))
            partial.replace(self._file)
        self.invitation = invitation
        hub.presence_changed()


@cache
def invitations_in(folder: Path) -> Invitations:
    return Invitations(folder)


def seat_of(invitation: Invitation, device: str, players: Sequence[str]) -> int | None:
    held = (seat for seat, name in enumerate(players) if invitation.seats.get(name_key(name)) == device)
    return next(held, None)


def _forget(invitation: Invitation, device: str) -> None:
    invitation.seats = {name: held for name, held in invitation.seats.items() if held != device}
    invitation.asking = {number: held for number, held in invitation.asking.items() if held != device}


def _fresh_code() -> tuple[str, float]:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH)), time.time() + HOURS * 3600
