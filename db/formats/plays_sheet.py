"""Plays as a spreadsheet: the one that `velada plays` prints, and the ones that people keep."""

import csv
import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable

from db.formats import sheet_words as words
from db.formats import sheets
from db.formats.dates import Order, column_reader
from db.formats.games import PLAY_FORMATS, has
from db.formats.record import Play
from db.formats.reported import Found, Reading, Remark, Skipped, checked, identified
from db.formats.sheet_words import COLUMNS, Result
from db.formats.sheets import Cell, Row
from engine.errors import VeladaError
from engine.text import STORY, TITLE

_REQUIRED = ("date", ("players", *words.SEATS), ("result", "score"))
_OUR_HEADERS = [column for column in COLUMNS if column != "starter"]  # which a saved export may lack
# A word of one letter counts only in lower case, since a capital is someone's initial.
_AND_WORDS = "|".join(f"(?i:{word})" if word[1:] else word for word in words.AND)
_AND = re.compile(rf"(?:^|\s)(?:{_AND_WORDS}|[&+])\s")
# As scripts write an empty seat. Nan and Na are people.
_NOBODY = ("nan", "NaN", "NA", "null", "NULL", "None")


def to_csv(plays: Iterable[Play]) -> str:
    return sheets.write_csv(list(COLUMNS), ([play.id, str(play.date), *_cells(play)] for play in plays))


def to_xlsx(plays: Iterable[Play]) -> bytes:
    return sheets.write_xlsx(list(COLUMNS), ([play.id, play.date, *_cells(play)] for play in plays))


def _cells(play: Play) -> list[Cell]:
    """The columns after the id and the date."""
    spelt = {
        "game": play.game.title(),
        "players": "; ".join(_quoted(name, name == play.players[-1]) for name in play.players),
        "right_card": {True: "yes", False: "no", None: ""}[play.right_card],
        "starter": "yes" if play.starter else None,
    }
    return [spelt.get(column, getattr(play, column)) for column in list(COLUMNS)[2:]]


def _quoted(name: str, last: bool) -> str:
    misread = ";" in name or name.startswith('"') or (last and _AND.search(name))
    return '"' + name.replace('"', '""') + '"' if misread else name


def read(
    data: bytes, *, order: Order | None = None, game: str | None = None, encoding: str | None = None
) -> Reading:
    """The plays of a CSV file or a workbook. `order` settles dates, and `game` rows that name none."""
    table = sheets.read(data, words.HEADERS, _REQUIRED, loosely=words.LOOSELY, encoding=encoding)
    reading = Reading("sheet", notes=table.notes)
    equals: Counter[str] = Counter()
    read_day = column_reader({row.place: row["date"] for row in table.rows}, order)
    for row in table.rows:
        if not row["game"] and words.FOOTERS & {sheets.key(row["date"]), sheets.key(row["id"])}:
            reading.skipped.append(Skipped(row.place, "total", (row["date"] or row["id"])[:TITLE]))
            continue
        if not any(text for column, text in row.cells.items() if column != "id"):  # numbered in advance
            continue
        played = _game(row, game)
        if played is None:
            reading.skipped.append(Skipped(row.place, "other_game", row["game"][:TITLE]))
            continue
        try:
            raw = _play(row, played, read_day)
            play = checked(raw)
        except VeladaError as error:
            if "row" in error.values:
                raise
            raise VeladaError("in_row", row=row.place, cause=error) from None
        remarks: tuple[Remark, ...] = ("mode_assumed",) if play.mode != raw.mode else ()
        reading.found.append(Found(row.place, identified(play, equals), remarks))
    days = [found.play.date for found in reading.found]
    if days != sorted(days) and days == sorted(days, reverse=True):
        reading.found.reverse()  # kept newest first, so one evening's games are too
    return reading


def _game(row: Row, default: str | None) -> str | None:
    if row["game"]:
        return game_named(row["game"])
    if default is None:
        raise VeladaError("plays_which_game", row=row.place)
    return default


def game_named(name: str) -> str | None:
    """Ours by their whole name, or with a year after it: Spirit Island is another game."""
    title = sheets.key(re.sub(r"\(\d{4}\)$", "", name))
    for game, its in PLAY_FORMATS.items():
        if title == game or title in its.other_titles:
            return game
    return None


def _play(row: Row, game: str, read_day: Callable[[str], datetime.date]) -> Play:
    if not row["date"]:
        raise row.error("cell_empty", "date")
    # A shared sheet often says "normal" for every game, Spirit too.
    mode = row.choice("mode", words.MODES) or ""
    return Play(
        id=row.text("id", TITLE),
        date=read_day(row["date"]),
        game=game,
        players=_players(row),
        result=_result(row, game),
        mode="" if mode == "normal" and not has(game, "mode") else mode,
        score=row.integer("score"),
        resolved=row.integer("resolved"),
        thorns=row.integer("thorns"),
        dead=row.integer("dead"),
        journey=row.text("journey", TITLE),
        fulfilled=row.integer("fulfilled"),
        forgotten=row.integer("forgotten"),
        bonus=row.integer("bonus"),
        listening=row.integer("listening"),
        level=row.integer("level"),
        right_card=row.choice("right_card", {True: words.YES, False: words.NO}),
        fate=row.choice("fate", words.FATES) or "",
        notes=row.text("notes", STORY),
        starter=bool(row.choice("starter", {True: words.YES, False: words.NO})),
    )


def _result(row: Row, game: str) -> Result:
    if result := row.choice("result", words.RESULTS):
        return result
    if has(game, "score") and row.integer("score"):  # only a won game has a score
        return "won"
    raise row.error("cell_empty", "result")


def _players(row: Row) -> tuple[str, ...]:
    if seated := tuple(row[seat] for seat in words.SEATS if _is_someone(row[seat])):
        return seated
    if not row["players"]:
        raise row.error("cell_empty", "players")
    # In a sheet that Velada wrote, only semicolons separate names, so Ortega y Gasset is one person.
    ours = list(row.headers.values())[: len(_OUR_HEADERS)] == _OUR_HEADERS and bool(row["id"])
    return _split_players(row.text("players", STORY), ours)


def _is_someone(cell: str) -> bool:
    return cell not in _NOBODY and (cell.isalpha() or not sheets.is_blank(cell))


def _split_players(text: str, exported: bool) -> tuple[str, ...]:
    """Names between semicolons as we write them, or else in a list as people write it."""
    if ";" in text:
        text = " ".join(text.split()).rstrip("; ")
        *names, last = next(csv.reader([text], delimiter=";", skipinitialspace=True)) or [""]
        whole = exported or text.endswith('"')
    else:
        *names, last = re.split(r"[,\n/|+&]", text.strip().rstrip(","))
        whole = False
    # Only the last separator is ever a word, so "Ortega y Gasset" survives earlier in the list.
    names += [last] if whole else _AND.split(last)
    return tuple(name.strip() for name in names if name.strip())
