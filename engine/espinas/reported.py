"""What the result of a game that Velada did not see must satisfy."""

from functools import cache

from engine.errors import VeladaError
from engine.espinas.ending import PER_DEATH, PER_SCENE, PER_THORN
from engine.espinas.facts import Mode
from engine.espinas.setup import TIMES

FEWEST_DEAD_IN_A_LOSS = 2  # everyone who stayed; the others may have gone home

Count = int | None  # None if nobody wrote it down


def score_of(
    mode: Mode, seats: int, result: str, score: Count, resolved: Count, thorns: Count, dead: Count
) -> Count:
    """The score as stated, or as the counts make it. Refuses a game that cannot have happened."""
    scenes = len(TIMES[mode])
    for name, count, least, most in (
        ("resolved", resolved, 0, scenes),
        ("thorns", thorns, 0, scenes - (resolved or 0)),
        ("dead", dead, FEWEST_DEAD_IN_A_LOSS * (result == "lost"), seats - (result == "won")),
    ):
        if count is not None and not least <= count <= most:
            raise VeladaError("play_count", column=name, value=count, least=least, most=most)
    if result != "won":
        if score is not None:
            raise VeladaError("play_score_without_win", score=score)
        return None
    scores = _possible(scenes, seats, resolved, thorns, dead)
    if len(scores) == 1:
        if score not in (None, *scores):
            raise VeladaError("play_score_disagrees", score=score, expected=min(scores))
        return min(scores)
    if score is not None and score not in scores:
        raise VeladaError("play_score_impossible", score=score, least=min(scores), most=max(scores))
    return score


@cache
def _possible(scenes: int, seats: int, resolved: Count, thorns: Count, dead: Count) -> frozenset[int]:
    # The table may rule that a Thorn did not activate, so a failed Scene costs a Thorn or nothing.
    return frozenset(
        PER_SCENE * wins - PER_THORN * stings - PER_DEATH * deaths
        for wins in _either(resolved, scenes)
        for stings in _either(thorns, scenes)
        for deaths in _either(dead, seats - 1)
        if wins + stings <= scenes
    )


def _either(known: Count, most: int) -> range:
    return range(most + 1) if known is None else range(known, known + 1)
