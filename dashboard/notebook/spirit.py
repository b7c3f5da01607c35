"""Playing Spirit from Python."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar

from dashboard.notebook import refusals
from dashboard.notebook.archive import Archive
from dashboard.notebook.base_game import BaseGame, seat_of
from dashboard.notebook.refusals import in_words, one_of, whole
from dashboard.shell.i18n import speaking, t
from db.decks import library
from db.decks import spirit as cards
from db.games import log
from db.games.spirit import SPIRIT, shuffled, shuffled_deck, start
from engine.actions import TABLE, Action
from engine.errors import VeladaError
from engine.seats import seat_players
from engine.spirit import rules
from engine.spirit.actions import actions
from engine.spirit.conscience import open_to_jot
from engine.spirit.counting import Count
from engine.spirit.facts import Deal, Fact, Piles
from engine.spirit.state import Game
from engine.spirit.view import view


def _dealt(name: str, archive: Archive | None, rng: Random, harder: bool) -> tuple[str, Deal]:
    """The language of the deck of that name, and its cards."""
    if archive is None:
        lang = cards.NAMES[one_of(name, cards.NAMES)]
        return lang, shuffled(lang, rng, harder)
    decks = {deck.name: deck for deck in library.decks(archive._store, SPIRIT.name)}
    deck = decks[one_of(name, decks)]
    return deck.lang, shuffled_deck(archive._store, deck, rng, harder)


class Spirit(BaseGame[Game]):
    """A game of Spirit: in memory or, given an `archive`, saved there, where it may be part of a Journey.

    With a `deck` Velada deals. A built-in Journey deals from its own pile.
    With `harder`, the six Ghosts of the Revelation resemble each other.
    """

    _actions = staticmethod(actions)
    _view = staticmethod(view)
    _FIELDS: ClassVar = {
        **dict.fromkeys(("reveal_ghost", "correct_revelation"), ("ghost",)),
        **dict.fromkeys(("get_ready", "decide", "jot"), ("jotting",)),
        "record_level": ("chapter", "ghosts", "experience", "helpers"),
        "remark": ("notes",),
    }
    _SCREEN_ONLY = ("count_otherwise", "log_seance", "take_floor")

    @in_words
    def __init__(
        self,
        players: Iterable[str],
        *,
        spirit: str,
        lang: str = "en",
        archive: Archive | None = None,
        deck: str | None = None,
        seed: int | None = None,
        journey: str | None = None,
        experience: str = "",
        harder: bool = False,
    ) -> None:
        seated, rng, deal = seat_players(refusals.names(players)), refusals.seeded(seed), None
        seat = seat_of(spirit, seated)
        if deck is not None:
            lang, deal = _dealt(deck, archive, rng, harder)
        elif harder and not (archive and journey and archive._campaign(journey).built_in):
            raise VeladaError("spirit_no_harder_deal")
        opening: Sequence[Fact] | str
        if journey is None:
            opening = rules.open_seance(seated, seat, lang, experience=experience, deal=deal)
        elif archive is None:
            raise VeladaError("journey_needs_archive")
        else:
            campaign = archive._campaign(journey)
            if campaign.built_in and deal and deal.deck not in cards.NAMES:
                raise VeladaError("journey_own_pile")
            bonus = campaign.journey.standing.bonus
            opening = start(
                archive._store,
                seated,
                seat,
                lang,
                campaign.id,
                bonus,
                experience,
                deal=deal,
                rng=rng,
                harder=harder,
            )
        super().__init__(SPIRIT, opening, archive, rng)

    @in_words
    def peek(self, player: str) -> dict[str, Any]:
        """For that player's eyes, in a dealt game: the Ghost, Questions or Requirement that they hold."""
        hand = view(self._state, TABLE, self._seat(player)).hand
        assert hand
        ghost = hand.ghost
        with speaking(self._state.lang):
            held = {
                "ghost": ghost
                and {"title": ghost.title, "text": ghost.text, "vision": ghost.vision, "level": ghost.level},
                "questions": [question.text for question in hand.offered],
                "question": hand.question,
                "requirement": hand.requirement and t(f"requirement.{hand.requirement}.text"),
            }
        return {name: card for name, card in held.items() if card}

    @property
    def listening(self) -> int | None:
        """The Listening value, once the Ghost is revealed."""
        return self._state.revelation.listening if self._state.revelation else None

    @in_words
    def reveal(
        self,
        *,
        right_card: bool,
        level: int,
        fulfilled: int | None = None,
        forgotten: int | None = None,
        listening: int | None = None,
        ghost: str = "",
        unusual: bool = False,
    ) -> None:
        """End the game, from both piles or from the cards left on Listening.

        `unusual` accepts a count that the base game cannot produce.
        """
        count: Count
        if fulfilled is not None and forgotten is not None and listening is None:
            count = Piles(whole(fulfilled), whole(forgotten))
        elif fulfilled is None and forgotten is None and listening is not None:
            count = whole(listening)
        else:
            raise VeladaError("which_count")
        self.do("reveal_ghost", right_card=right_card, count=count, level=level, ghost=ghost, unusual=unusual)

    def _unlisted_move(self, name: str, fields: dict[str, Any]) -> log.Move[Game] | None:
        match name, fields:
            case "reveal_ghost", {"right_card": right_card, "count": count, "level": level, **others}:
                count = count if isinstance(count, Piles) else whole(count)
                typed = {"confirmed": others.pop("unusual", False), **self._checked(name, others)}
                return partial(
                    rules.reveal_at_once,
                    right_card=bool(right_card),
                    count=count,
                    level=whole(level),
                    **typed,
                )
        return None

    def _arguments(self, action: Action, fields: dict[str, Any]) -> dict[str, Any]:
        game = self._state
        if "jotting" in fields:
            latest = max(open_to_jot(game, action.given["seat"]), default=0)
            return {"jottings": {latest if action.name == "jot" else len(game.past): fields["jotting"]}}
        if action.name == "correct_revelation" and game.revelation:
            return {"ghost": game.revelation.ghost, **fields}
        if action.name == "record_level":
            return fields | {name: whole(fields[name]) for name in ("ghosts", "helpers") if name in fields}
        return {"notes": game.notes, **fields} if action.name == "remark" else fields
