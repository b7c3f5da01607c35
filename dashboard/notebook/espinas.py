"""Playing Espinas from Python. Like a screen, it shows only what the table may see."""

from collections.abc import Iterable
from functools import wraps
from random import Random
from typing import Any, ClassVar

from dashboard.notebook import refusals
from dashboard.notebook.archive import Archive
from dashboard.notebook.refusals import in_words, one_of, whole
from dashboard.notebook.table import Table
from db.games import rulings
from db.games.espinas import ESPINAS
from engine.actions import Rule
from engine.espinas import ending, exploration, regression, thorns, truces
from engine.espinas.actions import actions
from engine.espinas.cards import NIEVES, Card, split_terms
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.setup import TIMES, open_game
from engine.espinas.state import DETAILS, Game
from engine.espinas.view import view
from engine.words import Ruling


def _cards(
    location: str = "", key_terms: str = "", secondary_terms: str = "", hands: int | None = None
) -> dict[str, Card]:
    event = Card(
        "event",
        key_terms=split_terms(key_terms),
        secondary_terms=split_terms(secondary_terms),
        hands=None if hands is None else whole(hands),
    )
    return {"location": Card("location", title=location), "event": event}


def _fatal(rule: Rule) -> Rule:
    """A script's game ends with the last death, where a screen waits for another tap."""

    @wraps(rule)
    def move(game: Game, **values: Any) -> list[Fact]:
        facts = list(rule(game, **values))
        return [*facts, *ending.finish(lost)] if (lost := after(game, facts)).stage == "lost" else facts

    return move


class Espinas(Table[Game]):
    """A game of Espinas: in memory or, given an `archive`, saved there move by move.

    Players go by their own names. Without `characters`, one for each player, the first plays Nieves.
    """

    _actions = staticmethod(actions)
    _BOXES: ClassVar = {
        "tell_scene": ("location", "key_terms", "secondary_terms", "hands", "note"),
        "make_statement": ("location", "event"),
        "strike": ("note",),
    }

    @in_words
    def __init__(
        self,
        players: Iterable[str],
        *,
        mode: str = "normal",
        characters: Iterable[str] | None = None,
        lang: str = "en",
        seed: int | None = None,
        archive: Archive | None = None,
    ) -> None:
        seated = refusals.names(players)
        cast = [NIEVES, *[""] * (len(seated) - 1)] if characters is None else refusals.names(characters)
        cards = [Card("character", title=name) for name in cast]
        rng = Random(None if seed is None else whole(seed))
        opening = open_game(seated, rng, one_of(mode, TIMES), characters=cards, lang=lang)
        super().__init__(ESPINAS, opening, archive)
        self._rng = rng

    @property
    def stage(self) -> str:
        """Next comes: exploration, draw, statement, verify, reward, wrong, thorn, doom, finish or ended."""
        return self._state.stage

    @property
    def turn(self) -> str | None:
        """Who must play, or None when the table chooses."""
        seat = view(self._state).turn
        return None if seat is None else self.players[seat]

    @property
    def truces(self) -> dict[str, int]:
        """What each living player holds."""
        return {self.players[seat]: self._state.seats[seat].truces for seat in self._state.living}

    @property
    def score(self) -> int | None:
        """Only a game that was won has one."""
        return self._state.score.total if self._state.score else None

    @in_words
    def tell(
        self,
        narrator: str,
        *,
        location: str = "",
        key_terms: str = "",
        secondary_terms: str = "",
        hands: int | None = None,
        note: str = "",
    ) -> None:
        """Save the next Scene. `;` separates terms."""
        cards = _cards(location, key_terms, secondary_terms, hands)
        self._play(exploration.tell_scene, narrator=self._seat(narrator), note=note, **cards)

    @in_words
    def draw(self, time: str | None = None) -> str:
        """Begin the regression of this Time, or of one drawn at random. Returns it."""
        if time is None:
            self._play(regression.draw_time, rng=self._rng)
        else:
            self._play(regression.name_time, time=time)
        return self._state.regression.time

    @in_words
    def look(self) -> str:
        """Spend a Truce to see the Location. Returns its title."""
        self._play(regression.look_at_location)
        return self._state.scene(self._state.regression.time).location.title

    @in_words
    def recall(self, protagonist: str, *, location: str = "", event: str = "") -> dict[str, bool | None]:
        """Make a statement. Returns each detail's answer: True, False, or None if it needs the verifier."""
        seat, taught = self._seat(protagonist), self._taught()
        self._play(
            regression.make_statement, protagonist=seat, location=location, event=event, rulings=taught
        )
        return {detail: self._state.regression.attempts[-1].answer(detail) for detail in DETAILS}

    @in_words
    def verify(
        self, *, location: bool | None = None, event: bool | None = None, truces: int | None = None
    ) -> None:
        """The verifier's answers, and the Truces earned when Velada cannot count them."""
        if truces is not None and location is None and event is None and self.stage in ("draw", "finish"):
            self._play(regression.recount, truces=whole(truces))  # Velada has counted already
            return
        self._play(
            regression.verify,
            location=None if location is None else bool(location),
            event=None if event is None else bool(event),
            truces=None if truces is None else whole(truces),
        )

    @in_words
    def retry(self) -> None:
        """Spend a Truce to erase a wrong statement."""
        self._play(regression.retry)

    @in_words
    def take_thorn(self) -> None:
        """Give up on this Scene."""
        self._play(thorns.take_thorn)

    @in_words
    def strike(self, victims: Iterable[str] = (), *, note: str = "") -> None:
        """Say whom the Thorn would kill. If no Truce could save them, they die at once."""
        self._play(
            _fatal(thorns.strike), victims=[self._seat(name) for name in refusals.names(victims)], note=note
        )

    @in_words
    def cancel_death(self, victim: str, *, payer: str | None = None) -> None:
        """Spend a Truce on a life: the victim's own, or the payer's."""
        self._play(thorns.cancel_death, victim=self._seat(victim), payer=self._seat(payer or victim))

    @in_words
    def accept_death(self, victim: str) -> None:
        self._play(_fatal(thorns.accept_death), victim=self._seat(victim))

    @in_words
    def give(self, giver: str, receiver: str, count: int = 1) -> None:
        """Give Truces."""
        self._play(
            truces.give_truces, giver=self._seat(giver), receiver=self._seat(receiver), count=whole(count)
        )

    @in_words
    def finish(self) -> None:
        """Count the score, after the last regression."""
        self._play(ending.finish)

    @in_words
    def abandon(self) -> None:
        self._play(ending.abandon)

    def _taught(self) -> list[Ruling]:
        return rulings.remembered(self._store, self._state.lang) if self._store else []

    def _arguments(self, action: str, fields: dict[str, Any]) -> dict[str, Any]:
        if action == "tell_scene":
            return {"note": fields.pop("note", ""), **_cards(**fields)}
        return {**fields, "rulings": self._taught()} if action == "make_statement" else fields
