"""Sentences that hold names and Times, with the grammar that a catalogue cannot foresee."""

from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from dashboard.shell.i18n import catalogue, listed, t


def say(key: str, /, **values: object) -> str:
    """As `t`, but a `time` gets its article, as in "la 01:30"."""
    if time := str(values.get("time", "")):
        values["time"] = t("tale.time", time=time, n=int(time[:2]))
    return t(key, **values)


def variants(key: str) -> list[str]:
    """The keys of the ways to say one thing: `key.1`, `key.2` and so on."""
    keys: list[str] = []
    while (following := f"{key}.{len(keys) + 1}") in catalogue("en"):
        keys.append(following)
    return keys or [key]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Teller:
    """Says a thing another way each time. Where it starts depends on the game, so that two stories differ."""

    def __init__(self, seed: int) -> None:
        self._seed, self._said = seed, Counter[str]()

    def __call__(self, key: str, /, names: Sequence[str] = (), **values: object) -> str:
        ways = variants(f"tale.{key}")
        self._said[key] += 1
        # Each round of the ways skips a few, by key, or every third story would be the same one.
        start, count = crc32(key.encode()), len(ways)
        skipped = self._seed // count * (start // count % max(count - 1, 1))
        way = ways[(self._seed + skipped + start + self._said[key]) % count]
        return say(way, **{"names": listed(names), "n": len(names), **values})
