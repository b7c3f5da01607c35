"""The second phase: a Time comes up, and a player tries to recall its Scene."""

from collections.abc import Sequence
from random import Random

from engine.errors import VeladaError
from engine.espinas import checker, notes
from engine.espinas import facts as f
from engine.espinas.facts import Detail, Fact
from engine.espinas.replay import after
from engine.espinas.state import DETAILS, Attempt, Game
from engine.espinas.truces import MOST_AT_ONCE, spend_truce
from engine.espinas.turns import next_turn
from engine.seats import leftwards
from engine.text import STORY, clean
from engine.words import Ruling
from engine.words.notes import find_protagonist, read_line


def draw_time(game: Game, rng: Random, undone: Sequence[Fact] = ()) -> list[Fact]:
    """A Time that Undo put back lies on top of the others."""
    game.expect("draw")
    again = [fact for fact in undone if isinstance(fact, f.TimeDrawn) and fact.time in game.undrawn]
    return [again[0] if again else f.TimeDrawn(rng.choice(game.undrawn))]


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
    game: Game,
    protagonist: int | None = None,
    *,
    line: str = "",
    location: str = "",
    event: str = "",
    rulings: Sequence[Ruling] = (),
) -> list[Fact]:
    """State the three details, apart or in one line. One left out was said aloud, for the verifier."""
    game.expect("statement")
    attempt = Attempt(
        _statement(game, protagonist, *(clean(text, STORY) for text in (line, location, event)))
    )
    scene, earlier = game.scene(game.regression.time), game.regression.attempts[-1:]
    facts: list[Fact] = [f.Stated(attempt.statement)]
    for detail in DETAILS:
        facts += checker.judge(game, scene, attempt, detail, rulings)
        for before in earlier:
            # Words that the table accepted a moment ago are not put to it again.
            verdict, said = before.verdict(detail), attempt.said(detail)
            if verdict and verdict.right and verdict.by != "velada" and said and said == before.said(detail):
                facts.append(verdict)
    return settled(game, [*facts, *checker.judge_secondary(game, scene, attempt, rulings)])


def _statement(game: Game, protagonist: int | None, line: str, location: str, event: str) -> f.Statement:
    if line and (location or event):
        raise VeladaError("line_or_details")
    if protagonist is None:
        protagonist = find_protagonist(line, notes.people(game), game.lang)
    game.seat(protagonist)
    if not line:
        return f.Statement(protagonist, location, event)
    read = read_line(line, game.lang, notes.names(game))
    return f.Statement(protagonist, read.location, read.event, line)


def verify(
    game: Game,
    *,
    location: bool | None = None,
    event: bool | None = None,
    truces: int | None = None,
    secondary: int | None = None,
) -> list[Fact]:
    """The verifier's yes or no and, if that resolves the Scene, its Truces or its secondary terms."""
    game.expect("verify", "reward", "wrong")
    answers: dict[Detail, bool | None] = {"location": location, "event": event}
    facts = [f.Judged(detail, right, "verifier") for detail, right in answers.items() if right is not None]
    card = game.scene(game.regression.time).event
    if truces is None and secondary is not None:
        truces = (card.hands or 0) + (min(secondary, len(card.secondary_terms)) if game.deal else secondary)
    if not facts and (truces is None or game.stage != "reward"):
        raise VeladaError("not_now")
    if truces is not None and after(game, facts).stage == "reward":
        return settled(game, [*facts, counted(game, game.regression.time, truces)])
    return settled(game, facts)


def vote(game: Game, detail: Detail, ayes: int) -> list[Fact]:
    """All players vote, the dead too. A tie is no."""
    if ayes not in range(len(game.present) + 1):
        raise VeladaError("too_many_votes", players=len(game.present))
    return _overrule(game, f.Judged(detail, 2 * ayes > len(game.present), "vote"))


def contest(game: Game, detail: Detail, right: bool) -> list[Fact]:
    """The table overrules a verdict, even one that has just resolved the Scene."""
    return _overrule(game, f.Judged(detail, right, "table"))


def retry(game: Game) -> list[Fact]:
    """Spend a Truce to erase a wrong statement."""
    game.expect("wrong")
    return [spend_truce(game, game.regression.seat, "retry"), f.StatementErased()]


def recount(game: Game, truces: int) -> list[Fact]:
    """The table overrules what the Scene just resolved has paid."""
    if not (contestable(game) and game.regression.resolved):
        raise VeladaError("not_now")
    count = counted(game, game.regression.time, truces)
    return [count, *repaid(after(game, [count]), count.time)]


def note_regression(game: Game, time: str, note: str = "") -> list[Fact]:
    if game.regression_at(time) is None:
        raise VeladaError("not_now")
    return [f.RegressionNoted(time, clean(note, STORY))]


def suggested_verifier(game: Game, recalling: int) -> int:
    """A dead player, else the seat furthest from the one recalling."""
    others = [seat for seat in leftwards(recalling, len(game.seats))[:-1] if seat in game.present]
    return min((seat for seat in others if seat not in game.living), default=others[(len(others) - 1) // 2])


def contestable(game: Game) -> bool:
    if game.stage in ("draw", "finish"):
        return bool(game.regressions) and game.regression.resolved and game.regression.seat in game.living
    return game.stage in ("verify", "reward", "wrong")


def _overrule(game: Game, verdict: f.Judged) -> list[Fact]:
    if not contestable(game) or verdict.detail not in DETAILS:
        raise VeladaError("nothing_to_contest")
    regression = game.regression
    if regression.paid is None:
        return settled(game, [verdict])
    return [verdict] if verdict.right else [*reopened(game), verdict]


def reopened(game: Game) -> list[Fact]:
    """Truces already given away stay where they went."""
    regression = game.regression
    taken_back = min(regression.paid or 0, game.seats[regression.seat].truces)
    return [f.Reopened(taken_back), f.TurnPassed(regression.seat)]


def repaid(game: Game, time: str) -> list[Fact]:
    """The difference, if a resolved Scene is now worth more or less than it paid."""
    regression = game.regression_at(time)
    assert regression and regression.paid is not None
    worth = checker.reward(game, game.scene(time), regression.attempts[-1])
    if worth is None or worth == regression.paid:
        return []
    owed = worth - regression.paid - regression.advance
    return [f.Recounted(time, worth, max(owed, -game.seats[regression.seat].truces))]


def settled(game: Game, facts: Sequence[Fact]) -> list[Fact]:
    """Three yeses resolve the Scene, as soon as it is known what it pays."""
    game = after(game, facts)
    if game.stage != "reward":
        return [*facts]
    regression = game.regression
    truces = checker.reward(game, game.scene(regression.time), regression.attempts[-1])
    if truces is None:
        return [*facts]
    paid = f.Resolved(truces, min(truces, regression.advance))
    return [*facts, paid, f.TurnPassed(next_turn(game))]


def counted(game: Game, time: str, truces: int) -> f.Counted:
    if truces not in range(MOST_AT_ONCE + 1):
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    return f.Counted(time, truces, game.scene(time).event.hands)
