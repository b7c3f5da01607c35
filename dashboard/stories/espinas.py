"""An ended game of Espinas, told: the night in order, then what was remembered of it."""

from collections.abc import Iterator, Sequence

from dashboard.shell.i18n import listed, t
from dashboard.stories import outcome, titles
from dashboard.stories.tale import Line, Part, Passage, Tale, Tone, dotted, remark, sentences, text_part
from db.archive.history import Entry
from engine.espinas.cards import Card, join_terms
from engine.espinas.exploration import colour_at
from engine.espinas.facts import Adjusted, Died
from engine.espinas.state import DETAILS, Attempt, Game, Regression, Thorn


def tale(game: Game, entry: Entry) -> Tale:
    game.expect("ended")
    assert game.result and game.score
    score = game.score
    adjustments = tuple(Passage("", _adjustment(game, each)) for each in game.adjustments)
    return Tale(
        outcome.kicker(entry),
        titles.title(entry),
        dotted(
            outcome.result(game.result, score.total), outcome.toll(score.resolved, score.thorns, score.dead)
        ),
        (
            Part(t("tale.cast"), tuple(_member(game, seat) for seat in range(len(game.seats))), "cast"),
            Part(t("tale.night"), tuple(_scene(game, at) for at in range(len(game.scenes)))),
            Part(t("tale.later"), tuple(_regression(game, each) for each in game.regressions)),
            Part(t("tale.adjustments"), adjustments, "text"),
            text_part(t("tale.epilogue"), game.epilogue),
            remark(game.notes),
        ),
    )


def _member(game: Game, seat: int) -> Passage:
    member = game.seats[seat]
    lines = (
        Line(t("tale.played_by", name=game.players[seat]) if member.character.title else "", "aside"),
        Line(_fate(game, seat)),
        Line(t("tale.used_ability") if member.ability_used else "", "aside"),
    )
    return Passage(game.character_name(seat), lines, tone="plain" if member.alive else "bad")


def _fate(game: Game, seat: int) -> str:
    if game.seats[seat].alive:
        return t("tale.survived") if game.result == "won" else ""
    # A Character can die twice. A death that the table decreed and never took back is the last one.
    decrees = [each for each in game.adjustments if each.seat == seat and each.what in ("death", "revival")]
    if decrees and decrees[-1].what == "death":
        return dotted(t("tale.died"), decrees[-1].reason)
    last = game.regressions[max(at for at, deed in game.course if deed == Died(seat))]
    time, thorn = last.time, last.thorn
    assert thorn
    return dotted(t("tale.died_at", time=time), thorn.note or (thorn.card.title if thorn.card else ""))


def _scene(game: Game, position: int) -> Passage:
    scene = game.scenes[position]
    name = game.character_name(scene.narrator)
    lines = (Line(scene.location.text, "card"), *_event(scene.event), Line(scene.note, "prose"))
    if scene.location.title:
        heading = dotted(scene.location.title, name)
    else:
        heading = t(f"tale.narrator.{_handover(game, position)}", name=name)
    return Passage(heading, lines, game.times[position], "dark" if _is_black(game, position) else "plain")


def _handover(game: Game, position: int) -> str:
    """What there is to say of a Scene from its narrator alone."""
    if position == 0:
        return "first"
    if position == len(game.times) - 1:
        return "last"
    if _is_black(game, position) and not _is_black(game, position - 1):
        return "black"
    *_, previous = earlier = [scene.narrator for scene in game.scenes[:position]]
    narrator = game.scenes[position].narrator
    return "same" if narrator == previous else "again" if narrator in earlier else "new"


def _is_black(game: Game, position: int) -> bool:
    return colour_at(game, position) == "black"


def _event(event: Card) -> tuple[Line, ...]:
    if event.text:
        return (Line(event.text, "card"),)
    return (Line(join_terms((*event.key_terms, *event.secondary_terms)), "card", t("tale.event")),)


def _regression(game: Game, regression: Regression) -> Passage:
    name = game.character_name(regression.seat)
    lines = [Line(t("tale.looked") if regression.looked else "", "aside")]
    for number, attempt in enumerate(regression.attempts):
        lines += _attempt(game, attempt, retried=number > 0)
    if regression.paid:
        lines.append(Line(t("tale.earned", n=regression.paid), "aside"))
    if regression.thorn:
        lines += _thorn(game, regression.thorn)
    tone: Tone = "bad" if regression.thorn else "good" if regression.resolved else "plain"
    went = {"bad": "tale.forgot", "good": "tale.remembered", "plain": "tale.cut_short"}[tone]
    heading = dotted(game.scene(regression.time).location.title, t(went, name=name))
    return Passage(heading, tuple(lines), regression.time, tone)


def _attempt(game: Game, attempt: Attempt, retried: bool) -> Iterator[Line]:
    statement = attempt.statement
    wrong = [t(f"tale.detail.{detail}") for detail in DETAILS if attempt.answer(detail) is False]
    judges = {verdict.by for detail in DETAILS if (verdict := attempt.verdict(detail))}
    protagonist = game.character_name(statement.protagonist)
    if retried:
        yield Line(t("tale.retried"), "aside")
    if statement.location or statement.event:
        yield Line(t("tale.quoted", words=dotted(protagonist, statement.location, statement.event)), "prose")
    elif attempt.answer("protagonist") is False:
        yield Line(t("tale.named", name=protagonist))
    yield Line(
        sentences(
            t("tale.wrong_about", details=listed(wrong)) if wrong else "",
            t("tale.voted") if "vote" in judges else "",
            t("tale.contested") if "table" in judges else "",
        )
    )


def _thorn(game: Game, thorn: Thorn) -> Iterator[Line]:
    if card := thorn.card:
        yield Line(card.text, "card", card.title) if card.text else Line(card.title, "card")
    yield Line(thorn.note, "prose")
    harmless = thorn.activated and thorn.struck and not (thorn.saved or thorn.killed or thorn.doomed)
    yield Line(
        sentences(
            *(t("tale.saved", name=game.character_name(seat)) for seat in thorn.saved),
            t("tale.killed", names=_names(game, thorn.killed)) if thorn.killed else "",
            t("tale.harmless") if harmless else "",
            "" if thorn.activated else t("tale.not_activated"),
        )
    )


def _names(game: Game, seats: Sequence[int]) -> str:
    return listed(game.character_name(seat) for seat in seats)


def _adjustment(game: Game, adjusted: Adjusted) -> tuple[Line, ...]:
    name = "" if adjusted.seat is None else game.character_name(adjusted.seat)
    what = "truces_lost" if adjusted.change < 0 else adjusted.what
    said = t(f"tale.adjusted.{what}", name=name, n=abs(adjusted.change), time=adjusted.time)
    return (Line(sentences(said, t("tale.quoted", words=adjusted.reason) if adjusted.reason else "")),)
