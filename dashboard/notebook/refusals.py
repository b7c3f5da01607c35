"""Refusals in words, and the checks on arguments that a screen's widgets make needless."""

from collections.abc import Callable, Collection, Iterable
from datetime import date, datetime
from functools import wraps
from operator import index
from random import Random
from typing import ParamSpec, SupportsIndex, TypeVar

from dashboard.shell.i18n import explain
from engine import errors

P = ParamSpec("P")
T = TypeVar("T")


class VeladaError(Exception):
    """Velada refused, and nothing was changed. The message says why."""


def in_words(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except errors.VeladaError as error:
            raise VeladaError(explain(error)) from None

    return wrapper


def one_of(value: str, options: Collection[T]) -> T:
    for option in options:
        if option == value:
            return option
    raise errors.VeladaError("not_one_of", value=value, options=", ".join(map(str, options)))


def names(given: Iterable[str]) -> list[str]:
    if isinstance(given, str):  # "Tom" would seat T, o and m
        raise errors.VeladaError("not_a_list", value=given)
    return list(given)


def whole(number: SupportsIndex) -> int:
    """A Python int, also from the NumPy one that a DataFrame gives, which could not be stored."""
    try:
        return int(index(number))
    except TypeError:
        raise errors.VeladaError("not_a_number", value=number) from None


def day(given: date | str | None) -> date | None:
    if isinstance(given, datetime):
        return given.date()
    if given is None or isinstance(given, date):
        return given
    try:
        return date.fromisoformat(given)
    except (ValueError, TypeError):
        raise errors.VeladaError("not_a_date", value=given) from None


def seeded(seed: SupportsIndex | None) -> Random:
    return Random(None if seed is None else whole(seed))
