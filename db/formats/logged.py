"""A play as an app logs it. Its export cannot be mended by hand, so one odd play never blocks the rest."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from db.formats.answers import Answers
from db.formats.columns import key
from db.formats.dates import read_day
from db.formats.games import MODES, PLAY_FORMATS, game_named, has
from db.formats.record import Play
from db.formats.reported import Found, Reading, Remark, Skipped, Source, checked, identified, won_with
from engine.errors import VeladaError
from engine.seats import FEWEST, MOST
from engine.text import NAME, STORY, TITLE, clean, clean_name, name_key

MAX_PLAYS = 100_000

T = TypeVar("T")

_TERM = r"[+-]?[0-9]{1,6}(?:[.,]0+)?(?:[*x×][0-9]{1,6}){0,3}"


@dataclass(frozen=True)
class Logged:
    id: str
    game: str
    when: str
    seats: Sequence[tuple[str, str]]  # each name, and its score as typed
    won: bool
    notes: str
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
    source: Source, records: Sequence[T], understand: Callable[[T], Iterable[Logged] | str], answers: Answers
) -> Reading:
    """Oldest first. `understand` gives a record's plays, or the title of another game."""
    reading, times, equals = Reading(source, answers=answers), {}, Counter[str]()
    for number, record in enumerate(records, 1):
        place = str(number)
        try:
            plays = understand(record)
            if isinstance(plays, str):
                reading.skipped.append(Skipped(place, "other_game", short(plays) or "?"))
                continue
            for logged in plays:
                outcome = _play(place, logged, answers)
                if isinstance(outcome, Skipped):
                    reading.skipped.append(outcome)
                    break
                times[place] = logged.when
                reading.found.append(replace(outcome, play=identified(outcome.play, equals)))
        except VeladaError as error:
            reading.skipped.append(Skipped(place, "odd", "", error))
        if max(len(records), len(reading.found)) > MAX_PLAYS:
            raise VeladaError("export_too_long", limit=MAX_PLAYS)
    reading.found.sort(key=lambda found: (found.play.date, times[found.place]))
    return reading


def _play(place: str, logged: Logged, answers: Answers) -> Found | Skipped:
    what = f"{logged.game.title()} {short(logged.when)[:10]}"
    if logged.ignored:
        return Skipped(place, "ignored", what)
    if not FEWEST <= len(logged.seats) <= MOST:  # people often log only themselves
        return Skipped(place, "players", what)
    names, scores = zip(*logged.seats, strict=True)
    play = Play(
        id=logged.id,
        date=read_day(short(logged.when)),
        game=logged.game,
        players=_names(names),
        result="abandoned" if logged.unfinished else "won" if logged.won else "lost",
        mode=_mode(logged.variants) if has(logged.game, "mode") else "",
        notes=logged.notes[:STORY],
    )
    remarks: dict[Remark, bool] = {
        "shortened": len(logged.notes) > STORY or any(len(name.strip()) > NAME for name in names),
        "mode_assumed": has(logged.game, "mode") and not play.mode,
    }
    found = Found(place, checked(play), tuple(filter(remarks.get, remarks)), logged.other_id)
    return _scored(found, scores, answers) if has(logged.game, "score") else found


def _mode(variants: str) -> str:
    said = {key(word) for word in re.findall(r"\w+", variants[:STORY])}
    named = [mode for mode, spellings in MODES.items() if said & set(map(key, spellings))]
    return "easy" if "easy" in named else "".join(named)


def _names(typed: Sequence[str]) -> tuple[str, ...]:
    """An app seats its one anonymous player many times, and lets two people share a name."""
    names: dict[str, str] = {}
    for name in typed:
        name = clean_name(name.strip()[:NAME], NAME) or "?"
        numbered = (f"{name[: NAME - 2]} {count}" for count in range(2, MOST + 2))
        name = next(each for each in (name, *numbered) if name_key(each) not in names)
        names[name_key(name)] = name
    return tuple(names.values())


def _scored(found: Found, typed: Sequence[str], answers: Answers) -> Found:
    play = found.play
    remark: Remark = "odd_score" if play.result == "won" else "loss_scored"
    scores = {_sum(score) for score in typed if score.strip()}
    if scores == {0} and play.result == "won":  # BoardGameGeek and its apps write 0 for no score
        if answers.ask("zeros", "", ("yes", "no"), answers.file, "no") == "yes":
            return replace(found, play=replace(play, score=0))
        remark = "zero_dropped"
    elif not (scores := scores - {0}):  # beside a real score, or in a loss
        return found
    elif len(scores) == 1 and play.result != "abandoned" and (won := won_with(play, scores.pop())):
        return replace(found, play=won) if play.result == "won" else replace(found, as_won=won)
    return replace(found, remarks=(*found.remarks, remark))


def _sum(text: str) -> int | None:
    """The score box is a calculator, and keeps what was typed: "70-15", "7*10-15"."""
    typed = re.sub(r"\s*([-+*x×])\s*", r"\1", text.strip()[:201].replace("−", "-"))
    terms = re.split(r"(?<=[0-9])(?=[+-])", typed)
    if len(text) > 200 or not all(re.fullmatch(_TERM, term) for term in terms):
        return None
    return sum(math.prod(map(int, re.split("[*x×]", re.sub(r"[.,]0+", "", term)))) for term in terms)
