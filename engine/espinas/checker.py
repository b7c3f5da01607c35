"""What Velada can say of a statement by itself. Whatever it leaves out goes to the verifier."""

from collections.abc import Sequence

from engine.espinas.cards import join_terms
from engine.espinas.facts import Detail, Judged, Scene
from engine.espinas.state import Attempt, Game
from engine.words import Ruling, check

_RIGHT = {"yes": True, "no": False, "vote": None}


def key_of(scene: Scene, detail: Detail) -> str:
    return {"location": scene.location.title, "event": join_terms(scene.event.key_terms)}.get(detail, "")


def judge(
    scene: Scene, attempt: Attempt, detail: Detail, lang: str, rulings: Sequence[Ruling]
) -> list[Judged]:
    if detail == "protagonist":
        return [Judged(detail, attempt.statement.protagonist == scene.narrator, "velada")]
    key, said = key_of(scene, detail), attempt.said(detail)
    if not (key and said):
        return []
    # The card's other terms explain words that would otherwise look like a heap of guesses.
    card = join_terms((*scene.event.key_terms, *scene.event.secondary_terms)) if detail == "event" else ""
    also = (scene.event if detail == "event" else scene.location).also
    judgement = check(key, said, lang, rulings, others=card, also=also)
    verdicts = [Judged(detail, _RIGHT[judgement.verdict], "velada", key, judgement.reasons)]
    named = [entry for entry in also if "=" in entry]  # a wording on its own is for the key
    for term in scene.event.secondary_terms if detail == "event" else ():
        judgement = check(term, said, lang, rulings, others=card, also=named)
        verdicts.append(Judged("secondary", _RIGHT[judgement.verdict], "velada", term, judgement.reasons))
    return verdicts


def reward(scene: Scene, attempt: Attempt) -> int | None:
    """A Truce for each hand icon and secondary term, or None when only the verifier can count them."""
    hands = scene.event.hands
    if count := attempt.count:
        if hands is None or count.hands is None:
            return max(count.truces, hands or 0)
        return max(count.truces + hands - count.hands, 0)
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
            if own and last and last.right is not None and (last.by == "vote" or last.right != own[-1].right):
                taught[own[-1].key, attempt.said(detail)] = Ruling(
                    own[-1].key, attempt.said(detail), last.right
                )
    return list(taught.values())
