"""What Velada can say of a statement by itself. Whatever it leaves out goes to the verifier."""

from collections.abc import Sequence
from functools import partial

from engine.espinas import notes
from engine.espinas.cards import join_terms
from engine.espinas.facts import Detail, Judged, Scene
from engine.espinas.state import Attempt, Game
from engine.words import Judgement, Ruling, check
from engine.words.notes import BY_NOTE, Part, judge_line, judge_note, key_text, read_line
from engine.words.notes.lines import Check

_RIGHT = {"yes": True, "no": False, "vote": None}


def card_key(scene: Scene, part: Part) -> str:
    return scene.location.title if part == "location" else join_terms(scene.event.key_terms)


def key_of(game: Game, scene: Scene, part: Part) -> str:
    """The card is the key when Velada has it, and otherwise what the note says of that detail."""
    return card_key(scene, part) or (scene.note and key_text(notes.reading(game, scene), part))


def judge(
    game: Game, scene: Scene, attempt: Attempt, detail: Detail, rulings: Sequence[Ruling]
) -> list[Judged]:
    if detail == "protagonist":
        return [Judged(detail, attempt.statement.protagonist == scene.narrator, "velada")]
    if not (attempt.said(detail) or attempt.statement.line) or not (key := key_of(game, scene, detail)):
        return []
    against: Check
    if card_key(scene, detail):
        also = (scene.event if detail == "event" else scene.location).also
        others = _terms(scene) if detail == "event" else ""
        against = partial(check, key, lang=game.lang, rulings=rulings, others=others, also=also)
    else:
        beside = attempt.said("location" if detail == "event" else "event")
        against = partial(judge_note, notes.reading(game, scene), detail, beside=beside)
    judgement = _heard(game, scene, attempt, detail, against)
    return [Judged(detail, _RIGHT[judgement.verdict], "velada", key, judgement.reasons)] if judgement else []


def judge_secondary(game: Game, scene: Scene, attempt: Attempt, rulings: Sequence[Ruling]) -> list[Judged]:
    if not attempt.said("event"):
        return []
    named = [entry for entry in scene.event.also if "=" in entry]  # a wording on its own is for the key
    verdicts = []
    for term in scene.event.secondary_terms:
        against = partial(check, term, lang=game.lang, rulings=rulings, others=_terms(scene), also=named)
        if judgement := _heard(game, scene, attempt, "event", against):
            verdicts.append(Judged("secondary", _RIGHT[judgement.verdict], "velada", term, judgement.reasons))
    return verdicts


def _terms(scene: Scene) -> str:
    """The card's other terms explain words that would otherwise look like a heap of guesses."""
    return join_terms((*scene.event.key_terms, *scene.event.secondary_terms))


def _heard(game: Game, scene: Scene, attempt: Attempt, part: Part, against: Check) -> Judgement | None:
    if not attempt.statement.line:
        return against(attempt.said(part))
    line = read_line(attempt.statement.line, game.lang, notes.names(game))
    known = join_terms((scene.location.title, _terms(scene), scene.event.text, scene.note))
    return judge_line(line, part, against, key_of(game, scene, "location"), known)


def reward(game: Game, scene: Scene, attempt: Attempt) -> int | None:
    """A Truce for each hand icon and secondary term, or None when only the verifier can count them."""
    hands = scene.event.hands
    if count := attempt.count:
        if hands is None or count.hands is None:
            return max(count.truces, hands or 0)
        return max(count.truces + hands - count.hands, 0)
    if not (scene.event.secondary_terms or scene.complete or game.deal):
        return None  # the card in the box may have some that nobody typed
    recalled = {verdict.key: verdict.right for verdict in attempt.verdicts if verdict.detail == "secondary"}
    answers = [recalled.get(term) for term in scene.event.secondary_terms]
    return None if hands is None or None in answers else hands + answers.count(True)


def lessons(game: Game) -> list[Ruling]:
    """The typed wordings on which the table voted, settled a doubt or overruled the checker."""
    game.expect("ended")
    taught: dict[tuple[str, str], Ruling] = {}
    for attempt in (attempt for regression in game.regressions for attempt in regression.attempts):
        for detail in ("location", "event"):
            own = [v for v in attempt.verdicts if v.detail == detail and v.by == "velada"]
            last = attempt.verdict(detail)
            if not (own and attempt.said(detail)) or BY_NOTE in own[-1].reasons:
                continue  # a note is no card, so its words will not come up again
            if last and last.right is not None and (last.by == "vote" or last.right != own[-1].right):
                taught[own[-1].key, attempt.said(detail)] = Ruling(
                    own[-1].key, attempt.said(detail), last.right
                )
    return list(taught.values())
