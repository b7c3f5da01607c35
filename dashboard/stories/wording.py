"""Sentences that hold names and Times, with the grammar that a catalogue cannot foresee."""

import re

from dashboard.shell.i18n import catalogue, language, t
from engine.text import fold


def say(key: str, /, **values: object) -> str:
    """As `t`. A `time` gets its article, and French elides before a name: "la 01:30", "d’Ana"."""
    if time := str(values.get("time", "")):
        values["time"] = t("tale.time", time=time, n=int(time[:2]))
    text = t(key, **values)
    if language() == "fr":
        for name in (str(values[each]) for each in ("name", "other", "names") if each in values):
            if re.match("[aeiou]", fold(name)):
                text = re.sub(rf"\b([Dd]|[Qq]u)e (?={re.escape(name)})", r"\1’", text)
    return text


def variants(key: str) -> list[str]:
    """The keys of the ways to say one thing: `key.1`, `key.2` and so on."""
    keys: list[str] = []
    while (following := f"{key}.{len(keys) + 1}") in catalogue("en"):
        keys.append(following)
    return keys or [key]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
