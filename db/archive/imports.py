"""Adding past plays: all of a file or none of it, and each play once."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from sqlmodel import Session, select

from db.archive import plays
from db.formats import bgstats, plays_sheet
from db.formats.dates import Order
from db.formats.record import Play
from db.formats.reported import Found, Reading, Reason, Skipped, checked
from db.formats.sheet_words import Game
from db.games import journeys
from db.games.kind import Results
from db.games.results import add_game, table_key, write_results
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, ResultRow
from engine.errors import VeladaError
from engine.spirit.journey import Start
from engine.text import name_key

MAX_BYTES = bgstats.MAX_BYTES  # the larger of the two readers' limits


@dataclass(frozen=True)
class Report:
    source: str
    added: list[Found]
    skipped: list[Skipped]

    @property
    def lookalikes(self) -> bool:
        return any(skipped.reason == "lookalike" for skipped in self.skipped)


def read(data: bytes, *, order: Order | None = None, game: Game | None = None) -> Reading:
    """Whichever kind of file this is, by its content: names and extensions get changed."""
    if data.startswith(b"SQLite format 3\0"):
        raise VeladaError("import_is_a_backup")
    # Without byte order marks and the zeros of UTF-16.
    start = data[:4000].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    if re.match(rb"\s*(\{|\[\s*[\[{\]])", start):
        return bgstats.read(data)
    return plays_sheet.read(data, order=order, game=game)


def question(error: VeladaError) -> Literal["order", "game"] | None:
    """The option of `read` that would settle this refusal, if one would."""
    cause = error.values.get("cause")
    if error.key == "in_row" and isinstance(cause, VeladaError) and cause.key == "date_two_ways":
        return "order"
    return "game" if error.key == "plays_which_game" else None


def preview(store: Store, reading: Reading, *, lookalikes: bool = False) -> Report:
    """What `add` would do."""
    with store.read() as session:
        return _sort(session, reading, lookalikes)


def add(store: Store, reading: Reading, *, lookalikes: bool = False) -> Report:
    report = preview(store, reading, lookalikes=lookalikes)
    if not report.added:
        return report
    backup.automatic(store.folder, "import")
    with store.write() as session:
        report = _sort(session, reading, lookalikes)  # again under the lock: another screen may be importing
        for found in report.added:
            _insert(session, found.play)
    backup.afterwards(store.folder)
    return report


def add_by_hand(store: Store, play: Play) -> None:
    """The form chooses the id when it is drawn, so a second tap adds nothing."""
    add(store, Reading("hand", [Found("", checked(play))]))


def _sort(session: Session, reading: Reading, lookalikes: bool) -> Report:
    """Tell the new plays from those that are already here."""
    here = {play.id: play for play in plays.read(session)}
    taken = set(session.exec(select(GameRow.id)))  # unfinished games too
    incoming = [replace(found, play=_numbered_apart(found.play, here)) for found in reading.found]
    # A game stands for one play of the file at most, so an evening's second game is still added.
    named = {found.play.id for found in incoming}
    unclaimed = Counter(
        _look(play)
        for play in here.values()
        if play.id not in named and not (reading.source == "bgstats" and play.id.startswith(bgstats.PREFIX))
    )
    report = Report(reading.source, [], list(reading.skipped))
    seen: dict[str, Found] = {}
    for found in incoming:
        play = found.play
        first = seen.setdefault(play.id, found)
        reason: Reason
        if first.play != play:
            raise VeladaError("import_same_id", first=first.place, second=found.place, id=play.id)
        if first is not found:
            reason = "repeated"
        elif play.id in taken:
            same = play.id in here and replace(here[play.id], starter=play.starter) == play
            reason = "known" if same else "changed"
        elif not lookalikes and _has_no_id_of_ours(play, reading) and unclaimed[_look(play)]:
            unclaimed[_look(play)] -= 1
            reason = "lookalike"
        else:
            report.added.append(found)
            continue
        report.skipped.append(Skipped(found.place, reason, f"{play.game.title()} {play.date}"))
    return report


def _numbered_apart(play: Play, here: dict[str, Play]) -> Play:
    """An id that is a plain number counts the rows of one sheet, and next year's sheet starts at 1 again."""
    other = here.get(play.id)
    if other and play.id.isdigit() and (other.date, other.game) != (play.date, play.game):
        return replace(play, id=f"{play.id}-{play.game}-{play.date}")
    return play


def _has_no_id_of_ours(play: Play, reading: Reading) -> bool:
    return reading.source == "bgstats" or play.id.startswith(plays_sheet.DERIVED)


def _look(play: Play) -> tuple[object, ...]:
    """What any record of a play says, wherever it was kept."""
    return play.date, play.game, table_key(play.players), play.result, play.score


def _insert(session: Session, play: Play) -> None:
    game = GameRow(id=play.id, kind=play.game, origin="imported", day=play.date, table_key="")
    if play.journey:
        known = {name_key(name): id for id, name in session.exec(select(JourneyRow.id, JourneyRow.name))}
        game.journey_id = known.get(name_key(play.journey)) or journeys.add(
            session, play.journey, Start(), play.date
        )
    add_game(session, game, play.players)
    write_results(
        session, game, Results(ResultRow(**{name: getattr(play, name) for name in plays.RESULT_FIELDS}))
    )
