"""Playing Espinas from Python. Like a screen, it shows only what the table may see."""

from collections.abc import Iterable
from dataclasses import replace
from functools import wraps
from typing import Any, ClassVar

from dashboard.notebook import refusals
from dashboard.notebook.archive import Archive
from dashboard.notebook.refusals import in_words, one_of, whole
from dashboard.notebook.table import Table
from db.decks import library
from db.decks.library import Deck
from db.decks.starter import starter_deck
from db.games import rulings
from db.games.dealing import recent_cards
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.actions import TABLE, Action, Rule
from engine.errors import VeladaError
from engine.espinas import ending, exploration, regression, thorns, truces
from engine.espinas.actions import actions
from engine.espinas.cards import NIEVES, Card, is_named, join_terms, split_terms
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.reveals import Reveal
from engine.espinas.setup import TIMES, open_game
from engine.espinas.state import DETAILS, Game
from engine.espinas.view import view
from engine.words import Ruling

_CARD_BOXES = ("location", "key_terms", "secondary_terms", "hands")


def _deck(store: Store | None, name: str) -> tuple[Deck, tuple[Card, ...]]:
    decks = {deck.name: deck for deck in (library.decks(store) if store else library.STARTERS.values())}
    deck = decks[one_of(name, decks)]
    return deck, library.cards(store, deck.id) if store else starter_deck(deck.lang)


def _character(name: str, deck: Iterable[Card]) -> Card:
    known = (card for card in deck if card.kind == "character" and is_named(card, name))
    return next(known, Card("character", title=name))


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

    Players go by their own names. With a `deck` Velada deals, the Characters too unless `characters` names
    one for each player. With the box and no `characters`, the first player is Nieves.
    """

    _actions = staticmethod(actions)
    _view = staticmethod(view)
    _BOXES: ClassVar = {
        "tell_scene": (*_CARD_BOXES, "note"),
        "correct_scene": (*_CARD_BOXES, "note", "narrator"),
        "make_statement": ("location", "event"),
        "describe_character": ("name", "ability", "sharing"),
        "tell_epilogue": ("text", "title"),
        "write_up": ("notes", "places"),
        "polish_story": ("title", "notes", "epilogue", "comment", "regressions"),
        **dict.fromkeys(("strike", "overrule_thorn", "note_regression"), ("note",)),
        **dict.fromkeys(("adjust_truces", "give_turn", "kill", "revive", "cancel_thorn"), ("reason",)),
    }
    _SCREENS_OWN = ("name_narrator", "call_vote", "cast_ballot", "call_off_vote")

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
        deck: str | None = None,
    ) -> None:
        seated, rng, store = (
            refusals.names(players),
            refusals.seeded(seed),
            archive._store if archive else None,
        )
        dealing, cards = _deck(store, deck) if deck is not None else (Deck("", "", lang), ())
        if characters is None and deck is None:
            characters = [NIEVES, *[""] * (len(seated) - 1)]
        cast = None if characters is None else [_character(n, cards) for n in refusals.names(characters)]
        # A seed deals the same cards whatever was played before.
        recent = recent_cards(store, seated) if store and cards and seed is None else ()
        opening = open_game(
            seated, rng, one_of(mode, TIMES), characters=cast, lang=dealing.lang, cards=cards,
            deck=dealing.id, dealt=deck is not None, starter=dealing.starter, recent=recent,
        )  # fmt: skip
        super().__init__(ESPINAS, opening, archive, rng)

    @property
    def stage(self) -> str:
        """Next: exploration, draw, statement, verify, reward, wrong, thorn, doom, finish, lost or ended."""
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
    def peek(self, player: str) -> dict[str, Any]:
        """For that player's eyes: the cards that they would narrate, or that they must verify."""
        seat = self._seat(player)
        asking = (
            (TABLE, Reveal("narrate", str(seat))) if self.stage == "exploration" else (seat, Reveal("key"))
        )
        cards = view(self._state, *asking).secret
        assert cards and cards.location and cards.event
        return {
            "location": cards.location.title,
            "phrase": cards.location.text,
            "event": cards.event.text,
            "key_terms": join_terms(cards.event.key_terms),
            "secondary_terms": join_terms(cards.event.secondary_terms),
            "hands": cards.event.hands,
        }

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
        """Say whom the Thorn would kill, or let a dealt one say. If nothing could save them, they die."""
        seats = [self._seat(name) for name in refusals.names(victims)]
        if not seats and (aims := thorns.aims(self._state)):
            if aims[1:]:
                raise VeladaError("choose_a_victim")
            seats = list(aims[0])
        self._play(_fatal(thorns.strike), victims=seats, note=note)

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

    def _moves_on(self, action: Action) -> bool:
        if action.name == "vote":  # it settles a detail that is open, and contests any other
            return (
                self.stage == "verify"
                and action.given["detail"] in self._state.regression.attempts[-1].pending
            )
        return not action.aside

    def _arguments(self, action: Action, fields: dict[str, Any]) -> dict[str, Any]:
        game = self._state
        match action.name:
            case "tell_scene":
                return {"note": fields.pop("note", ""), **_cards(**fields)}
            case "make_statement":
                return {**fields, "rulings": self._taught()}
            case "correct_scene":
                return {**self._corrected(action.given["time"], fields), "rulings": self._taught()}
            case "describe_character":
                card = game.seats[action.given["seat"]].character
                return {"ability": card.text, "sharing": card.sharing, **fields}
            case "tell_epilogue":
                return {"text": game.epilogue, **fields}
            case "polish_story":
                return {
                    "title": game.title,
                    "notes": {},
                    "epilogue": game.epilogue,
                    "comment": game.notes,
                    **fields,
                }
        return fields

    def _corrected(self, time: str, fields: dict[str, Any]) -> dict[str, Any]:
        """Only what is named changes. Other key terms make another card, with none of the old one's text."""
        typed = _cards(**{name: value for name, value in fields.items() if name in _CARD_BOXES})
        parts = {name: getattr(typed["event"], name) for name in _CARD_BOXES[1:] if name in fields}
        event = replace(self._state.scene(time).event, **parts)
        return {
            "narrator": self._seat(fields["narrator"]) if "narrator" in fields else None,
            "note": fields.get("note"),
            "location": typed["location"] if "location" in fields else None,
            "event": replace(event, text="", also=()) if "key_terms" in fields else event,
        }
