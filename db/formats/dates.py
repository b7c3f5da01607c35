"""Days as people write them in any of Velada's languages."""

import calendar
import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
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
    rf"(?:[ ,]+(?:(?:{_AT}|[-–@]) )?|t)"
    r"\d{1,2}(?:(?::\d\d){1,2}(?:[.,]\d+)?(?: ?h\w*\.?)?| ?h[a-z]*\.? ?\d*(?: ?mi?n)?|(?= ?[ap]\.? ?m))"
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


def read_span(text: str) -> tuple[datetime.date, datetime.date]:
    """The first and last day of a year, a month or a day, such as 2025, March 2025 or 14/03/2025."""
    year_first = re.fullmatch(r"\d{4}.*", text := text.strip())
    if year_first and len(text) == 4:
        return read_day(f"{text}-01-01"), read_day(f"{text}-12-31")
    days = readings(f"{text} 1" if year_first else f"1 {text}")
    if first := not readings(text) and re.search(r"\d{4}", text) and days.get(None, days.get("dmy")):
        return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
    day = read_day(text, None if year_first else "dmy")
    return day, day


def common_orders(texts: Iterable[str]) -> set[Order]:
    """The orders that fit a whole column. Any of its rows may settle it."""
    ways = [days for days in map(readings, texts) if days and None not in days]
    return {order for order in ORDERS if all(order in days for days in ways)}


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
    months = _names(get_month_names, "other_months other_short_months", "wide", "abbreviated")
    weekdays = _names(get_day_names, "other_weekdays", "wide", "abbreviated")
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
            return {None: (a, str(months[name]), b) if len(a) == 4 else (b, str(months[name]), a)}
    return {}


def month_named(word: str) -> int | None:
    """By its whole name, folded, in any of the languages."""
    return _names(get_month_names, "other_months", "wide").get(word)


@cache
def _names(source: Callable[..., Mapping[int, str]], others: str, *widths: str) -> dict[str, int]:
    """Babel's names of the months or weekdays in every language, with our own, and the number of each."""
    tables = (source(width, locale=lang).items() for lang in LANGUAGES for width in widths)
    names = {name: number for table in tables for number, name in table}
    for lang, table in product(LANGUAGES, others.split()):
        names |= languages.entry(lang, f"dates.{table}")
    return {fold(name).rstrip("."): number for name, number in names.items()}
