"""Mending a Scene: the game is left as if the right thing had been entered, as far as later choices allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.espinas import checker
from engine.espinas import facts as f
from engine.espinas.cards import Card
from engine.espinas.exploration import in_place, pointed_at
from engine.espinas.facts import Detail, Fact, Scene
from engine.espinas.notes import kept_flips
from engine.espinas.regression import contestable, reopened, repaid, settled
from engine.espinas.replay import after
from engine.espinas.setup import swap_characters
from engine.espinas.state import DETAILS, Game, Regression
from engine.text import STORY, clean
from engine.words import Ruling
from engine.words.notes import PARTS


@dataclass(frozen=True)
class Consequence:
    """What a correction would change or, with `stays`, could not."""

    what: Literal["nieves", "turn", "verdict", "truces", "outcome"]
    stays: bool = False
    seat: int | None = None
    detail: Detail | None = None
    right: bool | None = None
    truces: int = 0


def correct_scene(
    game: Game,
    time: str,
    *,
    narrator: int | None = None,
    note: str | None = None,
    flipped: Sequence[str] | None = None,
    location: Card | None = None,
    event: Card | None = None,
    rulings: Sequence[Ruling] = (),
) -> list[Fact]:
    """Mend a saved Scene, or type its cards late."""
    game.expect_open()
    old = game.scene(time)
    note = old.note if note is None else clean(note, STORY)
    new = Scene(
        old.narrator if narrator is None else narrator,
        *in_place(game, game.times.index(time), location or old.location, event or old.event),
        note,
        kept_flips(game, note, old.flipped if flipped is None else flipped),
        old.complete,
    )
    game.seat(new.narrator)
    facts: list[Fact] = [f.SceneCorrected(time, new)]
    if time == game.times[0] and new.narrator != old.narrator and game.nieves == old.narrator:
        facts += swap_characters(game, old.narrator, new.narrator)  # whoever opened the night is Nieves
    facts += _turn(game, time, new)
    return [*facts, *_judged_again(after(game, facts), time, old, rulings)]


def move_character(game: Game, seat: int, to: int) -> list[Fact]:
    """Two players hold each other's cards. The first Scene goes with Nieves."""
    swapped = swap_characters(game, seat, to)
    if game.scenes and game.nieves in (seat, to) and game.scenes[0].narrator == game.nieves:
        return correct_scene(game, game.times[0], narrator=after(game, swapped).nieves)
    return swapped


def _turn(game: Game, time: str, new: Scene) -> list[Fact]:
    """Only the last Scene told says whose turn it is, and only until they have done something."""
    old = game.scene(time)
    if time != game.times[len(game.scenes) - 1]:
        return []
    if game.stage == "exploration":
        following = pointed_at(game, new)
        return [f.NarratorNamed(following)] if following != pointed_at(game, old) else []
    untouched = game.regressions in ((), tuple(Regression(r.time, r.seat) for r in game.regressions[:1]))
    if untouched and game.living and game.turn == game.living_leftwards(old.narrator)[0]:
        first = game.living_leftwards(new.narrator)[0]
        return [f.TurnPassed(first)] if first != game.turn else []
    return []


def _rekeyed(game: Game, old: Scene, new: Scene) -> list[Detail]:
    def keys(scene: Scene) -> tuple[object, ...]:
        place, event = (checker.key_of(game, scene, part) for part in PARTS)
        return (place, scene.location.also), scene.narrator, (event, scene.event.also)

    return [detail for detail, was, now in zip(DETAILS, keys(old), keys(new), strict=True) if was != now]


def _stands(game: Game, time: str) -> bool:
    """Whether that Scene's last statement can still be judged: nothing has been built on it."""
    return contestable(game) and game.regression.time == time


def _judged_again(game: Game, time: str, old: Scene, rulings: Sequence[Ruling]) -> list[Fact]:
    """`game` already holds the mended Scene."""
    regression, new, facts = game.regression_at(time), game.scene(time), list[Fact]()
    if regression is None:
        return []
    if _stands(game, time):
        facts += _verdicts(game, old, new, rulings)
        if not regression.resolved:
            return settled(game, facts)
        attempt = after(game, facts).regression.attempts[-1]
        # If Velada counted the Truces and no longer can, the verifier is asked for them.
        uncounted = new.event != old.event and checker.reward(game, new, attempt) is None
        if uncounted or not attempt.right:
            return [*reopened(game), *facts]
    if regression.paid is None or new.event == old.event:
        return facts
    attempt = regression.attempts[-1]
    # When Velada did not or cannot count it, what was paid is the table's count, and only the hands move it.
    own = checker.reward(game, old, attempt) == regression.paid
    mended = after(game, facts).regression_at(time)
    assert mended
    if not attempt.count and not (own and checker.reward(game, new, mended.attempts[-1]) is not None):
        facts.append(f.Counted(time, regression.paid, old.event.hands))
    return [*facts, *repaid(after(game, facts), time)]


def _verdicts(game: Game, old: Scene, new: Scene, rulings: Sequence[Ruling]) -> Iterator[Fact]:
    attempt, rekeyed = game.regression.attempts[-1], _rekeyed(game, old, new)
    for detail in rekeyed:
        yield f.Unjudged(detail)
        if not any(verdict.detail == detail and verdict.by != "velada" for verdict in attempt.verdicts):
            yield from checker.judge(game, new, attempt, detail, rulings)
    if "event" in rekeyed or new.event.secondary_terms != old.event.secondary_terms:
        yield f.Unjudged("secondary")
        yield from checker.judge_secondary(game, new, attempt, rulings)


def consequences(game: Game, time: str, facts: Sequence[Fact]) -> Iterator[Consequence]:
    """What the table is told before these facts of a correction are saved."""
    mended = after(game, facts)
    old, new = game.scene(time), mended.scene(time)
    if mended.nieves != game.nieves:
        yield Consequence("nieves", seat=mended.nieves)
    if mended.next_narrator != game.next_narrator:
        yield Consequence("turn", seat=mended.next_narrator)
    elif mended.turn != game.turn:
        yield Consequence("turn", seat=mended.turn)
    elif time == game.times[-1] and new.narrator != old.narrator:
        yield Consequence("turn", stays=True)
    before, now = game.regression_at(time), mended.regression_at(time)
    if not (before and now and before.attempts):
        return
    if _stands(game, time):
        for detail in _rekeyed(game, old, new):
            verdict, right = before.attempts[-1].verdict(detail), now.attempts[-1].answer(detail)
            if verdict and verdict.by != "velada":
                yield Consequence("verdict", stays=True, detail=detail, right=right)
            elif right != before.attempts[-1].answer(detail):
                yield Consequence("verdict", detail=detail, right=right)
    elif _rekeyed(game, old, new):
        yield Consequence("outcome", stays=True)
    if change := mended.seats[now.seat].truces - game.seats[now.seat].truces:
        yield Consequence("truces", seat=now.seat, truces=change)
    if now.advance > before.advance:
        yield Consequence("truces", stays=True, seat=now.seat, truces=now.advance - before.advance)
