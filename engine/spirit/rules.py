"""The moves of Spirit."""

from collections.abc import Iterable, Mapping, Sequence

from engine.errors import VeladaError
from engine.seats import check_seat, seat_players
from engine.spirit import counting
from engine.spirit import facts as f
from engine.spirit.counting import EXCHANGES, Count
from engine.spirit.facts import Fact, LogEntry, Piles
from engine.spirit.state import Game, Phase
from engine.text import LINE, NOTE, TITLE, clean, language, name_key


def suggest_spirit(players: Sequence[str], times: Mapping[str, int]) -> int:
    """The first seat among those who have been the Spirit least. `times` is keyed by `name_key`."""
    return min(range(len(players)), key=lambda seat: times.get(name_key(players[seat]), 0))


def open_seance(
    players: Iterable[str],
    spirit: int,
    lang: str = "en",
    journey: str | None = None,
    bonus: int = 0,
    experience: str = "",
) -> list[Fact]:
    seated = seat_players(players)
    check_seat(spirit, len(seated))
    _check_bonus(bonus, journey)
    return [f.Opened(seated, language(lang), spirit, journey, bonus, clean(experience, TITLE))]


def give_floor(game: Game, medium: int) -> list[Fact]:
    """The Spirit picks who asks. It may be the same Medium as before."""
    _during(game, "exchanges")
    _check_medium(game, medium)
    return [f.FloorGiven(medium)]


def refuse_question(game: Game) -> list[Fact]:
    _during(game, "exchanges")
    if game.refused:
        raise VeladaError("spirit_one_refusal")
    return [f.QuestionRefused()]


def end_exchange(game: Game, piles: Piles | None = None, confirmed: bool = False) -> list[Fact]:
    """Move on, with or without saying where this Exchange's Requirements went."""
    _during(game, "exchanges")
    if piles:
        counting.check_cards(piles.fulfilled, piles.forgotten)
        usual = counting.splits(counting.requirements_in_an_exchange(len(game.players)))
        if piles not in usual and not confirmed:
            raise VeladaError("spirit_unusual_count")
    if len(game.past) + 1 == EXCHANGES:
        return [f.ExchangeEnded(piles), f.RevelationBegun()]
    return [f.ExchangeEnded(piles)]


def begin_revelation(game: Game) -> list[Fact]:
    """Go straight to the Revelation, leaving the remaining Exchanges uncounted."""
    _during(game, "exchanges")
    return [*(f.ExchangeEnded(None) for _ in range(len(game.past), EXCHANGES)), f.RevelationBegun()]


def reveal_ghost(
    game: Game, right_card: bool, count: Count, level: int, ghost: str = "", confirmed: bool = False
) -> list[Fact]:
    _during(game, "revelation")
    return [_verdict(game, right_card, count, level, ghost, game.bonus, confirmed)]


def correct_revelation(
    game: Game,
    right_card: bool,
    count: Count,
    level: int,
    ghost: str = "",
    confirmed: bool = False,
    bonus: int | None = None,
) -> list[Fact]:
    """Judge an ended game again. It keeps the bonus it was played with, unless told otherwise."""
    if game.revelation is None:
        raise VeladaError("spirit_nothing_to_correct")
    bonus = game.bonus if bonus is None else bonus
    _check_bonus(bonus, game.journey)
    return [_verdict(game, right_card, count, level, ghost, bonus, confirmed)]


def log_seance(game: Game, entries: Sequence[LogEntry]) -> list[Fact]:
    """Write down the Questions and Answers. Only afterwards, so that storage never holds a secret."""
    _during(game, "ended")
    if len(entries) > EXCHANGES:
        raise VeladaError("spirit_three_exchanges")
    return [f.SeanceLogged(tuple(_tidy(game, entry) for entry in entries))]


def remark(game: Game, notes: str) -> list[Fact]:
    _during(game, "ended")
    return [f.Remarked(clean(notes, NOTE))]


def abandon(game: Game) -> list[Fact]:
    _during(game, "exchanges", "revelation")
    return [f.Abandoned()]


def _verdict(
    game: Game, right_card: bool, count: Count, level: int, ghost: str, bonus: int, confirmed: bool
) -> f.Revealed:
    counts = (count.fulfilled, count.forgotten) if isinstance(count, Piles) else (count,)
    counting.check_cards(level, *counts)
    if not confirmed and not counting.is_usual(count, len(game.players), bonus):
        raise VeladaError("spirit_unusual_count")
    listening = counting.listening_value(count, bonus)
    listened = listening >= level
    return f.Revealed(
        right_card=right_card,
        piles=count if isinstance(count, Piles) else None,
        bonus=bonus,
        listening=listening,
        level=level,
        listened=listened,
        won=right_card and listened,
        fate=counting.fate(right_card, listened) if game.journey else None,
        ghost=clean(ghost, TITLE),
    )


def _tidy(game: Game, entry: LogEntry) -> LogEntry:
    if entry.medium is not None:
        _check_medium(game, entry.medium)
    readings = [""] * len(game.players)
    for seat, reading in enumerate(entry.readings):
        if reading.strip():
            _check_medium(game, seat)
            readings[seat] = clean(reading, TITLE)
    return LogEntry(entry.medium, clean(entry.question, LINE), clean(entry.answer, TITLE), tuple(readings))


def _during(game: Game, *phases: Phase) -> None:
    if game.phase not in phases:
        raise VeladaError("game_over" if game.phase == "ended" else "not_now")


def _check_medium(game: Game, seat: int) -> None:
    if check_seat(seat, len(game.players)) == game.spirit:
        raise VeladaError("spirit_not_a_medium", name=game.players[seat])


def _check_bonus(bonus: int, journey: str | None) -> None:
    counting.check_bonus(bonus)
    if bonus and not journey:
        raise VeladaError("spirit_bonus_needs_journey")
