"""The second half of a night of Espinas, told: each Time as it came up, and what came of it."""

import re
from collections.abc import Iterator
from itertools import groupby

from dashboard.stories import deeds
from dashboard.stories.tale import Line, Passage, flowed, own_words, paragraphs, sentences
from dashboard.stories.wording import Teller, capital
from engine.espinas.cards import Card
from engine.espinas.state import DETAILS, Attempt, Game, Regression, Thorn

SPEECH = 80  # characters, from which a right statement is a telling of its own and no mere answer


def fifteen_years_later(game: Game, tell: Teller) -> Iterator[Passage]:
    before = deeds.told(game, -1, tell)
    if not game.regressions:
        return
    yield Passage("", (Line(sentences(tell("later.opening"), before)),))
    # Memories that came back at once share a paragraph.
    for smooth, run in groupby(range(len(game.regressions)), lambda at: _is_smooth(game.regressions[at])):
        for told in paragraphs(list(run), 3 if smooth else 1):
            yield Passage("", flowed(line for at in told for line in _regression(game, at, tell)))


def _is_smooth(regression: Regression) -> bool:
    if not regression.resolved or regression.looked or regression.note or len(regression.attempts) != 1:
        return False
    return not (_went_to_a_vote(regression.attempts[0]) or _speech(regression.attempts[0]))


def _went_to_a_vote(attempt: Attempt) -> bool:
    return any(verdict.by == "vote" for verdict in attempt.verdicts)


def _speech(attempt: Attempt) -> str:
    said = attempt.statement.line or attempt.statement.event
    return said if len(attempt.statement.event) >= SPEECH else ""


def _regression(game: Game, at: int, tell: Teller) -> Iterator[Line]:
    regression = game.regressions[at]
    yield from (
        [Line(_at_once(game, at, tell))] if _is_smooth(regression) else _struggle(game, regression, tell)
    )
    yield own_words(regression.note)
    if regression.thorn:
        yield from _thorn(game, at, regression.thorn, tell)
    else:
        yield Line(deeds.told(game, at, tell))


def _at_once(game: Game, at: int, tell: Teller) -> str:
    regression = game.regressions[at]
    scene = game.scene(regression.time)
    place, (name, other) = scene.location.title, deeds.names(game, (regression.seat, scene.narrator))
    way = "own" if scene.narrator == regression.seat else "placed" if place and at % 5 in (0, 2) else "theirs"
    if deeds.newly_mourned(game, at):
        way = "gone"
    return tell(f"later.{way}", name=name, other=other, time=regression.time, place=place)


def _struggle(game: Game, regression: Regression, tell: Teller) -> Iterator[Line]:
    name = game.character_name(regression.seat)
    yield Line(tell("later.turn", name=name, time=regression.time))
    if regression.looked:
        yield Line(tell("later.looked", name=name))
    for number, attempt in enumerate(regression.attempts):
        if number:
            yield Line(tell("later.retried", name=name))
        yield from _attempt(game, regression.seat, attempt, tell)
    if regression.resolved:
        yield Line(tell("later.at_last"))
    elif not regression.thorn:
        yield Line(tell("later.cut_short"))
    elif not regression.attempts:
        yield Line(tell("later.blank"))


def _attempt(game: Game, seat: int, attempt: Attempt, tell: Teller) -> Iterator[Line]:
    statement, name = attempt.statement, game.character_name(seat)
    wrong = [detail for detail in DETAILS if attempt.answer(detail) is False]
    if speech := _speech(attempt):
        yield Line(tell("quoted", words=speech), "prose")
    elif words := [attempt.said(detail).rstrip(".…") for detail in wrong if attempt.said(detail)]:
        yield Line(tell("later.said", name=name, words=capital("… ".join(words))))
    if _went_to_a_vote(attempt):
        yield Line(tell("later.voted"))
    if wrong:
        borrowed = wrong == ["protagonist"] and statement.protagonist == seat
        slip = "muddle" if len(wrong) > 1 else "borrowed" if borrowed else wrong[0]
        yield Line(tell(f"later.{slip}", name=name, other=game.character_name(statement.protagonist)))


def _thorn(game: Game, at: int, thorn: Thorn, tell: Teller) -> Iterator[Line]:
    yield Line(tell("later.thorn"))
    if card := thorn.card:
        yield (
            Line(_without_its_rule(card) if game.starter else card.text, "card", card.title)
            if card.text
            else Line(card.title, "card")
        )
    yield own_words(thorn.note)
    named = not (card or thorn.note)
    says_so = bool(card and card.text and card.who == "nobody" and not game.starter)
    if thorn.activated and thorn.struck and not (thorn.doomed or says_so or deeds.lives_at_stake(game, at)):
        yield Line(sentences("" if named else tell("deed.nears"), tell("later.harmless")))
    yield Line(deeds.told(game, at, tell, named))


def _without_its_rule(card: Card) -> str:
    """Our own Thorns end by saying who dies, which the story is about to tell better."""
    said = re.split(r"(?<=[.»\"]) (?=[A-ZÀ-Ý])", card.text)
    return " ".join(said[: -2 if card.who == "chosen" else -1])
