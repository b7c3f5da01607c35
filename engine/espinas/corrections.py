"""Mending a Scene: the game is left as if the right thing had been entered, as far as later choices allow."""

from collections.abc import Sequence
from dataclasses import replace

from engine.espinas import checker
from engine.espinas import facts as f
from engine.espinas.cards import Card
from engine.espinas.exploration import in_place, pointed_at
from engine.espinas.facts import Detail, Fact, Scene
from engine.espinas.mending import Mending
from engine.espinas.notes import kept_flips
from engine.espinas.replay import after
from engine.espinas.setup import swap_characters
from engine.espinas.state import DETAILS, Attempt, Game, Regression
from engine.espinas.verdicts import may_reopen, stands, with_outcome
from engine.text import STORY, clean
from engine.words import Ruling
from engine.words.notes import PARTS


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


def rekeyed(game: Game, old: Scene, new: Scene) -> list[Detail]:
    def keys(scene: Scene) -> tuple[object, ...]:
        place, event = (checker.key_of(game, scene, part) for part in PARTS)
        return (place, scene.location.also), scene.narrator, (event, scene.event.also)

    return [detail for detail, was, now in zip(DETAILS, keys(old), keys(new), strict=True) if was != now]


def _judged_again(game: Game, time: str, old: Scene, rulings: Sequence[Ruling]) -> list[Fact]:
    """`game` already holds the mended Scene."""
    regression = game.regression_at(time)
    if regression is None:
        return []
    mend, attempts = Mending(game, time), []
    for attempt in regression.attempts:
        judged = _rejudged(game, attempt, old, game.scene(time), rulings)
        if not (attempt is regression.attempts[-1] and (stands(mend) or may_reopen(mend, judged))):
            # It is too late to ask the verifier, so a verdict gives way only to one that is sure.
            kept = (verdict for verdict in attempt.verdicts if verdict.detail in judged.pending)
            judged = replace(judged, verdicts=(*judged.verdicts, *kept))
        attempts.append(judged)
    # A Scene stays resolved once its player has lost the chance to retry, unless the table says otherwise.
    if stands(mend) or not regression.resolved or any(attempt.right for attempt in attempts):
        for number, (was, now) in enumerate(zip(regression.attempts, attempts, strict=True)):
            if now != was:
                mend.add(f.Rejudged(time, number, now.verdicts))
    return with_outcome(mend, old)


def _rejudged(game: Game, attempt: Attempt, old: Scene, new: Scene, rulings: Sequence[Ruling]) -> Attempt:
    """Only Velada's own verdicts change, and only on a detail whose key did."""
    details = rekeyed(game, old, new)
    verdicts = [v for v in attempt.verdicts if v.by != "velada" or v.detail not in details]
    for detail in details:
        if not any(verdict.detail == detail for verdict in verdicts):
            verdicts += checker.judge(game, new, attempt, detail, rulings)
    if "event" in details or new.event.secondary_terms != old.event.secondary_terms:
        verdicts = [verdict for verdict in verdicts if verdict.detail != "secondary"]
        verdicts += checker.judge_secondary(game, new, attempt, rulings)
    return replace(attempt, verdicts=tuple(verdicts))
