"""What a viewer may see now. An allow-list: nothing reaches a screen unless it is named here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from engine.actions import TABLE, Viewer
from engine.errors import VeladaError
from engine.espinas.ballots import open_poll
from engine.espinas.cards import Card, Colour
from engine.espinas.ending import score
from engine.espinas.exploration import colour_at, named_narrator
from engine.espinas.facts import AbilityUsed, Detail, Mode, Scene, Statement, VoteCounted
from engine.espinas.regression import contestable, suggested_verifier
from engine.espinas.reveals import Reveal, Secret, in_hand, reveals, secret
from engine.espinas.state import DETAILS, Game, Poll, Regression, Stage, Thorn
from engine.espinas.thorns import open_thorn
from engine.espinas.truces import IN_THE_BOX, sharing_effect
from engine.espinas.victims import correctable

Mark = Literal["untold", "face_down", "now", "seen", "skull"]


@dataclass(frozen=True)
class SeatView:
    player: str
    name: str  # the Character's, else the player's
    character: Card
    truces: int
    alive: bool  # and still in the story
    dead: bool
    left: bool
    ability_used: bool
    effect: str
    sharing_effect: str

    @property
    def full_name(self) -> str:
        return self.player if self.name == self.player else f"{self.name} ({self.player})"

    @property
    def state(self) -> str:
        """What sets it apart from a Character as the game began, if anything."""
        return "dead" if self.dead else "left" if self.left else "ability_used" if self.ability_used else ""


@dataclass(frozen=True)
class RegressionView:
    time: str
    seat: int
    verifier: int
    looked: bool
    location: Card | None  # paid for with a Truce
    attempts: int
    statement: Statement | None
    answers: dict[str, bool | None]  # yes, no, or with the verifier
    doubt: tuple[Detail, ...]  # those that Velada read and could not settle

    @property
    def unaccepted(self) -> list[str]:
        """The details that are wrong, or not yet judged."""
        return [detail for detail, right in self.answers.items() if not right]


@dataclass(frozen=True)
class Outcome:
    """How the last regression went. Only a resolved Scene lies face up."""

    time: str
    seat: int
    scene: Scene | None
    paid: int
    thorn: Thorn | None
    note: str


@dataclass(frozen=True)
class VoteView:
    detail: Detail
    voted: frozenset[int]
    own: bool | None  # nobody else's ballot is seen


@dataclass(frozen=True)
class View:
    stage: Stage
    mode: Mode
    lang: str
    deck: str
    dealt: bool
    starter: bool
    seats: tuple[SeatView, ...]
    marks: dict[str, Mark]
    told: int
    colour: Colour
    turn: int | None
    undrawn: tuple[str, ...]
    regression: RegressionView | None
    outcome: Outcome | None
    contestable: bool
    thorn: Thorn | None
    struck: dict[str, Thorn]  # by Time, those whose victims can be corrected
    past_the_box: bool
    score: int  # so far
    fallen: tuple[int, ...]  # dead since the last Time was drawn
    abilities: tuple[AbilityUsed, ...]  # played since then
    vote: VoteView | None
    tally: VoteCounted | None  # of the vote just held
    reveals: tuple[Reveal, ...]  # what this viewer may ask to see
    secret: Secret | None  # what it has asked for, or has in its hand
    face_up: Game | None  # once the game has ended, nothing is hidden

    @property
    def current(self) -> RegressionView:
        if self.regression is None:
            raise VeladaError("not_now")
        return self.regression

    @property
    def now(self) -> str:
        """The Time being told or recalled, if any."""
        return next((time for time, mark in self.marks.items() if mark == "now"), "")

    @property
    def names(self) -> dict[str, str]:
        """Who recalls which Time, and who verifies."""
        recalling, verifying = self.at((self.current.seat, self.current.verifier))
        return {"player": recalling.player, "verifier": verifying.player, "time": self.current.time}

    @property
    def people(self) -> list[tuple[str, ...]]:
        """The names that each seat goes by."""
        return [(seat.name, seat.player) for seat in self.seats]

    @property
    def present(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.left]

    @property
    def in_private(self) -> int | None:
        """The seat that play waits for, when that takes a secret."""
        if self.stage in ("verify", "reward"):
            return self.current.verifier
        return self.turn if self.stage == "exploration" else None

    def at(self, seats: Iterable[int]) -> list[SeatView]:
        return [self.seats[seat] for seat in seats]


def view(game: Game, viewer: Viewer = TABLE, reveal: Reveal | None = None) -> View:
    stage, poll, reveal = game.stage, open_poll(game), reveal or in_hand(game, viewer)
    thorn = open_thorn(game) if stage in ("thorn", "doom") else None
    last = game.regression if game.regressions and stage != "ended" else None
    struck = () if game.result else correctable(game)
    return View(
        stage=stage,
        mode=game.mode,
        lang=game.lang,
        deck=game.deck,
        dealt=game.deal is not None,
        starter=game.starter,
        seats=tuple(_seat(game, seat) for seat in range(len(game.seats))),
        marks=_marks(game),
        told=len(game.scenes),
        colour=colour_at(game, len(game.scenes)),
        turn=_turn(game),
        undrawn=game.undrawn,
        regression=_regression(game, last) if last and last.thorn is None else None,
        outcome=_outcome(game, last) if last and (last.resolved or last.thorn) else None,
        contestable=contestable(game),
        thorn=thorn,
        struck={r.time: r.thorn for r in game.regressions if r.thorn and r.time in struck},
        past_the_box=sum(seat.truces for seat in game.seats) > IN_THE_BOX,
        score=score(game, survived=True).total or 0,
        fallen=game.fallen,
        abilities=game.played,
        vote=_vote(game, poll, viewer) if poll else None,
        tally=game.regression.attempts[-1].tally if contestable(game) else None,
        reveals=reveals(game, viewer),
        secret=secret(game, viewer, reveal) if reveal else None,
        face_up=game if game.result else None,
    )


def _seat(game: Game, number: int) -> SeatView:
    seat = game.seats[number]
    return SeatView(
        player=game.players[number],
        name=game.character_name(number),
        character=seat.character,
        truces=seat.truces,
        alive=number in game.living,
        dead=not seat.alive,
        left=seat.left,
        ability_used=seat.ability_used,
        effect=seat.character.effect,
        sharing_effect=sharing_effect(game, number),
    )


def _vote(game: Game, poll: Poll, viewer: Viewer) -> VoteView:
    voted = frozenset(poll.ballots).intersection(game.present)
    return VoteView(poll.detail, voted, None if viewer is None else poll.ballots.get(viewer))


def _turn(game: Game) -> int | None:
    if game.stage == "exploration":
        return named_narrator(game)
    return None if game.stage in ("finish", "lost", "ended") else game.turn


def _marks(game: Game) -> dict[str, Mark]:
    marks: dict[str, Mark] = dict.fromkeys(game.times, "untold")
    for time in game.times[: len(game.scenes)]:
        marks[time] = "face_down"
    if game.stage == "exploration":
        marks[game.times[len(game.scenes)]] = "now"
    for regression in game.regressions:
        marks[regression.time] = "seen" if regression.resolved else "skull" if regression.thorn else "now"
    return marks


def _regression(game: Game, regression: Regression) -> RegressionView:
    attempt = regression.attempts[-1] if regression.attempts else None
    location = game.scene(regression.time).location
    return RegressionView(
        time=regression.time,
        seat=regression.seat,
        verifier=suggested_verifier(game, regression.seat),
        looked=regression.looked,
        location=Card(location.kind, title=location.title, text=location.text) if regression.looked else None,
        attempts=len(regression.attempts),
        statement=attempt.statement if attempt else None,
        answers={detail: attempt.answer(detail) for detail in DETAILS} if attempt else {},
        doubt=tuple(filter(attempt.verdict, attempt.pending)) if attempt else (),
    )


def _outcome(game: Game, regression: Regression) -> Outcome:
    scene = game.scene(regression.time) if regression.resolved else None
    return Outcome(
        regression.time, regression.seat, scene, regression.paid or 0, regression.thorn, regression.note
    )
