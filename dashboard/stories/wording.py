"""Sentences that hold names and Times, with the grammar that a catalogue cannot foresee."""

from dashboard.shell.i18n import catalogue, t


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
