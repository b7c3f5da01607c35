"""The catalogues: every word of the interface, in each language."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, cast

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list

from engine.errors import VeladaError
from engine.text import LANGUAGES, fold

LOCALES = Path(__file__).parents[1] / "locales"
COOKIE = "velada-language"  # a choice made in the menu

_forced: ContextVar[str | None] = ContextVar("language", default=None)
_source: Callable[[], str | None] = lambda: None  # noqa: E731


def follow(source: Callable[[], str | None]) -> None:
    """Say where the reader's language comes from: the browser, or the environment."""
    global _source
    _source = source


def language() -> str:
    return _forced.get() or _source() or "en"


def supported(tag: str | None) -> str | None:
    """`es` for `es-AR` or `es_ES.UTF-8`, and None for a language that Velada does not speak."""
    code = (tag or "").replace("_", "-").split("-")[0].lower()
    return code if code in LANGUAGES else None


def preferred(chosen: str | None, accepted: str) -> str:
    """From the cookie, else from an Accept-Language header."""
    tags = (chosen, *(each.split(";")[0].strip() for each in accepted.split(",")))
    return next(filter(None, map(supported, tags)), "en")


def of_request(cookies: Mapping[str, str], headers: Mapping[str, str]) -> str:
    return preferred(cookies.get(COOKIE), headers.get("accept-language", ""))


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    token = _forced.set(lang)
    try:
        yield
    finally:
        _forced.reset(token)


@cache
def catalogue(lang: str) -> dict[str, str | dict[str, str]]:
    files = sorted((LOCALES / lang).glob("*.toml"))
    return dict(entry for file in files for entry in entries(tomllib.loads(file.read_text(encoding="utf-8"))))


def entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str | dict[str, str]]]:
    for name, value in table.items():
        if isinstance(value, dict) and set(value) != {"one", "other"}:
            yield from entries(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def t(key: str, /, **values: object) -> str:
    """Plain text. The value `n` chooses a plural, and grammar.toml may change the word before a value."""
    lang = language()
    text = catalogue(lang).get(key) or catalogue("en")[key]
    if isinstance(text, dict):
        text = text["one" if _locale(lang).plural_form(cast(int, values["n"])) == "one" else "other"]
    for name, value in values.items():
        if isinstance(value, str):
            text = _with_liaison(text, f"{{{name}}}", value)
    return text.format(**values)


def _with_liaison(text: str, place: str, name: str) -> str:
    """The text, with the word before a name's place changed where the language asks: "e Iñaki", "d’Ana"."""
    before, word, becomes = _liaison(language())
    if before and re.match(before, fold(name)):
        return re.sub(f"{word}(?={re.escape(place)})", becomes, text)
    return text


@cache
def _liaison(lang: str) -> list[str]:
    return [str(catalogue(lang)[f"grammar.liaison.{part}"]) for part in ("before", "word", "becomes")]


def explain(error: VeladaError) -> str:
    """An error's text. One of its values may be another error: the cause, within a row or a file."""
    values = {name: explain(v) if isinstance(v, VeladaError) else v for name, v in error.values.items()}
    return t(f"error.{error.key}", **values)


def explain_to(error: VeladaError, *, guest: bool) -> str:
    """As `explain`, but a guest is never told the name of a file on the owner's computer."""
    return t("error.for_guest") if guest and _names_a_file(error) else explain(error)


def _names_a_file(error: VeladaError) -> bool:
    return "path" in error.values or any(
        isinstance(value, Path) or (isinstance(value, VeladaError) and _names_a_file(value))
        for value in error.values.values()
    )


def long_date(day: date) -> str:
    return format_date(day, "long", _locale(language()))


def listed(items: Iterable[str]) -> str:
    """Ana, Bruno and Chloé."""
    items = list(items)
    text = format_list(items, locale=_locale(language()))
    return _with_liaison(text, items[-1], items[-1]) if items[1:] else text


def language_name(lang: str) -> str:
    """In the reader's language, as it is written inside a sentence: "French", "francés"."""
    return str(_locale(language()).languages[lang])


def language_names() -> dict[str, str]:
    """Every language, as a label."""
    return {lang: language_name(lang).capitalize() for lang in LANGUAGES}


def own_language_names() -> dict[str, str]:
    """Every language as its own speakers call it, for someone who cannot read the screen."""
    return {lang: str(_locale(lang).languages[lang]).capitalize() for lang in LANGUAGES}


@cache
def _locale(lang: str) -> Locale:
    return Locale.parse(str(catalogue(lang)["grammar.locale"]))
