"""Playing Espinas from Python. Like a screen, it shows only what the table may see."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from dashboard.notebook import refusals
from dashboard.notebook.archive import Archive
from dashboard.notebook.base_game import BaseGame
from dashboard.notebook.refusals import in_words, one_of, whole
from db.decks import library
from db.decks.library import Deck
from db.decks.starter import THEMES, starter_deck
from db.games import log, rulings
from db.games.dealing import recent_cards
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.actions import TABLE, Action
from engine.errors import VeladaError
from engine.espinas import regression, thorns
from engine.espinas.actions import actions
from engine.espinas.cards import NIEVES, Card, is_named, join_terms, split_terms
from engine.espinas.reveals import Reveal
from engine.espinas.setup import TIMES, open_game
from engine.espinas.state import DETAILS, Game
from engine.espinas.victims import correct_victims
from engine.espinas.view import view
from engine.text import name_key
from engine.words import Ruling

_CARD_FIELDS = ("location", "key_terms", "secondary_terms", "hands")


def _deck(store: Store | None, name: str, themes: list[str]) -> tuple[Deck, tuple[Card, ...]]:
    decks = {deck.name: deck for deck in (library.decks(store) if store else library.STARTERS.values())}
    deck = decks[one_of(name, decks)]
    return deck, library.cards(store, deck.id) if store and not deck.starter else starter_deck(
        deck.lang, themes
    )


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


class Espinas(BaseGame[Game]):
    """A game of Espinas: in memory or, given an `archive`, saved there move by move.

    Players go by their own names. With a `deck` Velada deals, the Characters too unless `characters` names
    one for each player. With the box and no `characters`, the first player is Nieves.
    `leave_out` names themes to take out of a starter deck.
    """

    _actions = staticmethod(actions)
    _view = staticmethod(view)
    _FIELDS: ClassVar = {
        "tell_scene": (*_CARD_FIELDS, "note", "flipped"),
        "correct_scene": (*_CARD_FIELDS, "note", "flipped", "narrator"),
        "correct_verdict": ("statement", *DETAILS, "truces"),
        "make_statement": ("location", "event", "line"),
        "verify": ("location", "event", "truces", "secondary"),
        "give_truces": ("count",),
        "describe_character": ("name", "ability", "sharing"),
        "tell_epilogue": ("text", "title"),
        "write_up": ("notes", "places"),
        "polish_story": ("title", "notes", "epilogue", "comment", "regressions"),
        **dict.fromkeys(("strike", "overrule_thorn", "note_regression"), ("note",)),
    }
    _SCREEN_ONLY = ("state_line", "name_narrator", "call_vote", "cast_ballot", "call_off_vote")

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
        leave_out: Iterable[str] = (),
    ) -> None:
        seated, rng, store = (
            refusals.names(players),
            refusals.seeded(seed),
            archive._store if archive else None,
        )
        themes = [one_of(theme, THEMES) for theme in refusals.names(leave_out)]
        dealing, cards = _deck(store, deck, themes) if deck is not None else (Deck("", "", lang), ())
        if themes and not dealing.starter:
            raise VeladaError("no_themes")
        if characters is None and deck is None:
            characters = [NIEVES, *[""] * (len(seated) - 1)]
        cast = None if characters is None else [_character(n, cards) for n in refusals.names(characters)]
        # A seed deals the same cards whatever was played before.
        recent = recent_cards(store, seated) if store and cards and seed is None else ()
        opening = open_game(
            seated, rng, one_of(mode, TIMES), characters=cast, lang=dealing.lang, cards=cards,
            deck=dealing.id, dealt=deck is not None, starter=dealing.starter, recent=recent, left_out=themes,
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
        event = {"key_terms": key_terms, "secondary_terms": secondary_terms, "hands": hands}
        self.do("tell_scene", narrator=narrator, note=note, location=location, **event)

    def draw(self, time: str | None = None) -> str:
        """Begin the regression of this Time, or of one drawn at random. Returns it."""
        if time is None:
            self.do("draw_time")
        else:
            self.do("name_time", time=time)
        return self._state.regression.time

    def look(self) -> str:
        """Spend a Truce to see the Location. Returns its title."""
        self.do("look_at_location")
        return self._state.scene(self._state.regression.time).location.title

    def recall(self, protagonist: str, *, location: str = "", event: str = "") -> dict[str, bool | None]:
        """Make a statement: a player and the details, or all in one line, as in "Ana, the attic, a doll".

        Returns each detail's answer: True, False, or None if it needs the verifier.
        """
        if location or event or name_key(str(protagonist)) in map(name_key, self.players):
            self.do("make_statement", protagonist=protagonist, location=location, event=event)
        else:
            self.do("make_statement", line=str(protagonist))
        return {detail: self._state.regression.attempts[-1].answer(detail) for detail in DETAILS}

    def verify(
        self, *, location: bool | None = None, event: bool | None = None, truces: int | None = None
    ) -> None:
        """The verifier's answers, and the Truces earned when Velada cannot count them."""
        self.do("verify", location=location, event=event, truces=truces)

    def retry(self) -> None:
        """Spend a Truce to erase a wrong statement."""
        self.do("retry")

    def take_thorn(self) -> None:
        """Give up on this Scene."""
        self.do("take_thorn")

    @in_words
    def strike(self, victims: Iterable[str] = (), *, note: str = "") -> None:
        """Say whom the Thorn would kill, or let a dealt one say. If nothing could save them, they die."""
        self.do("strike", victims=refusals.names(victims), note=note)

    def cancel_death(self, victim: str, *, payer: str | None = None) -> None:
        """Spend a Truce on a life: the victim's own, or the payer's."""
        self.do("cancel_death", victim=victim, payer=payer or victim)

    def accept_death(self, victim: str) -> None:
        self.do("accept_death", victim=victim)

    def give(self, giver: str, receiver: str, count: int = 1) -> None:
        """Give Truces."""
        self.do("give_truces", giver=giver, receiver=receiver, count=count)

    def finish(self) -> None:
        """End the game, after the last regression or the last death."""
        self.do("finish")

    def _unlisted_move(self, name: str, fields: dict[str, Any]) -> log.Move[Game] | None:
        match name, fields:
            case "name_time", {"time": time, **others}:
                return partial(regression.name_time, time=time, **self._checked(name, others))
            case "make_statement", {"line": _} if "protagonist" not in fields:
                return partial(
                    regression.make_statement, **self._checked(name, fields), rulings=self._taught()
                )
            case "verify", _ if fields:
                given = {
                    key: value for key, value in self._checked(name, fields).items() if value is not None
                }
                answers: dict[str, Any] = {
                    key: bool(value) if key in DETAILS else whole(value) for key, value in given.items()
                }
                return partial(regression.verify, **answers)
            case "strike", {"victims": [*victims], **others}:
                return partial(thorns.strike, victims=self._victims(victims), **self._checked(name, others))
            case "correct_victims", {"time": time, "victims": [*named], **others}:
                struck = [self._seat(each) for each in named]
                return partial(correct_victims, time=time, victims=struck, **self._checked(name, others))
            case "cancel_death", {"victim": victim, "payer": payer, **others}:
                seats: dict[str, Any] = {"victim": self._seat(victim), "payer": self._seat(payer)}
                return partial(thorns.cancel_death, **seats, **self._checked(name, others))
        return None

    def _victims(self, named: list[str]) -> list[int]:
        """With nobody named, a dealt Thorn finds its own."""
        if named or not (aims := thorns.aims(self._state)):
            return [self._seat(name) for name in named]
        if aims[1:]:
            raise VeladaError("choose_a_victim")
        return list(aims[0])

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
                note, flipped = fields.pop("note", ""), refusals.names(fields.pop("flipped", ()))
                return {"note": note, "flipped": flipped, "complete": True, **_cards(**fields)}
            case "make_statement":
                return {**fields, "rulings": self._taught()}
            case "give_truces":
                return {"count": whole(fields.get("count", 1))}
            case "correct_scene":
                return {**self._corrected(action.given["time"], fields), "rulings": self._taught()}
            case "correct_verdict":
                return self._verdict(action.given["time"], fields)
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

    def _verdict(self, time: str, fields: dict[str, Any]) -> dict[str, Any]:
        """The answers are for the last statement, unless `statement` gives another's number, from 1."""
        regression = self._state.regression_at(time)
        assert regression
        number = whole(fields.get("statement", len(regression.attempts) or 1))
        answers = {detail: bool(fields[detail]) for detail in DETAILS if fields.get(detail) is not None}
        truces = None if fields.get("truces") is None else whole(fields["truces"])
        return {"answers": {number - 1: answers}, "truces": truces}

    def _corrected(self, time: str, fields: dict[str, Any]) -> dict[str, Any]:
        """Only what is named changes. Other key terms make another card, with none of the old one's text."""
        typed = _cards(**{name: value for name, value in fields.items() if name in _CARD_FIELDS})
        parts = {name: getattr(typed["event"], name) for name in _CARD_FIELDS[1:] if name in fields}
        event = replace(self._state.scene(time).event, **parts)
        return {
            "narrator": self._seat(fields["narrator"]) if "narrator" in fields else None,
            "note": fields.get("note"),
            "flipped": refusals.names(fields["flipped"]) if "flipped" in fields else None,
            "location": typed["location"] if "location" in fields else None,
            "event": replace(event, text="", also=()) if "key_terms" in fields else event,
        }
