"""Plays as a spreadsheet: the one that `velada plays` prints, and the ones that people keep."""

import csv
import datetime
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from db.formats import sheet_words as words
from db.formats import sheets
from db.formats.dates import Order, read_day
from db.formats.record import Play
from db.formats.reported import Found, Reading, Skipped, checked
from db.formats.sheet_words import COLUMNS, Game, Result
from db.formats.sheets import Cell, Row
from engine.errors import VeladaError
from engine.text import STORY, TITLE, name_key

DERIVED = "row-"  # begins the id of a play whose file gave it none


def to_csv(plays: Iterable[Play]) -> str:
    return sheets.write_csv(list(COLUMNS), ([play.id, str(play.date), *_cells(play)] for play in plays))


def to_xlsx(plays: Iterable[Play]) -> bytes:
    """The columns of the CSV, and `starter`, which the CSV has no place for."""
    rows: Iterable[list[Cell | datetime.date]] = (
        [play.id, play.date, *_cells(play), "yes" if play.starter else None] for play in plays
    )
    return sheets.write_xlsx([*COLUMNS, "starter"], rows)


def _cells(play: Play) -> list[Cell]:
    """The columns after the id and the date."""
    spelt = {
        "game": play.game.title(),
        "players": "; ".join(map(_quoted, play.players)),
        "right_card": {True: "yes", False: "no", None: ""}[play.right_card],
    }
    return [spelt.get(column, getattr(play, column)) for column in list(COLUMNS)[2:]]


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if ";" in name or name.startswith('"') else name


def read(data: bytes, *, order: Order | None = None, game: Game | None = None) -> Reading:
    """The plays of a CSV or xlsx file. `order` settles dates, and `game` rows that name none."""
    reading = Reading("sheet")
    equals: Counter[str] = Counter()
    for row in sheets.read(data, words.HEADERS, required=("date",)):
        if not row["game"] and sheets.key(row["date"]) in words.FOOTERS:
            reading.skipped.append(Skipped(row.place, "total", row["date"][:TITLE]))
            continue
        played = _game(row, game)
        if played is None:
            reading.skipped.append(Skipped(row.place, "other_game", row["game"][:TITLE]))
            continue
        try:
            raw = _play(row, played, order)
            play = checked(raw)
        except VeladaError as error:
            if "row" in error.values:
                raise
            raise VeladaError("in_row", row=row.place, cause=error) from None
        if not play.id:
            digest = _digest(play)
            equals[digest] += 1
            play = replace(play, id=f"{DERIVED}{digest}-{equals[digest]}")
        reading.found.append(Found(row.place, play, mode_assumed=bool(play.mode) and not raw.mode))
    days = [found.play.date for found in reading.found]
    if days != sorted(days) and days == sorted(days, reverse=True):
        reading.found.reverse()  # kept newest first, so one evening's games are too
    return reading


def _game(row: Row, default: Game | None) -> Game | None:
    if row["game"]:
        return game_named(row["game"])
    if default is None:
        raise VeladaError("plays_which_game", row=row.place)
    return default


def game_named(name: str) -> Game | None:
    """Ours by their whole name, or with a year after it: Spirit Island is another game."""
    return words.GAMES.get(sheets.key(re.sub(r"\(\d{4}\)$", "", name)))


def _play(row: Row, game: Game, order: Order | None) -> Play:
    if not row["date"]:
        raise row.error("cell_empty", "date")
    # A shared sheet often says "normal" for every game, Spirit too.
    mode = row.choice("mode", words.MODES) or ""
    return Play(
        id=row.text("id", TITLE),
        date=read_day(row["date"], order),
        game=game,
        players=_players(row),
        result=_result(row, game),
        mode="" if game == "spirit" and mode == "normal" else mode,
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


def _result(row: Row, game: Game) -> Result:
    if result := row.choice("result", words.RESULTS):
        return result
    if game == "espinas" and row.integer("score"):  # only a won game has a score
        return "won"
    raise row.error("cell_empty", "result")


def _players(row: Row) -> tuple[str, ...]:
    if seated := tuple(row[seat] for seat in words.SEATS if not sheets.is_blank(row[seat])):
        return seated
    if not row["players"]:
        raise row.error("cell_empty", "players")
    return split_players(row.text("players", STORY))


def split_players(text: str) -> tuple[str, ...]:
    """Names between semicolons as we write them, or else in a list as people write it."""
    if ";" in text:
        names = next(csv.reader([" ".join(text.split())], delimiter=";", skipinitialspace=True))
    else:
        *names, last = re.split(r"[,\n/|+&]", text.strip().rstrip(","))
        # Only the last comma is ever a word, so "Ortega y Gasset" survives earlier in the list.
        names += re.split(r"\s(?:and|y|e|et)\s", last)
    return tuple(name.strip() for name in names if name.strip())


def _digest(play: Play) -> str:
    """Stored ids depend on this: changed, it would stop recognising the files already imported."""
    facts = [
        *(str(play.date), play.game, [name_key(name) for name in play.players], play.result),
        *(play.mode, play.score, play.resolved, play.thorns, play.dead),
        *(name_key(play.journey), play.fulfilled, play.forgotten, play.bonus, play.listening, play.level),
        *(play.right_card, play.fate, name_key(play.notes)),
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
