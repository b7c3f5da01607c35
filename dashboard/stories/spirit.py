"""An ended game of Spirit, told: the Exchanges, the Revelation, and only then the numbers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from dashboard.shell.i18n import t
from dashboard.stories import outcome
from dashboard.stories.experiences import experience_title, experience_told
from dashboard.stories.tale import Line, Part, Passage, Tale, dotted, flowed, remark, sentences
from dashboard.stories.wording import Teller, capital
from db.archive.history import Entry
from db.decks.spirit import picture
from engine.spirit.facts import LogEntry, Piles, Revealed
from engine.spirit.state import Exchange, Game
from engine.text import fold


def tale(game: Game, entry: Entry, kicker: str, title: str) -> Tale:
    assert game.result
    tell, verdict = Teller(entry.number), game.revelation
    numbers = (Line(conditions(verdict)), Line(_piles(verdict), "aside")) if verdict else ()
    return Tale(
        kicker,
        title,
        tell("circle.lead", game.players),
        (
            Part(
                t("tale.circle.heading"), tuple(Passage("", lines) for lines in _seance(game, tell)), "text"
            ),
            Part(
                t("tale.revelation"),
                (Passage("", _revelation(game, verdict, tell)),) if verdict else (),
                "text",
            ),
            remark(game.notes),
            Part(t("tale.reckoning.heading"), (Passage(outcome.result(game.result), numbers),), "numbers"),
        ),
    )


def in_short(game: Game, tell: Teller) -> tuple[Line, ...]:
    """For a Journey's chronicle. A dealt Question that has no Answer written down is left out."""
    lines = [Line(t("tale.journey.spirit", name=game.players[game.spirit]))]
    for logged in game.log:
        if logged.answer or not game.cards:
            lines += [Line(logged.question, "card"), Line(logged.answer, "prose", t("tale.answer"))]
    if not (verdict := game.revelation):
        return flowed((*lines, Line(t("tale.journey.abandoned"))))
    experience = (
        t("tale.experience", name=experience_title(game.experience, game.cards)) if game.experience else ""
    )
    return flowed(
        (
            *lines,
            Line(_choice(game, verdict, tell)),
            Line(game.cards.ghost.text if game.cards else "", "card"),
            Line(_outcome(verdict, tell)),
            Line(dotted(conditions(verdict), experience), "aside"),
        )
    )


def fate(name: str) -> str:
    return t(f"tale.fate.{name}") if name else ""


def fate_of(verdict: Revealed | None) -> str:
    """Outside a Journey, only a Ghost that is set free goes anywhere."""
    return fate(verdict.fate or ("beyond" if verdict.won else "")) if verdict else ""


def mediums(game: Game) -> list[str]:
    return [game.players[seat] for seat in game.mediums]


def _seance(game: Game, tell: Teller) -> Iterator[tuple[Line, ...]]:
    opening = sentences(
        tell("circle.opening", mediums(game), name=game.players[game.spirit]),
        tell("circle.bonus") if game.bonus else "",
        tell("circle.experience", name=experience_title(game.experience, game.cards))
        if game.experience
        else "",
    )
    yield (Line(opening),)
    pairs = zip_longest(game.exchanges, game.log)
    rounds = [(played or Exchange(), logged or LogEntry()) for played, logged in pairs]
    known = [number for number, pair in enumerate(rounds, 1) if _is_known(*pair)]
    if game.revelation and not known:
        yield (Line(sentences(tell("circle.unrecorded"), _departures(game, tell))),)
        return
    asker = None
    for number, (played, logged) in enumerate(rounds[: max([len(game.past), *known])], 1):
        previous, asker = asker, played.medium if logged.medium is None else logged.medium
        way = f"put_{number}" if asker is None else "asked_again" if asker == previous else f"asked_{number}"
        yield flowed(
            (
                Line(_departures(game, tell, number - 1)),
                Line(tell(f"circle.{way}", name="" if asker is None else game.players[asker])),
                Line(tell("circle.refused") if played.refused else ""),
                Line(logged.question, "card"),
                Line(_answer(played, logged, tell) if number <= len(game.past) or logged.answer else ""),
                Line(_readings(game, logged, tell)),
                Line(experience_told(game, number - 1) or _rite(played.piles, tell)),
            )
        )
    yield (Line(sentences(_departures(game, tell, 3), "" if game.revelation else tell("circle.abandoned"))),)


def _is_known(played: Exchange, logged: LogEntry) -> bool:
    asked = played.medium is not None or logged.medium is not None
    return asked or any((played.refused, played.piles, logged.question, logged.answer, *logged.readings))


def _departures(game: Game, tell: Teller, after: int | None = None) -> str:
    gone = [game.players[seat] for seat, played in game.left.items() if after in (None, played)]
    return tell("circle.left", gone) if gone else ""


def _answer(played: Exchange, logged: LogEntry, tell: Teller) -> str:
    letters = played.trace.spelt if played.trace else ""
    meant = tell("circle.answer", word=logged.answer) if logged.answer else ""
    differs = letters and fold(letters) != fold(logged.answer)
    return sentences(meant, tell("circle.spelt", letters="·".join(letters)) if differs else "") or tell(
        "circle.moved"
    )


def _readings(game: Game, logged: LogEntry, tell: Teller) -> str:
    readers, spelling = defaultdict(list), dict[str, str]()
    for name, word in zip(game.players, logged.readings, strict=False):
        if word:
            readers[spelling.setdefault(fold(word), word)].append(name)
    right = readers.pop(spelling.get(fold(logged.answer), ""), [])
    wrong = (tell("circle.read", names, word=word) for word, names in readers.items())
    return sentences(tell("circle.understood", right) if right else "", *wrong)


def _rite(piles: Piles | None, tell: Teller) -> str:
    if piles is None:
        return ""
    return tell(f"circle.{'all' if not piles.forgotten else 'some' if piles.fulfilled else 'none'}_met")


def _revelation(game: Game, verdict: Revealed, tell: Teller) -> tuple[Line, ...]:
    card = []
    if game.cards:
        ghost = game.cards.ghost
        card = [Line(ghost.vision, "aside", picture=picture(ghost.id)), Line(ghost.text, "card", ghost.title)]
    chosen = sentences(tell("circle.laid"), _choice(game, verdict, tell))
    return flowed((Line(chosen), *card, Line(_outcome(verdict, tell))))


def _choice(game: Game, verdict: Revealed, tell: Teller) -> str:
    if verdict.right_card:
        return tell("circle.found_named", ghost=verdict.ghost) if verdict.ghost else tell("circle.found")
    chosen = game.cards.chosen if game.cards and game.cards.chosen != game.cards.ghost else None
    return sentences(
        tell("circle.missed_named", ghost=chosen.title) if chosen else tell("circle.missed"),
        tell("circle.truth", ghost=verdict.ghost) if verdict.ghost else "",
    )


def _outcome(verdict: Revealed, tell: Teller) -> str:
    met = (("neither", "listening_only"), ("card_only", "both"))[verdict.right_card][verdict.listened]
    return sentences(tell(f"circle.{met}"), fate_of(verdict))


def conditions(verdict: Revealed) -> str:
    return capital(outcome.conditions(verdict.right_card, verdict.listening, verdict.level))


def _piles(verdict: Revealed) -> str:
    piles = verdict.piles
    counted = t("tale.piles", fulfilled=piles.fulfilled, forgotten=piles.forgotten) if piles else ""
    return dotted(counted, t("tale.bonus") if verdict.bonus else "")
