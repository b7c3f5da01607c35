"""An ended game of Spirit, told: the Exchanges, the Revelation, and only then the numbers."""

from collections.abc import Iterator
from itertools import zip_longest

from dashboard.art.night import drawing
from dashboard.shell.i18n import listed, t
from dashboard.stories import outcome
from dashboard.stories.experiences import experience_title, experience_told
from dashboard.stories.tale import Line, Part, Passage, Tale, dotted, text_part
from dashboard.stories.wording import capital
from db.decks.spirit import picture
from engine.spirit.facts import LogEntry, Piles, Revealed
from engine.spirit.state import Exchange, Game
from engine.text import fold


def tale(game: Game, kicker: str, title: str) -> Tale:
    assert game.result
    verdict = game.revelation
    spirit = t("picture.spirit", name=game.players[game.spirit])
    numbers = (Line(fate_of(verdict)), Line(conditions(verdict)), _counted(verdict)) if verdict else ()
    parts = (
        text_part("", _circumstances(game), "aside"),
        text_part("", game.account),
        Part(t("tale.circle.heading"), tuple(_exchanges(game)), "scenes"),
        Part(t("tale.revelation"), (_revelation(game, verdict),) if verdict else (), "scenes"),
        text_part(t("tale.remark"), game.notes),
        Part("", (Passage(Line(outcome.result(game.result)), numbers),), "numbers"),
    )
    lead = dotted(spirit, t("picture.mediums", names=listed(mediums(game))))
    return Tale(kicker, title, lead, parts, drawing("seance"))


def in_short(game: Game) -> Iterator[Line]:
    """For a Journey's chronicle. A dealt Question that has no Answer written down is left out."""
    yield Line(t("tale.journey.spirit", name=game.players[game.spirit]))
    yield Line(game.account, "prose")
    for logged in game.log:
        if logged.answer or not game.cards:
            yield from (Line(logged.question, "card"), Line(logged.answer, "prose", t("tale.answer")))
    if verdict := game.revelation:
        # The Ghost's name is the heading, unless the table gave the séance a title.
        name, text = verdict.ghost if game.title else "", game.cards.ghost.text if game.cards else ""
        yield Line(text, "card", name) if text else Line(name, "card")
        yield Line(fate_of(verdict))
        yield Line(dotted(conditions(verdict), _experience(game)), "aside")
    else:
        yield Line(t("tale.journey.abandoned"))


def vision(game: Game) -> tuple[str, ...]:
    """The picture of the Spirit's Ghost, if it has one and was revealed."""
    drawn = picture(game.cards.ghost.id) if game.cards and game.revelation else ""
    return (drawn,) if drawn else ()


def fate(name: str) -> str:
    return t(f"tale.fate.{name}") if name else ""


def fate_of(verdict: Revealed | None) -> str:
    """Outside a Journey, only a Ghost that is set free goes anywhere."""
    return fate(verdict.fate or ("beyond" if verdict.won else "")) if verdict else ""


def mediums(game: Game) -> list[str]:
    return [game.players[seat] for seat in game.mediums]


def conditions(verdict: Revealed) -> str:
    return capital(outcome.conditions(verdict.right_card, verdict.listening, verdict.level))


def _experience(game: Game) -> str:
    return t("tale.experience", name=experience_title(game.experience, game.cards)) if game.experience else ""


def _circumstances(game: Game) -> str:
    gone = (t("tale.circle.left", name=game.players[seat]) for seat in game.left)
    return dotted(_experience(game), *gone)


def _exchanges(game: Game) -> Iterator[Passage]:
    """Those of which anything was kept."""
    for at, pair in enumerate(zip_longest(game.exchanges, game.log)):
        played, logged = pair[0] or Exchange(), pair[1] or LogEntry()
        asker = played.medium if logged.medium is None else logged.medium
        letters = played.trace.spelt if played.trace else ""
        lines = (
            Line("" if asker is None else t("spirit.log.asked", name=game.players[asker]), "aside"),
            Line(t("tale.circle.refused") if played.refused else "", "aside"),
            Line(logged.question, "card"),
            Line(logged.answer, "prose", t("tale.answer")),
            Line(
                "" if fold(letters) == fold(logged.answer) else "·".join(letters),
                "plain",
                t("tale.circle.spelt"),
            ),
            Line(experience_told(game, at) or _piles(played.piles), "aside"),
        )
        passage = Passage(Line(t(f"spirit.exchange.{at + 1}")), lines, beside=_readings(game, logged))
        if passage.written or passage.beside:
            yield passage


def _readings(game: Game, logged: LogEntry) -> tuple[Line, ...]:
    """A reading is wrong only beside a word that was meant."""
    read = tuple(
        Line(
            word, "prose", name, wrong=(word,) if logged.answer and fold(word) != fold(logged.answer) else ()
        )
        for name, word in zip(game.players, logged.readings, strict=False)
        if word
    )
    return (Line(t("tale.circle.read")), *read) if read else ()


def _revelation(game: Game, verdict: Revealed) -> Passage:
    ghost, chosen = (game.cards.ghost, game.cards.chosen) if game.cards else (None, None)
    card = (Line(ghost.text, "card"), Line(ghost.vision, "aside")) if ghost else ()
    beside = [Line(t("tale.circle.found" if verdict.right_card else "tale.circle.missed"))]
    if chosen and chosen != ghost and not verdict.right_card:
        beside += [Line(chosen.title, "prose", wrong=(chosen.title,)), Line(chosen.text, "card")]
    heading = Line(verdict.ghost or (ghost.title if ghost else ""))
    return Passage(heading, card, "", "good" if verdict.right_card else "bad", vision(game), tuple(beside))


def _piles(piles: Piles | None) -> str:
    return t("tale.piles", fulfilled=piles.fulfilled, forgotten=piles.forgotten) if piles else ""


def _counted(verdict: Revealed) -> Line:
    return Line(dotted(_piles(verdict.piles), t("tale.bonus") if verdict.bonus else ""), "aside")
