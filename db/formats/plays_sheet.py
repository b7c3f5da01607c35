"""Plays as a spreadsheet: the one that `velada plays` prints, and the ones that people keep."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from db.formats import dates, languages, sheets
from db.formats.answers import Answers
from db.formats.columns import SEAT, Layout, among
from db.formats.games import FATES, MODES, PLAY_FORMATS, RESULTS, game_named, has
from db.formats.record import COUNTS, Play
from db.formats.reported import Found, Reading, Remark, Skipped, checked, identified, won_with
from db.formats.sheets import Cell, Row
from engine.errors import VeladaError
from engine.seats import FEWEST
from engine.text import STORY, TITLE

COLUMNS = languages.spellings("plays.columns")
_OUR_HEADERS = [column for column in COLUMNS if column != "starter"]  # which a saved export may lack
# A word of one letter counts only in lower case, since a capital is someone's initial.
_AND_WORDS = "|".join(f"(?i:{word})" if word[1:] else word for word in languages.words("and"))
_AND = re.compile(rf"(?:^|\s)(?:{_AND_WORDS}|[&+])\s")
# As scripts write an empty seat. Nan and Na are people.
_NOBODY = ("nan", "NaN", "NA", "null", "NULL", "None")
_SCORED = re.compile(r"(.+?) ?(?:([(\[:=]) ?| )(-?\d{1,3})(?: ?p[a-z]*)?[)\]]?")  # Léa (55), Léa: 55 pts
_FLAG = {True: languages.words("yes"), False: languages.words("no")}
# A result may also stand under a header such as "Won?".
_RESULTS = RESULTS | {"won": RESULTS["won"] + _FLAG[True], "lost": RESULTS["lost"] + _FLAG[False]}


def _unwanted(cells: set[str]) -> list[str]:
    games = set(filter(None, map(game_named, cells))) or PLAY_FORMATS
    return [name for name in ("score", "mode") if not any(has(game, name) for game in games)]


# Some people give each seat a column. More than a table holds, so that too many is noticed.
_SEATS = [header.format(n=n) for header in languages.words("seat") for n in range(1, 11)]
LAYOUT = Layout(
    COLUMNS | {SEAT: _SEATS} | languages.spellings("plays.other_columns"),
    [("date",), ("players", SEAT), ("result", "score")],
    languages.spellings("plays.loose_columns"),
    {
        "date": dates.readings,
        "game": game_named,
        "players": lambda cell: len(_split(cell)) >= FEWEST and not dates.readings(cell),
        "result": among(RESULTS),
        "score": re.compile(r"-?([1-9]?5|[1-9]0|100)([.,]0+)?").fullmatch,
        "mode": among(MODES),
        "notes": re.compile(r"[^\W\d]").search,
    },
    _unwanted,
)


def to_csv(plays: Iterable[Play]) -> str:
    return sheets.write_csv(list(COLUMNS), ([play.id, str(play.date), *_cells(play)] for play in plays))


def to_xlsx(plays: Iterable[Play]) -> bytes:
    return sheets.write_xlsx(list(COLUMNS), ([play.id, play.date, *_cells(play)] for play in plays))


def _cells(play: Play) -> list[Cell]:
    """The columns after the id and the date."""
    players = "; ".join(_quoted(name, name == play.players[-1]) for name in play.players)
    values = vars(play) | {"game": play.game.title(), "players": players, "starter": play.starter or None}
    cells = (values[column] for column in list(COLUMNS)[2:])
    return [("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in cells]


def _quoted(name: str, last: bool) -> str:
    misread = ";" in name or name.startswith('"') or (last and _AND.search(name))
    return '"' + name.replace('"', '""') + '"' if misread else name


def read(data: bytes, answers: Answers) -> Reading:
    """A row that cannot be read stops the import, unless the answer is to leave it out."""
    rows, notes = sheets.read(data, LAYOUT, answers)
    # Some rows are only numbered in advance.
    rows = [row for row in rows if any(row[name] for name in row.cells if name != "id")]
    reading, equals, refusals = Reading("sheet", notes=notes, answers=answers), Counter[str](), []
    orders = dates.common_orders(row["date"] for row in rows)
    # Where different plays share an id, the column holds something else, such as the game's.
    distinct = {tuple(row.cells.values()): row["id"] for row in rows if row["id"]}
    own_ids = len(set(distinct.values())) == len(distinct)
    for row in rows:
        try:
            if row["game"] and not game_named(row["game"]):
                reading.skipped.append(Skipped(row.place, "other_game", row["game"][:TITLE]))
            elif row.choice("excluded", _FLAG):
                reading.skipped.append(Skipped(row.place, "ignored", row["date"][:TITLE]))
            else:
                found = _found(row, orders, answers)
                play = identified(replace(found.play, id=found.play.id * own_ids), equals)
                reading.found.append(replace(found, play=play))
        except VeladaError as error:
            cause = error if "row" in error.values else VeladaError("in_row", row=row.place, cause=error)
            if answers.ask("skip", row.place, ["yes"], answers.file, cause=cause):
                reading.skipped.append(Skipped(row.place, "unwanted", row["date"][:TITLE]))
            else:
                refusals.append(cause)
    if refusals:
        raise refusals[0]
    days = [found.play.date for found in reading.found]
    if days != sorted(days) and days == sorted(days, reverse=True):
        reading.found.reverse()  # kept newest first, so one evening's games are too
    return reading


def _found(row: Row, orders: set[dates.Order], answers: Answers) -> Found:
    # These three may each raise a question, so all are read before any refuses the row.
    game = game_named(row["game"]) or answers.ask("game", "", PLAY_FORMATS, answers.file)
    order = _order(row, orders, answers)
    result: Any = "abandoned" if row.choice("unfinished", _FLAG) else row.choice("result", _RESULTS)
    if not row["date"]:
        raise row.error("cell_empty", "date")
    if not game:
        raise VeladaError("plays_which_game", row=row.place)
    players, scores = _players(row)
    counts: dict[str, Any] = {name: row.integer(name) for name in COUNTS}
    if has(game, "score") and not counts["score"] and len(scores) == 1:
        counts["score"] = min(scores)
    if not (result or (has(game, "score") and counts["score"])):  # only a won game has a score
        raise row.error("cell_empty", "result")
    mode = row.choice("mode", MODES) or ""
    play = Play(
        id=row.text("id", TITLE),
        date=dates.read_day(row["date"], order),
        game=game,
        players=players,
        result=result or "won",
        mode="" if mode == "normal" and not has(game, "mode") else mode,  # a shared sheet says so of any game
        journey=row.text("journey", TITLE),
        right_card=row.choice("right_card", _FLAG),
        fate=row.choice("fate", FATES) or "",
        notes=row.text("notes", STORY),
        starter=bool(row.choice("starter", _FLAG)),
        **counts,
    )
    as_won = won_with(play, play.score or None) if play.result == "lost" else None
    play = checked(replace(play, score=None, dead=None) if as_won else play)
    remarks: dict[Remark, object] = {
        "mode_assumed": play.mode and not mode,
        "odd_score": has(game, "score") and len(scores) > 1 and play.score is None,
    }
    return Found(row.place, play, tuple(filter(remarks.get, remarks)), as_won=as_won)


def _order(row: Row, orders: set[dates.Order], answers: Answers) -> Any:
    """`orders` fit the whole column. There are none if it mixes them, and then each row stands alone."""
    text, possible = row["date"], orders or dates.ORDERS
    days = {str(each): day for each, day in dates.readings(text).items() if each in possible}
    if len(set(days.values())) > 1:
        return answers.ask("dates", "", days, answers.file, row=row.place, value=text[:40], days=days)
    return (orders and answers.get("dates")) or next(iter(days), None)


def _players(row: Row) -> tuple[tuple[str, ...], set[int]]:
    """The names, and the scores other than 0 that stand after them."""
    # In a sheet that Velada wrote, only semicolons separate names, so Ortega y Gasset is one person.
    ours = row.sheet.header[: len(_OUR_HEADERS)] == _OUR_HEADERS and bool(row["id"])
    seats = (cell for cell in row[SEAT].split("\0") if cell not in _NOBODY)
    names = [cell for cell in seats if cell.isalpha() or not sheets.is_blank(cell)]
    if not names and not re.search(r"[^\d\s]", row["players"]):
        raise row.error("cell_not_names" if row["players"] else "cell_empty", "players")
    names = names or _split(row.text("players", STORY), ours)
    parts = {name: found for name in names if not ours and (found := _SCORED.fullmatch(name))}
    # A number that only tells people apart, as in "Guest 2" or "Ana (2)", is part of the name.
    if len(parts) < len(names) or len({found[3] for found in parts.values()}) > 1:
        marked = {name: found for name, found in parts.items() if found[2]}
        parts = {name: it for name, it in marked.items() if len(marked) == len(names) or int(it[3]) % 5 == 0}
    scores = {int(found[3]) for found in parts.values()}
    return tuple(parts[name][1] if name in parts else name for name in names), scores - {0}


def _split(text: str, exported: bool = False) -> list[str]:
    """Names between semicolons as we write them, or else in a list as people write it."""
    if ";" in text:
        text = " ".join(text.split()).rstrip("; ")
        *names, last = next(csv.reader([text], delimiter=";", skipinitialspace=True)) or [""]
    else:
        listed = re.split(r"[,\n/|+&·•]", text.strip().rstrip(","))
        *names, last = listed if listed[2:] or "," in text else re.split(r"\s[-–—]\s|[\n/|+&·•]", text)
    # Only the last separator is ever a word, so "Ortega y Gasset" survives earlier in the list.
    names += [last] if ";" in text and (exported or text.endswith('"')) else _AND.split(last)
    return [name.strip() for name in names if name.strip()]
