import io
import json
import random
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import event

from dashboard.shell.i18n import explain, speaking
from db.archive import imports
from db.archive.plays import plays
from db.formats import plays_sheet, sources
from db.games import doctor, journeys
from db.games.simulate import simulate
from db.sqlite import backup, restore
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.text import LANGUAGES
from tests.db.fuzzing import mutations

FUZZ = 500
SAMPLES = Path(__file__).parents[2] / "samples"
SHEET, EXPORT = ((SAMPLES / name).read_bytes() for name in ("plays.csv", "bgstats.json"))


def add(store, data, **options):
    return imports.add(store, sources.read(data.encode() if isinstance(data, str) else data), **options)


def reasons(report):
    return [skipped.reason for skipped in report.skipped]


def sheet(*rows, header="date,notes"):
    return f"game,players,result,{header}\n" + "".join(f"Spirit,A; B; C,won,{row}\n" for row in rows)


@pytest.mark.parametrize(("data", "count"), [(SHEET, 5), (EXPORT, 3)], ids=["sheet", "bgstats"])
def test_importing_twice_adds_nothing(store, data, count):
    assert len(add(store, data).added) == count
    before = store.path.read_bytes(), backup.listing(store.folder)
    assert reasons(add(store, data)).count("known") == count
    assert (store.path.read_bytes(), backup.listing(store.folder)) == before
    assert doctor.examine(store) == (count, [])


@pytest.mark.slow
@pytest.mark.parametrize("write", [lambda found: plays_sheet.to_csv(found).encode(), plays_sheet.to_xlsx])
def test_games_played_through_the_engine_export_and_import_back_unchanged(store, tmp_path, write):
    simulate(store, 40, seed=3)
    played, other = plays(store), Store(tmp_path / "other")
    add(other, write(played))
    assert plays_sheet.to_csv(plays(other)) == plays_sheet.to_csv(played)
    assert reasons(add(store, write(played))) == ["known"] * len(played)


def test_one_evening_kept_in_a_sheet_and_in_bg_stats_counts_once_unless_the_table_says_otherwise(store):
    add(store, SHEET)
    report = add(store, EXPORT)
    assert (len(report.added), report.skipped[-1].what) == (2, "Espinas 2025-10-31")
    assert reasons(report)[-1:] == ["lookalike"]
    assert len(add(store, EXPORT, lookalikes=True).added) == 1


def test_a_polished_note_is_not_a_new_play_but_a_second_game_that_evening_is(store):
    add(store, sheet("2026-03-14,Frist"))
    report = add(store, sheet("2026-03-14,First", "2026-03-14,Second"))
    assert reasons(report) == ["lookalike"]
    assert [play.notes for play in plays(store)] == ["Frist", "Second"]


def test_a_row_equal_to_an_imported_one_is_one_more_play(store):
    add(store, sheet("2026-03-14,"))
    assert len(add(store, sheet("2026-03-14,", "2026-03-14,")).added) == 1


def test_two_bg_stats_plays_of_one_evening_are_two_even_from_separate_files(store):
    add(store, EXPORT)
    assert len(add(store, EXPORT.replace(b"314C62E0", b"00000000")).added) == 1


def test_an_import_changes_no_game_that_is_here_unless_told_to(store):
    add(store, sheet("2026-03-14,x,Ours", header="date,id,notes"))
    assert reasons(add(store, sheet("2026-03-14,x,Theirs", header="date,id,notes"))) == ["lookalike"]
    assert plays(store)[0].notes == "Ours"


def test_two_sheets_that_both_count_from_one_lose_nothing(store):
    for day in ("2025-03-14", "2026-03-14") * 2:
        add(store, sheet(f"{day},1", header="date,id"))
    assert [play.date.year for play in plays(store)] == [2025, 2026]


def test_an_id_that_different_plays_share_is_no_id(store):
    assert reasons(add(store, sheet("2026-03-14,a", "2026-03-14,a", header="date,id"))) == ["repeated"]
    assert len(add(store, sheet("2026-04-14,b", "2026-05-15,b", header="date,id")).added) == 2


def test_plays_that_name_a_journey_join_it(store):
    add(store, sheet("2026-03-14,The attic", "2026-03-15,the  ATTIC", header="date,journey"))
    (journey,) = journeys.listing(store)
    assert [seance.ending.fate for seance in journeys.load(store, journey.id).seances] == ["beyond"] * 2


def test_a_failure_half_way_imports_nothing(store):
    def fill_the_disk(connection, cursor, statement, *_):
        if "INTO main.sighting" in statement:
            raise OSError(28, "No space left on device")

    event.listen(store._writer, "before_cursor_execute", fill_the_disk)
    with pytest.raises(VeladaError, match="db_full"):
        add(store, SHEET)
    assert plays(store) == []


def test_an_import_is_backed_up_before_and_after(store):
    add(store, SHEET)
    assert {each.occasion: restore.check(each.path) for each in backup.listing(store.folder)} == {
        "import": 0,
        "change": 5,
    }


def test_two_screens_importing_at_once_add_each_play_once(store):
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(add, [store] * 2, [SHEET] * 2))
    assert sorted(len(report.added) for report in reports) == [0, 5]


def test_a_game_typed_twice_is_one_unless_the_table_says_that_it_is_another(store):
    play = sources.read(SHEET).found[0].play
    for form, another in (("first", False), ("first", True), ("second", False), ("third", True)):
        imports.add(store, imports.typed(replace(play, id=form)), lookalikes=another)
    assert [play.id for play in plays(store)] == ["first", "third"]


def test_an_export_is_recognised_in_any_encoding():
    assert sources.read(EXPORT.decode().encode("utf-16")) == sources.read(EXPORT)


def workbooks(name, part, count):
    """Damage to the packing, then to the XML inside it."""
    whole = (SAMPLES / name).read_bytes()
    yield from mutations(whole, count // 3, seed=1)
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for xml in mutations(parts[part], count, seed=2):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in (parts | {part: xml}).items():
                archive.writestr(name, content)
        yield file.getvalue()


def scratched(whole, count):
    """Bytes changed in place, since any shift ruins an xls at once."""
    rng, used = random.Random(6), [at for at, byte in enumerate(whole) if byte]
    for at in rng.sample(used, count):
        yield whole[:at] + rng.randbytes(2) + whole[at + 2 :]


def exports(count):
    """Damage to the text, then well-formed JSON with one value of the wrong kind."""
    yield from mutations(EXPORT, count, seed=4)
    wrong = [None, [], {}, [1], True, -1, 1e308, 10**400, "", "x" * 5000, "\ud800", "\0", float("nan")]
    rng = random.Random(5)
    for _ in range(count):
        export = json.loads(EXPORT)
        seats = [play["playerScores"][0] for play in export["plays"]]
        record = rng.choice([export, *export["games"], *export["players"], *export["plays"], *seats])
        record[rng.choice(list(record))] = rng.choice(wrong)
        yield json.dumps(export).encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda: mutations(SHEET, FUZZ * 2, seed=3),
        lambda: workbooks("merged-date.xlsx", "xl/worksheets/sheet1.xml", FUZZ // 20),
        lambda: workbooks("plays.ods", "content.xml", FUZZ // 20),
        lambda: scratched((SAMPLES / "plays.xls").read_bytes(), FUZZ // 15),
        lambda: exports(FUZZ),
        lambda: mutations((SAMPLES / "bgg.xml").read_bytes(), FUZZ, seed=7),
    ],
    ids=["csv", "xlsx", "ods", "xls", "bgstats", "bgg"],
)
def test_a_damaged_file_gives_a_clear_error_or_plays_that_export_again(damage):
    outcomes = set()
    for data in damage():
        try:
            found = [each.play for each in sources.read(data).found]
        except VeladaError as error:
            outcomes.add(error.key)
            for lang in LANGUAGES:
                with speaking(lang):
                    assert 0 < len(explain(error).encode()) < 600
        else:
            outcomes.add("read")
            again = sources.read(plays_sheet.to_csv(found).encode()).found
            assert {each.play.id for each in again} == {play.id for play in found}
    assert "read" in outcomes and len(outcomes) > 1
