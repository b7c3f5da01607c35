"""The words that people write in spreadsheets, with a file for each language. A sheet may mix them."""

import tomllib
from functools import cache, reduce
from importlib.resources import files
from operator import getitem
from typing import Any

from engine.text import LANGUAGES


def entry(lang: str, path: str) -> Any:
    """What one language's file holds under a dotted key, such as "deck.columns"."""
    return reduce(getitem, path.split("."), _file(lang))


def words_in(lang: str, path: str) -> list[str]:
    return [word.strip() for word in entry(lang, path).split(",") if word.strip()]


def words(path: str) -> tuple[str, ...]:
    """The words under that key, in all the languages."""
    return tuple(dict.fromkeys(word for lang in LANGUAGES for word in words_in(lang, path)))


def spellings(path: str) -> dict[Any, tuple[str, ...]]:
    """For each name of a table, the name itself and then its words in all the languages."""
    return {name: (name, *words(f"{path}.{name}")) for name in entry("en", path)}


def language_names() -> dict[str, tuple[str, ...]]:
    return {lang: (lang, *words_in(lang, "names")) for lang in LANGUAGES}


@cache
def _file(lang: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{lang}.toml").read_text(encoding="utf-8"))
