"""The second phase: a Time comes up, and a player tries to recall its Scene."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.errors import VeladaError
from engine.espinas import checker
from engine.espinas import facts as f
from engine.espinas.cards import Card, tidy
from engine.espinas.facts import Detail, Fact
from engine.espinas.replay import after
from engine.espinas.state import DETAILS, Attempt, Game
from engine.espinas.truces import MOST_AT_ONCE, spend_truce
from engine.text import NOTE, STORY, clean
from engine.words import Ruling


def draw_time(game: Game, rng: Random) -> list[Fact]:
    game.expect("draw")
    return [f.TimeDrawn(rng.choice(game.undrawn))]


def name_time(game: Game, time: str) -> list[Fact]:
    """The table drew the Regression card itself."""
    game.expect("draw")
    if time not in game.undrawn:
        raise VeladaError("time_not_left", time=time)
    return [f.TimeDrawn(time)]


def look_at_location(game: Game) -> list[Fact]:
    """Spend a Truce to see where the Scene took place."""
    if game.stage in ("verify", "reward", "wrong"):
        raise VeladaError("look_before_stating")
    game.expect("statement")
    if game.regression.looked:
        raise VeladaError("already_looked")
    return [spend_truce(game, game.regression.seat, "look"), f.LocationSeen()]


def make_statement(
    game: Game, protagonist: int, *, location: str = "", event: str = "", rulings: Sequence[Ruling] = ()
) -> list[Fact]:
    """State the three details. One left empty was said aloud, for the verifier to answer."""
    game.expect("statement")
    game.seat(protagonist)
    attempt = Attempt(f.Statement(protagonist, clean(location, STORY), clean(event, STORY)))
    scene, earlier = game.scene(game.regression.time), game.regression.attempts[-1:]
    facts: list[Fact] = [f.Stated(attempt.statement)]
    for detail in DETAILS:
        facts += checker.judge(scene, attempt, detail, game.lang, rulings)
        for before in earlier:
            # Words that the table accepted a moment ago are not put to it again.
            verdict, said = before.verdict(detail), attempt.said(detail)
            if verdict and verdict.right and verdict.by != "velada" and said and said == before.said(detail):
                facts.append(verdict)
    return _settled(game, facts)


def verify(
    game: Game, *, location: bool | None = None, event: bool | None = None, truces: int | None = None
) -> list[Fact]:
    """The verifier's yes or no, and the Truces earned if that resolves the Scene."""
    game.expect("verify", "reward", "wrong")
    answers: dict[Detail, bool | None] = {"location": location, "event": event}
    facts = [f.Judged(detail, right, "verifier") for detail, right in answers.items() if right is not None]
    if not facts and (truces is None or game.stage != "reward"):
        raise VeladaError("not_now")
    return _settled(game, facts, truces)


def vote(game: Game, detail: Detail, ayes: int) -> list[Fact]:
    """All players vote, the dead too. A tie is no."""
    if ayes not in range(len(game.seats) + 1):
        raise VeladaError("too_many_votes", players=len(game.seats))
    return _overrule(game, f.Judged(detail, 2 * ayes > len(game.seats), "vote"))


def contest(game: Game, detail: Detail, right: bool) -> list[Fact]:
    """The table overrules a verdict, even one that has just resolved the Scene."""
    return _overrule(game, f.Judged(detail, right, "table"))


def retry(game: Game) -> list[Fact]:
    """Spend a Truce to erase a wrong statement."""
    game.expect("wrong")
    return [spend_truce(game, game.regression.seat, "retry"), f.StatementErased()]


def correct_scene(
    game: Game,
    time: str,
    *,
    narrator: int | None = None,
    note: str | None = None,
    location: Card | None = None,
    event: Card | None = None,
    rulings: Sequence[Ruling] = (),
) -> list[Fact]:
    """Mend a saved Scene, or type its cards late. A statement that stands is checked against the change."""
    game.expect_open()
    old = game.scene(time)
    new = replace(
        old,
        narrator=old.narrator if narrator is None else narrator,
        note=old.note if note is None else clean(note, NOTE),
        location=tidy(location or old.location),
        event=tidy(event or old.event),
    )
    game.seat(new.narrator)
    facts: list[Fact] = [f.SceneCorrected(time, new)]
    if time == game.times[-1] and new.narrator != old.narrator and not game.regressions:
        facts.append(f.TurnPassed(game.living_leftwards(new.narrator)[0]))
    if game.stage not in ("verify", "reward", "wrong") or game.regression.time != time:
        return facts
    changed = (new.location != old.location, new.narrator != old.narrator, new.event != old.event)
    for detail, differs in zip(DETAILS, changed, strict=True):
        if differs:
            facts += checker.judge(new, game.regression.attempts[-1], detail, game.lang, rulings)
    return _settled(game, facts)


def suggested_verifier(game: Game, recalling: int) -> int:
    """A dead player, else the seat furthest from the one recalling."""
    count = len(game.seats)
    dead = (seat for seat in range(count) if seat not in game.living and seat != recalling)
    return next(dead, (recalling + count // 2) % count)


def contestable(game: Game) -> bool:
    if game.stage in ("draw", "finish"):
        return bool(game.regressions) and game.regression.resolved and game.regression.seat in game.living
    return game.stage in ("verify", "reward", "wrong")


def _overrule(game: Game, verdict: f.Judged) -> list[Fact]:
    if not contestable(game) or verdict.detail not in DETAILS:
        raise VeladaError("nothing_to_contest")
    regression = game.regression
    if regression.paid is None:
        return _settled(game, [verdict])
    if verdict.right:
        return [verdict]
    # Truces already given away stay where they went.
    taken_back = min(regression.paid, game.seats[regression.seat].truces)
    return [f.Reopened(taken_back), f.TurnPassed(regression.seat), verdict]


def _settled(game: Game, facts: Sequence[Fact], truces: int | None = None) -> list[Fact]:
    """Three yeses resolve the Scene, as soon as it is known what it pays."""
    game = after(game, facts)
    if game.stage != "reward":
        return [*facts]
    regression = game.regression
    if truces is None:
        truces = checker.reward(game.scene(regression.time), regression.attempts[-1])
        if truces is None:
            return [*facts]
    elif truces not in range(MOST_AT_ONCE + 1):
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    return [*facts, f.Resolved(truces), f.TurnPassed(game.living_leftwards(regression.seat)[0])]
