"""Adding past plays and correcting them: all of a file or none of it, and each play once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from db.archive import ledger, likeness, matching
from db.archive.ledger import Ledger
from db.archive.matching import Record, Sighting, Verdict
from db.formats.record import Play
from db.formats.reported import Found, Reading, Skipped, checked
from db.sqlite import backup
from db.sqlite.store import Store
from engine.errors import VeladaError

# The game here stays as it is, takes what the file says, or is another game.
Answer = Literal["keep", "update", "add"]


@dataclass(frozen=True)
class Pair:
    """A play of the file, and the game here that it is or may be."""

    found: Found
    game: Play
    verdict: Verdict
    updated: Play | None  # None if the file has nothing new, or Velada saw the game played

    @property
    def key(self) -> str:
        return f"{self.found.place}:{self.game.id}"

    @property
    def options(self) -> tuple[Answer, ...]:
        possible: dict[Answer, object] = {
            "keep": True,
            "update": self.updated,
            "add": self.verdict != "changed",
        }
        return tuple(answer for answer, open_ in possible.items() if open_)


@dataclass(frozen=True)
class Report:
    skipped: list[Skipped]
    added: list[Found] = field(default_factory=list)
    updated: list[Pair] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)  # all that there is a choice about
    unanswered: list[Pair] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)  # in the plays added: a former name, and today's


@dataclass(frozen=True)
class _Plan:
    here: Ledger
    report: Report
    seen: list[tuple[str, Sighting]] = field(default_factory=list)
    mistaken: list[tuple[str, Sighting]] = field(default_factory=list)


def preview(store: Store, reading: Reading, answers: Mapping[str, Answer] | None = None) -> Report:
    return add(store, reading, answers=answers, dry_run=True)


def add(
    store: Store,
    reading: Reading,
    *,
    lookalikes: bool = False,
    update: bool = False,
    answers: Mapping[str, Answer] | None = None,
    dry_run: bool = False,
) -> Report:
    """`answers` are by `Pair.key`. For other pairs, `update` and then `lookalikes` answer if they can."""
    while True:  # once more if another screen ended or imported a game meanwhile
        plan = _plan(store, reading, lookalikes, update, answers or {})
        new = [found.play for found in plan.report.added]
        changed = [pair.updated for pair in plan.report.updated if pair.updated]
        if dry_run or not (new or changed or plan.seen):
            return plan.report
        if new or changed:
            backup.automatic(store.folder, "import")
        if ledger.write(store, plan.here, new, changed, plan.seen, plan.mistaken):
            if new or changed:
                backup.afterwards(store.folder)
            return plan.report


def typed(play: Play) -> Reading:
    """A game from the form, which chooses its id when it is drawn, so that one form adds one game."""
    return Reading("hand", [Found("", checked(play))])


def correct(store: Store, shown: Play, wanted: Play) -> None:
    """Change in an imported game what differs from the form as it was shown, and nothing else."""
    while True:
        here = ledger.read(store)
        game = next((each.play for each in here.games if each.play.id == shown.id), None)
        if game is None or here.origins[game.id] != "imported":
            raise VeladaError("no_such_game")
        if (play := corrected(game, shown, wanted)) == game:
            return
        backup.automatic(store.folder, "correction")
        # So that the file which it came from, or an older export, does not bring the mistake back.
        if ledger.write(store, here, [], [play], [(game.id, matching.sighting("sheet", game))]):
            backup.afterwards(store.folder)
            return


def corrected(game: Play, shown: Play, wanted: Play) -> Play:
    names = (*likeness.DETAILS, "players")
    changes = {name: getattr(wanted, name) for name in names if getattr(wanted, name) != getattr(shown, name)}
    try:
        return checked(replace(game, **changes))
    except VeladaError:
        return checked(replace(replace(game, **changes), fate=""))  # it follows from the rest


def _plan(
    store: Store, reading: Reading, lookalikes: bool, update: bool, answers: Mapping[str, Answer]
) -> _Plan:
    here = ledger.read(store)
    plan = _Plan(here, Report(list(reading.skipped)))
    report, ended = plan.report, {game.play.id: game for game in here.games}
    records = {
        matching.incoming(reading.source, found, here.names.today(found.play.players, found.play.date)): found
        for found in _distinct(reading, report)
    }
    matches, taken = matching.match(list(records), here.games), set(here.origins)
    for record, found in records.items():
        match = matches.get(record)
        if match is None and record.play.id in here.origins and record.play.id not in ended:
            report.skipped.append(_skipped(found, "changed"))  # its ending has been undone
        elif match is None:
            _add(plan, record, found, taken)
        elif match.verdict == "known":
            report.skipped.append(_skipped(found, "known"))
        else:
            pair = _pair(here, record, found, match)
            usual = "update" if update and pair.updated else "add" if lookalikes else None
            answer = answers.get(pair.key, usual)
            _answer(plan, record, pair, answer if answer in pair.options else None, taken)
    plan.seen[:] = [
        (id, each) for id, each in plan.seen if id not in ended or each not in ended[id].sightings
    ]
    return plan


def _pair(here: Ledger, record: Record, found: Found, match: matching.Match) -> Pair:
    updated = (
        likeness.merged(match.game, record.stated) if here.origins[match.game.id] == "imported" else None
    )
    return Pair(
        replace(found, play=record.play),
        match.game,
        match.verdict,
        None if updated == match.game else updated,
    )


def _answer(plan: _Plan, record: Record, pair: Pair, answer: Answer | None, taken: set[str]) -> None:
    report, sightings = plan.report, [(pair.game.id, each) for each in record.sightings]
    if len(pair.options) > 1:
        report.pairs.append(pair)
        report.unanswered.extend([] if answer else [pair])
    if answer == "add":
        plan.mistaken.extend(sightings)
        _add(plan, record, pair.found, taken)
        return
    if answer == "update":
        report.updated.append(pair)
    else:
        report.skipped.append(_skipped(pair.found, pair.verdict))
    if answer:
        plan.seen.extend(sightings)
    elif pair.verdict == "lookalike":
        plan.seen.extend((game_id, replace(each, settled=False)) for game_id, each in sightings)


def _add(plan: _Plan, record: Record, found: Found, taken: set[str]) -> None:
    play = record.play
    if play.id in taken:  # next year's sheet starts at 1 again
        stem = f"{play.id[:50]}-{play.game}-{play.date}"
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        play = replace(play, id=next(id for id in ids if id not in taken))
    taken.add(play.id)
    plan.report.added.append(replace(found, play=play))
    plan.report.renamed.update(
        (a, b) for a, b in zip(found.play.players, play.players, strict=True) if a != b
    )
    plan.seen.extend((play.id, each) for each in (*record.sightings, *matching.first_row(play)))


def _distinct(reading: Reading, report: Report) -> Iterator[Found]:
    """Without the plays that the file repeats under one id."""
    seen: dict[object, Found] = {}
    for found in reading.found:
        play = found.play
        # A row number may be used again, and an app's export cannot be mended.
        first = seen.setdefault(matching.sighting("", play).label or play, found)
        if first is found:
            yield found
        elif first.play == play or reading.source != "sheet":
            report.skipped.append(_skipped(found, "repeated"))
        else:
            raise VeladaError("import_same_id", first=first.place, second=found.place, id=play.id)


def _skipped(found: Found, reason: Verdict | Literal["repeated"]) -> Skipped:
    return Skipped(found.place, reason, f"{found.play.game.title()} {found.play.date}")
