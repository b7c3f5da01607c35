"""An ended game of Spirit, told."""

from collections.abc import Iterator
from itertools import zip_longest

from dashboard.shell.i18n import t
from dashboard.stories import outcome, titles
from dashboard.stories.tale import Line, Part, Passage, Tale, dotted, remark, sentences
from db.archive.history import Entry
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.state import Exchange, Game


def tale(game: Game, entry: Entry) -> Tale:
    assert game.result
    verdict = game.revelation
    met = outcome.conditions(verdict.right_card, verdict.listening, verdict.level) if verdict else ""
    told = (
        (Passage(t("tale.revelation"), revelation(game), "", "good" if verdict.won else "bad"),)
        if verdict
        else ()
    )
    return Tale(
        outcome.kicker(entry),
        titles.title(entry),
        dotted(outcome.result(game.result), met),
        (
            Part(t("tale.circle"), tuple(_member(game, seat) for seat in range(len(game.players))), "cast"),
            Part(t("tale.seance"), (*exchanges(game), *told)),
            remark(game.notes),
        ),
    )


def exchanges(game: Game) -> Iterator[Passage]:
    """Those of which anything is known."""
    rounds = zip_longest((*game.past, game.current), game.log)
    for number, (exchange, entry) in enumerate(rounds, 1):
        passage = _exchange(game, number, exchange or Exchange(), entry or LogEntry())
        if passage.written:
            yield passage


def revelation(game: Game) -> tuple[Line, ...]:
    verdict = game.revelation
    assert verdict
    card = t("tale.ghost_found" if verdict.right_card else "tale.ghost_missed")
    heard = t(
        "tale.heard" if verdict.listened else "tale.unheard", listening=verdict.listening, level=verdict.level
    )
    experience = t("tale.experience", name=game.experience) if game.experience else ""
    return (
        Line(sentences(card, heard, fate(verdict.fate or ""))),
        Line(dotted(_piles(verdict.piles), t("tale.bonus") if verdict.bonus else "", experience), "aside"),
    )


def fate(name: str) -> str:
    return t(f"tale.fate.{name}") if name else ""


def _member(game: Game, seat: int) -> Passage:
    is_spirit = seat == game.spirit
    role = Line(t("tale.the_spirit" if is_spirit else "tale.medium"), "aside")
    return Passage(game.players[seat], (role,), tone="good" if is_spirit else "plain")


def _exchange(game: Game, number: int, exchange: Exchange, entry: LogEntry) -> Passage:
    medium = exchange.medium if entry.medium is None else entry.medium
    asked = "" if medium is None else t("tale.asked", name=game.players[medium])
    readings = (
        t("tale.read", name=name, word=word)
        for name, word in zip(game.players, entry.readings, strict=False)
        if word
    )
    lines = (
        Line(sentences(asked, t("tale.refused") if exchange.refused else "")),
        Line(entry.question, "card"),
        Line(entry.answer, "prose", t("tale.answer")),
        Line(sentences(*readings), "aside"),
        Line(_piles(exchange.piles), "aside"),
    )
    return Passage(t("tale.exchange", number=number), lines)


def _piles(piles: Piles | None) -> str:
    return t("tale.piles", fulfilled=piles.fulfilled, forgotten=piles.forgotten) if piles else ""
