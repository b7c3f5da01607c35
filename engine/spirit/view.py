"""What the table, or one seat, may see of a game. Screens get this, never the state."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.actions import TABLE, Viewer
from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.conscience import undecided
from engine.spirit.dealing import unready
from engine.spirit.experiences import Signs, signs
from engine.spirit.facts import LogEntry, Piles, Revealed, Way
from engine.spirit.hand import Hand, hand
from engine.spirit.state import Exchange, Game, Phase, Result, Stage
from engine.spirit.ways import fingers


@dataclass(frozen=True)
class Face:
    """One of the six Ghosts at the Revelation."""

    id: str
    title: str
    text: str
    vision: str
    level: int | None  # None until the Mediums have chosen


@dataclass(frozen=True)
class View:
    players: tuple[str, ...]
    lang: str
    spirit: int
    mediums: tuple[int, ...]
    present: tuple[int, ...]
    left_of_spirit: int
    left: Mapping[int, int]
    holders: tuple[int, ...]
    requirements: int
    journey: str | None
    bonus: int
    experience: str
    signs: Signs
    deck: str  # empty with the box
    way: Way
    way_chosen: bool
    fingers: tuple[int, ...]  # the seats that move the Triangle on a screen now
    phase: Phase
    stage: Stage | None
    result: Result | None
    past: tuple[Exchange, ...]
    current: Exchange
    refused: bool
    decided: tuple[int, ...]  # who has, and never how
    awaited: tuple[int, ...]  # the seats that have something secret to do
    unready: tuple[int, ...]
    six: tuple[Face, ...]
    chosen: int | None  # its place among the six
    reveals: tuple[int, ...]
    hand: Hand | None  # a seat's own, or the one that the table has opened
    # Empty until the game has ended.
    revelation: Revealed | None
    log: tuple[LogEntry, ...]
    notes: str
    face_up: Game | None

    @property
    def speller(self) -> int:
        """Who spells the Answer."""
        partner = self.current.medium if self.signs.name == "waltz" else None
        return self.spirit if partner is None else partner

    @property
    def counted(self) -> int:
        """How many Exchanges the table has counted."""
        return sum(exchange.piles is not None for exchange in self.past)

    @property
    def piles(self) -> Piles:
        return counting.total(exchange.piles for exchange in self.past if exchange.piles)

    @property
    def listening(self) -> int:
        """The running Listening value, over the Exchanges counted."""
        return counting.listening_value(self.piles, self.bonus)


def reveals(game: Game, viewer: Viewer) -> tuple[int, ...]:
    """The hands that this viewer may open. With the box they are behind the players' screens."""
    if viewer is not TABLE or not game.stage:
        return ()
    return (game.spirit, *game.present)


def view(game: Game, viewer: Viewer = TABLE, reveal: int | None = None) -> View:
    """`reveal` is the seat that the shared screen has been passed to."""
    if reveal is not None and reveal not in reveals(game, viewer):
        raise VeladaError("not_now")
    ended, cards = game.phase == "ended", game.cards
    seat = reveal if viewer is None else viewer
    six, chosen = (cards.six, cards.chosen) if cards else ((), None)
    return View(
        players=game.players,
        lang=game.lang,
        spirit=game.spirit,
        mediums=game.mediums,
        present=game.present,
        left_of_spirit=game.left_of_spirit,
        left=game.left,
        holders=game.holders(),
        requirements=game.requirements,
        journey=game.journey,
        bonus=game.bonus,
        experience=game.experience,
        signs=signs(game, seat),
        deck=cards.deck if cards else "",
        way=game.way,
        way_chosen=game.way_chosen,
        fingers=fingers(game),
        phase=game.phase,
        stage=game.stage,
        result=game.result if ended else None,
        past=tuple(map(_in_public, game.past)),
        current=_in_public(game.current),
        refused=game.refused,
        decided=tuple(sorted(game.current.decisions)),
        awaited=_awaited(game),
        unready=unready(game),
        six=tuple(Face(g.id, g.title, g.text, g.vision, g.level if chosen else None) for g in six),
        chosen=six.index(chosen) if chosen else None,
        reveals=reveals(game, viewer),
        hand=None if ended or seat is None else hand(game, seat),
        revelation=game.revelation if ended else None,
        log=game.log if ended else (),
        notes=game.notes if ended else "",
        face_up=game if ended else None,
    )


def _in_public(exchange: Exchange) -> Exchange:
    return Exchange(exchange.medium, exchange.refused, exchange.piles)


def _awaited(game: Game) -> tuple[int, ...]:
    match game.stage:
        case "ghost":
            return (game.spirit,)
        case "question" if game.current.medium is not None:
            return (game.current.medium,)
        case "ready":
            return unready(game)
        case "conscience":
            return undecided(game)
    return ()
