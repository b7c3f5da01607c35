"""Days as people write them in any of Velada's languages."""

import datetime
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from db.formats import languages
from engine.errors import VeladaError
from engine.text import LANGUAGES, fold

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")
FIRST, LAST = datetime.date(1990, 1, 1), datetime.date(2099, 12, 31)

_AT = "|".join(map(fold, languages.words("dates.before_a_time")))
_TIME = re.compile(
    rf"(?:[ ,]+(?:(?:{_AT}) )?|t)"
    r"\d{1,2}(?:(?::\d\d){1,2}(?:[.,]\d+)?|h\d{0,2})"
    r" ?(?:[ap]\.? ?m\.?)? ?(?:z|utc|gmt)? ?(?:[+-]\d\d(?::?\d\d)?)?$"
)
FILLERS = set(map(fold, languages.words("dates.fillers")))
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def read_day(text: str, order: Order | None = None) -> datetime.date:
    """The day that the text means. Without an order, one that could be read two ways is refused."""
    days = readings(text)
    if not days and _any_year(text):
        raise VeladaError("date_out_of_range", value=text[:40], first=FIRST.year, last=LAST.year)
    if not days:
        raise VeladaError("date_unreadable", value=text[:40])
    if order in days:
        return days[order]
    first, *others = dict.fromkeys(days.values())
    if others:
        raise VeladaError("date_two_ways", value=text[:40], first=first, second=others[0])
    if order and None not in days:
        raise VeladaError("date_other_order", value=text[:40])
    return first


def column_reader(cells: Mapping[str, str], order: Order | None) -> Callable[[str], datetime.date]:
    """Reads the dates of a column, given by row. It has one order, which any row may settle."""
    possible: set[Order | None] = set(ORDERS)
    settled_by = ""
    for row, text in cells.items():
        orders = set(readings(text))
        if not orders or None in orders or possible <= orders:
            continue
        if possible.isdisjoint(orders):
            if order is None:
                first, second = cells[settled_by][:40], text[:40]
                raise VeladaError("dates_disagree", row=settled_by, first=first, other=row, second=second)
            return lambda text: read_day(text, order if order in readings(text) else None)
        possible, settled_by = possible & orders, row

    def read(text: str) -> datetime.date:
        days = {day for each, day in readings(text).items() if each in possible}
        return days.pop() if order is None and len(days) == 1 else read_day(text, order)

    return read


def readings(text: str) -> dict[Order | None, datetime.date]:
    """The day that the text means in each order. Under None when its form leaves no doubt."""
    return {order: day for order, day in _any_year(text[:100]).items() if FIRST <= day <= LAST}


@lru_cache(maxsize=32_768)
def _any_year(text: str) -> dict[Order | None, datetime.date]:
    text = _TIME.sub("", fold(text[:100]).lstrip("'"))
    if serial := re.fullmatch(r"([0-9]{5})(?:[.,][0-9]+)?", text):
        return {None: _SPREADSHEET_EPOCH + datetime.timedelta(int(serial[1]))}
    days = {}
    for order, (year, month, day) in _candidates(text).items():
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
            with suppress(ValueError):
                days[order] = datetime.date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    return days


def _candidates(text: str) -> dict[Order | None, tuple[str, str, str]]:
    """Year, month and day, in every order that people use for this form."""
    months, weekdays = _names() if re.search(r"[^\W\d]", text) else ({}, set())
    words = [word for word in re.findall(r"[^\W\d]+", text) if word not in FILLERS]
    # "mar" is March, and also Tuesday in Spanish and French.
    if words and words[0] in weekdays and (len(words) > 1 or words[0] not in months):
        del words[0]
    match words, re.findall(r"[0-9]+", text):
        case [], [digits] if len(digits) == 8:
            return {None: (digits[:4], digits[4:6], digits[6:])}
        case [], [year, month, day] if len(year) == 4:
            return {None: (year, month, day)}
        case [], [a, b, c]:
            orders: dict[Order | None, tuple[str, str, str]] = {"dmy": (c, b, a), "mdy": (c, a, b)}
            return orders | {"ymd": (a, b, c)} if "-" in text else orders
        case [name], [a, b] if name in months:
            return {None: (a, months[name], b) if len(a) == 4 else (b, months[name], a)}
    return {}


def month_named(word: str) -> int | None:
    """By its whole name, folded, in any of the languages."""
    return _whole_months().get(word)


def _listed(key: str) -> dict[str, int]:
    tables = (languages.entry(lang, f"dates.{key}") for lang in LANGUAGES)
    return {fold(name): number for table in tables for name, number in table.items()}


@cache
def _whole_months() -> dict[str, int]:
    names = (get_month_names("wide", locale=lang).items() for lang in LANGUAGES)
    return {fold(name): number for language in names for number, name in language} | _listed("other_months")


@cache
def _names() -> tuple[dict[str, str], set[str]]:
    """Each month's number by its names, and the names of the weekdays."""
    months = {name: str(n) for name, n in (_listed("other_months") | _listed("other_short_months")).items()}
    weekdays = set(map(fold, languages.words("dates.other_weekdays")))
    for lang in LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=lang).items():
                months[fold(name).rstrip(".")] = str(number)
            weekdays.update(fold(name).rstrip(".") for name in get_day_names(width, locale=lang).values())
    return months, weekdays
