"""A Scene of Espinas as it was told, beside what was recalled of it."""

from collections.abc import Iterator
from dataclasses import replace

from dashboard.art import cards
from dashboard.shell.i18n import listed, t
from dashboard.stories.tale import Line, Passage, dotted, mentions
from engine.espinas import notes
from engine.espinas.cards import Card, split_terms
from engine.espinas.facts import Detail, Judged, Scene
from engine.espinas.state import DETAILS, Attempt, Game, Regression
from engine.words.likeness import SURE

MOST_WRONG = 6  # words. Past that a statement is a retelling, and most of them are only embellishment.


def passage(game: Game, time: str) -> Passage:
    scene, regression = game.scene(time), game.regression_at(time)
    attempts = regression.attempts if regression else ()
    place, name = notes.place_of(game, scene), game.character_name(scene.narrator)
    heading = Line(place, missed=_missed(attempts, "location", place))
    mistaken = any(attempt.answer("protagonist") is False for attempt in attempts)
    byline = Line(name, "aside", missed=(name,) if mistaken else ())
    told = Passage(heading, (byline, *_told(scene, attempts, place)), time, art=_art(scene, place))
    if not regression or not (regression.resolved or regression.thorn or attempts or regression.note):
        return told
    beside = tuple(line for line in _recalled(game, regression) if line.text)
    return replace(
        told, beside=beside, tone="good" if regression.resolved else "bad" if regression.thorn else "plain"
    )


def _art(scene: Scene, place: str) -> tuple[str, ...]:
    """The note stands in for a card that nobody typed."""
    event = scene.event if scene.event.key_terms else Card("event", title=scene.note)
    both = (Card("location", title=place), event)
    return tuple(str(cards.picture(card)) for card in both if cards.is_drawn(card))


def _told(scene: Scene, attempts: tuple[Attempt, ...], place: str) -> Iterator[Line]:
    event, missed = scene.event, _missed(attempts, "event")
    terms = "" if event.text else dotted(*event.key_terms, *event.secondary_terms)
    yield Line(scene.location.text, "card")
    yield Line(event.text or terms, "card", missed=missed)
    yield Line(scene.note, "prose", missed=(*missed, *_missed(attempts, "location", place)))
    # A card's text may put a term another way, and a note may have been reworded since.
    shown = dotted(event.text or terms, scene.note)
    if not all(mentions(words, shown) for words in missed):
        key = next(verdict.key for each in attempts for verdict in _checks(each, "event"))
        yield Line(dotted(*split_terms(key)), "card", missed=missed)


def _checks(attempt: Attempt, detail: Detail) -> list[Judged]:
    """The checker's last verdict on that detail, if it gave one. Only it says how each word fared."""
    return [each for each in attempt.verdicts if each.detail == detail and each.by == "velada"][-1:]


def _missed(attempts: tuple[Attempt, ...], detail: Detail, unchecked: str = "") -> tuple[str, ...]:
    """The words of the key that a wrong statement lacked. `unchecked` is marked where nobody knows which."""
    words: list[str] = []
    for attempt in (each for each in attempts if each.answer(detail) is False):
        reasons = (reason for verdict in _checks(attempt, detail) for reason in verdict.reasons)
        words += [reason.key for reason in reasons if reason.key and reason.code not in SURE] or [unchecked]
    return tuple(filter(None, words))


def _recalled(game: Game, regression: Regression) -> Iterator[Line]:
    outcome = "resolved" if regression.resolved else "failed" if regression.thorn else "unfinished"
    yield Line(t(f"tale.recall.{outcome}", name=game.character_name(regression.seat)))
    if regression.looked:
        yield Line(t("tale.recall.looked"), "aside")
    if regression.thorn and not regression.attempts:
        yield Line(t("tale.recall.gave_up"), "aside")
    for attempt in regression.attempts:
        yield from _statement(game, game.scene(regression.time), attempt)
    yield Line(regression.note, "prose")


def _statement(game: Game, scene: Scene, attempt: Attempt) -> Iterator[Line]:
    """One that was said aloud has no words, but for the name that was tapped."""
    said, wrong = attempt.statement, [detail for detail in DETAILS if attempt.answer(detail) is False]
    marked = [word for detail in wrong for word in _wrong_words(game, scene, attempt, detail)]
    mistaken = "protagonist" in wrong and said.protagonist != scene.narrator
    names = notes.people(game)[said.protagonist] if mistaken else ()
    unsaid = names and not any(mentions(name, said.line) for name in names)
    yield Line(dotted(names[0] if unsaid else "", said.words), "prose", wrong=(*marked, *names))
    details = listed(t(f"tale.recall.detail.{detail}") for detail in wrong)
    voted = any(verdict.by == "vote" for verdict in attempt.verdicts)
    yield Line(
        dotted(
            t("tale.recall.wrong", details=details) if wrong else "", t("tale.recall.voted") if voted else ""
        ),
        "aside",
    )


def _wrong_words(game: Game, scene: Scene, attempt: Attempt, detail: Detail) -> list[str]:
    """What was said of a wrong detail, less its small words and those that the Scene does have."""
    if not (said := attempt.said(detail)):
        return []
    reasons = (reason for verdict in attempt.verdicts for reason in verdict.reasons if reason.code in SURE)
    keys = (verdict.key for verdict in _checks(attempt, detail))
    event = (scene.event.text, *scene.event.secondary_terms) if detail == "event" else ()
    right = dotted(*(reason.said for reason in reasons), *keys, *event)
    words = (word.text for word in notes.words_of(game, said) if word.checked)
    wrong = [word for word in words if not mentions(word, right)]
    return wrong if len(wrong) <= MOST_WRONG else []
