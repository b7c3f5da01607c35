"""A play as an app logs it. Its export cannot be mended by hand, so one odd play never blocks the rest."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from db.formats import sheets
from db.formats.dates import read_day
from db.formats.games import PLAY_FORMATS, has
from db.formats.plays_sheet import game_named
from db.formats.record import Play
from db.formats.reported import Found, Reading, Remark, Skipped, Source, checked, identified
from db.formats.sheet_words import MODES
from engine.errors import VeladaError
from engine.seats import FEWEST, MOST
from engine.text import NAME, STORY, TITLE, clean, clean_name, name_key

MAX_PLAYS = 100_000

T = TypeVar("T")

_TERM = r"[+-]?[0-9]{1,6}(?:[.,]0+)?(?:[*x×][0-9]{1,6}){0,3}"


@dataclass(frozen=True)
class Seat:
    name: str
    score: str  # as typed
    won: bool


@dataclass(frozen=True)
class Logged:
    id: str
    game: str
    when: str
    seats: Sequence[Seat]
    notes: str = ""
    variants: str = ""
    ignored: bool = False
    unfinished: bool = False
    other_id: str = ""


def game_of(bgg_id: object, title: str) -> str | None:
    by_id = {str(its.bgg_id): game for game, its in PLAY_FORMATS.items() if its.bgg_id}
    return by_id.get(str(bgg_id)) or game_named(short(title))


def short(value: object) -> str:
    """Fit to be shown in a message."""
    return clean(str(value)[:TITLE], TITLE)


def read(
    source: Source, records: Sequence[T], understand: Callable[[T], Iterable[Logged] | str], keep_zeros: bool
) -> Reading:
    """Oldest first. `understand` gives a record's plays, or the title of another game."""
    reading, times, equals = Reading(source), {}, Counter[str]()
    for number, record in enumerate(records, 1):
        place = str(number)
        try:
            plays = understand(record)
            if isinstance(plays, str):
                reading.skipped.append(Skipped(place, "other_game", short(plays) or "?"))
                continue
            for logged in plays:
                outcome = _play(place, logged, keep_zeros)
                if isinstance(outcome, Skipped):
                    reading.skipped.append(outcome)
                    break
                times[place] = logged.when
                reading.found.append(replace(outcome, play=identified(outcome.play, equals)))
        except VeladaError as error:
            reading.skipped.append(Skipped(place, "odd", "", error))
        check_count(len(reading.found))
    reading.found.sort(key=lambda found: (found.play.date, times[found.place]))
    return reading


def check_count(plays: int) -> None:
    if plays > MAX_PLAYS:
        raise VeladaError("export_too_long", limit=MAX_PLAYS)


def _play(place: str, logged: Logged, keep_zeros: bool) -> Found | Skipped:
    what = f"{logged.game.title()} {short(logged.when)[:10]}"
    if logged.ignored:
        return Skipped(place, "ignored", what)
    if not FEWEST <= len(logged.seats) <= MOST:  # people often log only themselves
        return Skipped(place, "players", what)
    won = any(seat.won for seat in logged.seats)
    play = Play(
        id=logged.id,
        date=read_day(short(logged.when)),
        game=logged.game,
        players=_names(logged.seats),
        result="abandoned" if logged.unfinished else "won" if won else "lost",
        mode=_mode(logged.variants) if has(logged.game, "mode") else "",
        notes=logged.notes[:STORY],
    )
    remarks: list[Remark] = []
    if len(logged.notes) > STORY or any(len(seat.name.strip()) > NAME for seat in logged.seats):
        remarks.append("shortened")
    if has(logged.game, "mode") and not play.mode:
        remarks.append("mode_assumed")
    if has(logged.game, "score"):
        play, remark = _scored(checked(play), logged.seats, keep_zeros)
        remarks += [remark] if remark else []
    return Found(place, checked(play), tuple(remarks), logged.other_id)


def _mode(variants: str) -> str:
    said = {sheets.key(word) for word in re.findall(r"\w+", variants[:STORY])}
    named = [mode for mode, spellings in MODES.items() if said & set(map(sheets.key, spellings))]
    return "easy" if "easy" in named else "".join(named)


def _names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """An app seats its one anonymous player many times, and lets two people share a name."""
    names: dict[str, str] = {}
    for seat in seats:
        name = clean_name(seat.name.strip()[:NAME], NAME) or "?"
        numbered = (f"{name[: NAME - 2]} {count}" for count in range(2, MOST + 2))
        name = next(each for each in (name, *numbered) if name_key(each) not in names)
        names[name_key(name)] = name
    return tuple(names.values())


def _scored(play: Play, seats: Sequence[Seat], keep_zeros: bool) -> tuple[Play, Remark | None]:
    scores = {_sum(seat.score) for seat in seats if seat.score.strip()}
    if scores == {0} and play.result == "won":  # BoardGameGeek and its apps write 0 for no score
        return (replace(play, score=0), "zero_kept") if keep_zeros else (play, "zero_dropped")
    scores.discard(0)  # beside a real score, or in a loss
    if not scores:
        return play, None
    if play.result != "won":
        return play, "loss_scored"
    try:
        if len(scores) == 1 and None not in scores:
            return checked(replace(play, score=scores.pop())), None
    except VeladaError:
        pass
    return play, "odd_score"


def _sum(text: str) -> int | None:
    """The score box is a calculator, and keeps what was typed: "70-15", "7*10-15"."""
    typed = re.sub(r"\s*([-+*x×])\s*", r"\1", text.strip()[:201].replace("−", "-"))
    terms = re.split(r"(?<=[0-9])(?=[+-])", typed)
    if len(text) > 200 or not all(re.fullmatch(_TERM, term) for term in terms):
        return None
    return sum(math.prod(map(int, re.split("[*x×]", re.sub(r"[.,]0+", "", term)))) for term in terms)
