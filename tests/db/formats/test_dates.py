from datetime import date

import pytest

from db.formats.dates import read_day, read_span
from engine.errors import VeladaError


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "46095", "46095.9", "2026-03-14T23:30:00-03:00"),
        *("14/03/2026", "3/14/2026 10:15 PM", "14.3.26", "14/03/2026 22h30", "14-Mar-26", "2026 Mar 14"),
        *("14/03/2026 20 h 30", "14/03/2026 - 20h", "14/03/2026 20:30 hs", "March 14, 2026 at 8 pm"),
        *(
            "Saturday, March 14th, 2026",
            "sábado, 14 de marzo de 2026",
            "samedi 14 mars 2026 à 21h",
            "Mar 14, 2026",
        ),
    ],
)
def test_a_day_is_read_however_it_is_written(text):
    assert read_day(text) == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("texts", "first", "last"),
    [
        ([" 2025 "], "2025-01-01", "2025-12-31"),
        (
            ["March 2025", "marzo de 2025", "mars 2025", "2025-03", "03/2025", "2025 Mar"],
            "2025-03-01",
            "2025-03-31",
        ),
        (["01/02/2025", "2025-02-01", "1 Feb 2025", "1/2/25"], "2025-02-01", "2025-02-01"),
    ],
)
def test_a_year_or_a_month_spans_all_its_days(texts, first, last):
    assert {tuple(map(str, read_span(text))) for text in texts} == {(first, last)}


def test_mar_is_tuesday_when_a_month_follows():
    assert read_day("mar. 1er déc. 2026") == date(2026, 12, 1)


def test_a_day_that_is_the_same_both_ways_needs_no_question():
    assert read_day("03/03/2026") == date(2026, 3, 3)


@pytest.mark.parametrize(
    ("text", "order", "day"),
    [
        ("01/02/2026", "dmy", date(2026, 2, 1)),
        ("01/02/2026", "mdy", date(2026, 1, 2)),
        ("26-01-17", "ymd", date(2026, 1, 17)),
    ],
)
def test_a_day_that_could_be_read_two_ways_needs_an_order(text, order, day):
    with pytest.raises(VeladaError, match="date_two_ways"):
        read_day(text)
    assert read_day(text, order) == day


def test_a_day_that_contradicts_the_order_is_refused_but_an_iso_one_never_does():
    with pytest.raises(VeladaError, match="date_other_order"):
        read_day("10/31/2025", "dmy")
    assert read_day("2025-01-02", "dmy") == date(2025, 1, 2)


@pytest.mark.parametrize("text", ["", "yesterday", "2026-02-30", "14/03", "March 2026", "2026"])
def test_what_is_not_a_whole_day_is_refused(text):
    with pytest.raises(VeladaError, match="date_unreadable"):
        read_day(text)


@pytest.mark.parametrize("text", ["0226-03-14", "1989-12-31", "14/03/2126", "March 14, 1926", "99999"])
def test_a_day_out_of_range_is_told_from_one_that_cannot_be_read(text):
    with pytest.raises(VeladaError, match="date_out_of_range"):
        read_day(text)
