"""Which of the players here a name in a file stands for."""

import re
from collections import defaultdict
from functools import lru_cache

from sqlmodel import Session, func, select

from db.formats.record import Play
from db.formats.reported import Reading
from db.sqlite.tables import FormerNameRow, GameRow, SeatRow
from engine.seats import player_name
from engine.text import fold, name_key

NEW = "new"  # the answer that a name is someone else's


class Known:
    def __init__(self, session: Session) -> None:
        seats = select(SeatRow.name_key, func.min(SeatRow.name), func.min(GameRow.day)).join(GameRow)
        # By name key: each player's name and first day, and what each former name's owner is called today.
        self.players = {key: (name, day) for key, name, day in session.exec(seats.group_by(SeatRow.name_key))}
        self.heirs = dict(session.exec(select(FormerNameRow.name_key, FormerNameRow.name)).all())


class Seating:
    def __init__(self, here: Known, reading: Reading) -> None:
        self.here, self.answers, self.typed = here, reading.answers, reading.source == "hand"
        self.aliases: dict[str, FormerNameRow] = {}  # to remember
        self.by_start: dict[str, list[str]] = defaultdict(list)
        for name, _ in here.players.values():
            for word in _words(name):
                self.by_start[word[:3]].append(name)
        self.beside: dict[str, set[str]] = defaultdict(set)  # Two who sat together are two people.
        for table in {found.play.players for found in reading.found}:
            for name in table:
                self.beside[name].update(map(name_key, table))

    def of(self, play: Play, new: bool) -> tuple[str, ...] | None:
        """The players by today's names, or None while one is in doubt. Only a new play raises a question."""
        seated, chosen = list(play.players), [self._choose(name, play, new) for name in play.players]
        for seat, name in enumerate(chosen):
            if name and name != NEW and name_key(name) not in map(name_key, seated):
                seated[seat] = name
        return tuple(seated) if all(chosen) else None

    def _choose(self, name: str, play: Play, new: bool) -> str | None:
        key, players = name_key(name), self.here.players
        # A former name is its heir's until someone else plays under it. One typed today may be a newcomer's.
        taken = key in players and (self.typed or play.date >= players[key][1])
        heir = "" if taken else self.here.heirs.get(key, "")
        near = (other for word in _words(name) for other in self.by_start.get(word[:3], [])[:50])
        alike = (other for other in near if name_key(other) not in self.beside[name] and _alike(name, other))
        options = [heir] if heir else [] if key in players else list(dict.fromkeys(alike))
        if options and new and name_key(heir) not in map(name_key, play.players):
            self.answers.ask("player", name, [*options, NEW], usual="" if self.typed else heir)
            if not self.answers.asked["player", key].answer and not self.answers.given.get(("player", key)):
                return None
        answer = self.answers.get("player", name)
        if answer and answer != NEW and key not in players and name_key(answer) in players:
            self.aliases[key] = FormerNameRow(name_key=key, name=players[name_key(answer)][0])
        return player_name(answer) if answer else heir or NEW


@lru_cache(maxsize=1024)
def _words(name: str) -> list[str]:
    """Without accents or doubled letters, so that Anna is like Ana."""
    return re.findall(r"\w+", re.sub(r"([^\W\d])\1", r"\1", fold(name)))


def _alike(one: str, other: str) -> bool:
    """Each word of the shorter is in the longer, whole, cut short or as an initial: Dani R., Daniel Ruiz."""
    few, many = sorted((_words(one), _words(other)), key=len)
    return all(any(_begins(*sorted((a, b), key=len)) for b in many) for a in few)


def _begins(start: str, word: str) -> bool:
    return start == word or (word.isalpha() and len(start) != 2 and word.startswith(start))
