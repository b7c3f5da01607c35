"""One table's invitation: its codes, its games, and which device has which place."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from db.games.lobby import Heading
from engine.actions import TABLE, Viewer
from engine.errors import VeladaError
from engine.text import name_key

LIFE = 12 * 3600  # seconds
MOST_ASKING = 8
SHORT_DIGITS = 6


@dataclass
class Phone:
    name: str  # its player's, in case their last game is deleted
    remote: bool  # see Role.remote
    seats: dict[str, int] = field(default_factory=dict)  # by game, so that a rename changes nothing


@dataclass
class Asking:
    device: str
    seat: Viewer  # or the table, if it asks to be a shared screen


@dataclass
class Invitation:
    code: str = ""  # for the link. It is too long to guess.
    short_code: str = ""  # to type. See server/guesses.py.
    old_codes: list[str] = field(default_factory=list)  # These still work for whoever is in.
    lapses: float = 0
    games: dict[str, str] = field(default_factory=dict)  # each one's type, by its id, in the order of play
    players: list[str] = field(default_factory=list)  # of the last game, in case it is deleted
    phones: dict[str, Phone] = field(default_factory=dict)  # by device
    # The owner knows these devices by the number that each showed when it asked.
    screens: dict[str, str] = field(default_factory=dict)
    asking: dict[str, Asking] = field(default_factory=dict)

    @property
    def game(self) -> str:
        """The one being played."""
        return next(reversed(self.games))

    def has(self, device: str) -> bool:
        return device in self.phones or device in self.screens.values()

    def seated(self, game: str) -> dict[int, str]:
        """Each taken seat's device."""
        return {phone.seats[game]: device for device, phone in self.phones.items() if game in phone.seats}

    def games_of(self, device: str) -> list[str]:
        phone = self.phones.get(device)
        return [game for game in self.games if (game in phone.seats if phone else self.has(device))]

    def renew(self, short_code: str) -> None:
        """The old code lets nobody else in."""
        self.old_codes += [self.code] if self.code else []
        self.code, self.short_code = secrets.token_hex(8), short_code
        self.lapses, self.asking = time.time() + LIFE, {}

    def turn_to(self, game: Heading, players_of: Callable[[str], Sequence[str]]) -> None:
        """Each phone gets the seat of its player, under the name that they have now."""
        seats = {name_key(name): seat for seat, name in enumerate(game.players)}
        for phone in reversed(self.phones.values()):
            last, seat = next(reversed(phone.seats.items()))
            if players := players_of(last):
                phone.name = players[seat]
            found = seats.get(name_key(phone.name))
            if found is not None and game.id not in phone.seats and found not in self.seated(game.id):
                phone.seats[game.id] = found
        self.games.pop(game.id, None)
        self.games[game.id], self.players, self.asking = game.kind, list(game.players), {}

    def sit(self, device: str, seat: int, players: Sequence[str], *, remote: bool) -> None:
        self._check_free(device, seat, players)
        earlier = self.phones.pop(device).seats if device in self.phones else {}
        self.phones[device] = Phone(players[seat], remote, earlier | {self.game: seat})
        self._stop_asking(device)

    def free(self, seat: str) -> None:
        self.phones = {
            key: each for key, each in self.phones.items() if str(each.seats.get(self.game)) != seat
        }

    def ask(self, device: str, seat: Viewer, players: Sequence[str]) -> None:
        if seat is not TABLE:
            self._check_free(device, seat, players)
        self._stop_asking(device)
        unused = {str(number) for number in range(100, 1000)} - {*self.asking, *self.screens}
        self.asking[secrets.choice(sorted(unused))] = Asking(device, seat)
        self.asking = dict(list(self.asking.items())[-MOST_ASKING:])

    def let_in(self, number: str, players: Sequence[str]) -> None:
        if number not in self.asking:
            raise VeladaError("not_asking")
        asking = self.asking.pop(number)
        if asking.seat is None:
            self.phones.pop(asking.device, None)
            self.screens[number] = asking.device
        else:
            self.sit(asking.device, asking.seat, players, remote=True)
            self.asking = {other: each for other, each in self.asking.items() if each.seat != asking.seat}

    def turn_away(self, number: str) -> None:
        self.asking.pop(number, None)
        self.screens.pop(number, None)

    def _check_free(self, device: str, seat: int | None, players: Sequence[str]) -> None:
        """A phone keeps its seat for as long as its player plays, since it may have seen that hand."""
        taken = self.seated(self.game)
        if device in taken.values():
            raise VeladaError("not_now")
        if seat is not None and seat in taken:
            raise VeladaError("seat_taken", name=players[seat])

    def _stop_asking(self, device: str) -> None:
        self.asking = {number: each for number, each in self.asking.items() if each.device != device}
