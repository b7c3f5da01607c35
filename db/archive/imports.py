"""Adding past plays and correcting them: all of a file or none of it, and each play once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from sqlmodel import select

from db.archive import ledger, likeness, matching
from db.archive.ledger import Ledger
from db.archive.matching import Record, Sighting, Verdict
from db.archive.names import Seating
from db.formats.answers import Answers
from db.formats.record import Play
from db.formats.reported import Found, Reading, Reason, Skipped, checked
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import AnswerRow, FormerNameRow
from engine.errors import VeladaError


@dataclass(frozen=True)
class Pair:
    """A play of the file, and the game here that it is or may be."""

    place: str
    stated: Play
    game: Play
    updated: Play | None  # None if the file has nothing new, or Velada saw the game played


@dataclass
class Report:
    skipped: list[Skipped]
    added: list[Found] = field(default_factory=list)
    updated: list[Pair] = field(default_factory=list)
    unticked: list[Found] = field(default_factory=list)  # new, but left out on request
    renamed: dict[str, str] = field(default_factory=dict)  # in the plays added: the file's name, and today's


def answers(store: Store, given: Mapping[tuple[str, str], str]) -> Answers:
    """With those that earlier imports were given."""
    with store.read() as session:
        rows = session.exec(select(AnswerRow).where(AnswerRow.kind != "deleted_game"))
        return Answers(given, {(row.scope, row.kind, row.subject): row.answer for row in rows})


def remember(store: Store, answers: Answers, *aliases: FormerNameRow) -> None:
    news = answers.learnt.items() - answers.remembered.items()
    rows = [AnswerRow(scope=a, kind=b, subject=c, answer=answer) for (a, b, c), answer in news]
    if rows or aliases:
        with store.write() as session:
            for row in (*rows, *aliases):
                session.merge(row)


def add(
    store: Store, reading: Reading, *, lookalikes: bool = False, update: bool = False, dry_run: bool = False
) -> Report:
    """A play with an open question is left out. `update`, then `lookalikes`, answer for any pair they can."""
    while True:  # once more if another screen ended or imported a game meanwhile
        plan = _Plan(ledger.read(store), reading, ["update"] * update + ["add"] * lookalikes)
        new = [found.play for found in plan.report.added]
        changed = [pair.updated for pair in plan.report.updated if pair.updated]
        if dry_run:
            return plan.report
        if new or changed:
            backup.automatic(store.folder, "import")
        writes = new, changed, plan.seen, plan.mistaken
        if not any(writes) or ledger.write(store, plan.here, *writes):
            remember(store, reading.answers, *plan.seating.aliases.values())
            if new or changed:
                backup.afterwards(store.folder)
            return plan.report


def typed(play: Play, answers: Answers | None = None) -> Reading:
    """A game from the form, which chooses its id when it is drawn, so that one form adds one game."""
    return Reading("hand", [Found("", checked(play))], answers=answers or Answers())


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


class _Plan:
    """What importing a file would do to the history as it stands."""

    def __init__(self, here: Ledger, reading: Reading, usual: list[str]) -> None:
        self.here, self.reading, self.usual = here, reading, usual
        self.report, self.taken = Report(list(reading.skipped)), set(here.origins)
        self.seating = Seating(here.names, reading)
        self.seen: list[tuple[str, Sighting]] = []
        self.mistaken: list[tuple[str, Sighting]] = []
        records, ended = dict(self._records()), {game.play.id: game.sightings for game in here.games}
        matches = matching.match(list(records), here.games)
        for record, found in records.items():
            if match := matches.get(record):
                self._pair(record, found, *match)
            elif record.play.id in here.origins and record.play.id not in ended:
                self._skip(found, "changed")  # its ending has been undone
            else:
                self._add(record, found)
        self.seen = [(id, each) for id, each in self.seen if each not in ended.get(id, ())]

    def _records(self) -> Iterator[tuple[Record, Found]]:
        """Without the plays that the file repeats, and those that wait for an answer."""
        source, answers = self.reading.source, self.reading.answers
        old = Counter(each for game in self.here.games for each in game.sightings)
        labels: set[object] = set()
        for found in self.reading.found:
            play, seen = found.play, matching.sighting(source, found.play)
            if (label := seen.label or play) in labels:  # A row number may be used again.
                self._skip(found, "repeated")
                continue
            labels.add(label)
            old[seen] -= 1
            new = source == "hand" or (old[seen] < 0 and not self._deleted([seen.digest]))
            players, won = self.seating.of(play, new), found.as_won
            result: str | None = play.result
            if won and new:
                result = answers.ask("result", found.place, ("won", "lost"), day=play.date, score=won.score)
            if players and result:
                play = replace(won, id=play.id) if won and result == "won" else play
                yield matching.incoming(source, found, replace(play, players=players)), found
            else:
                self._skip(found, "asked")

    def _pair(self, record: Record, found: Found, game: Play, verdict: Verdict) -> None:
        if verdict == "known":
            return self._skip(found, verdict)
        updated = likeness.merged(game, record.stated) if self.here.origins[game.id] == "imported" else game
        pair = Pair(found.place, record.stated, game, None if updated == game else updated)
        # The game here stays as it is, takes what the file says, or is another game.
        options = ["keep", *["update"] * bool(pair.updated), *["add"] * (verdict != "changed")]
        answer = next((each for each in self.usual if each in options), None)
        if options[1:] and not answer:
            answer = self.reading.answers.ask("same", f"{found.place}:{game.id}", options, pair=pair)
        if answer == "add":
            return self._add(record, found, game.id)
        if answer or verdict == "lookalike":
            self.seen += [(game.id, replace(each, settled=bool(answer))) for each in record.sightings]
        return self.report.updated.append(pair) if answer == "update" else self._skip(found, verdict)

    def _add(self, record: Record, found: Found, mistaken_for: str = "") -> None:
        play = record.play
        if self._deleted([record.sightings[0].digest, *matching.ids(record)]):
            return self._skip(found, "deleted")
        if self.reading.answers.get("skip", found.place) == "yes":
            self.report.unticked.append(replace(found, play=play))
            return self._skip(found, "unwanted")
        if play.id in self.taken:  # next year's sheet starts at 1 again
            stem = f"{play.id[:50]}-{play.game}-{play.date}"
            ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            play = replace(play, id=next(id for id in ids if id not in self.taken))
        self.taken.add(play.id)
        self.report.added.append(replace(found, play=play))
        self.report.renamed |= {a: b for a, b in zip(found.play.players, play.players, strict=True) if a != b}
        self.mistaken += [(mistaken_for, each) for each in record.sightings if mistaken_for]
        self.seen += [(play.id, each) for each in (*record.sightings, *matching.first_row(play))]
        return None

    def _deleted(self, marks: list[str]) -> bool:
        met = self.reading.source != "hand" and not self.here.deleted.isdisjoint(marks)
        return met and self.reading.answers.ask("deleted", "", ("yes", "no"), usual="no") == "no"

    def _skip(self, found: Found, reason: Reason) -> None:
        what = f"{found.play.game.title()} {found.play.date}"
        self.report.skipped.append(Skipped(found.place, reason, what))
