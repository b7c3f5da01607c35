"""What was left out of a file, and what it would change, in words."""

from dataclasses import fields

from dashboard.shell.i18n import catalogue, t
from db.decks.cards import AnyCard
from db.formats.record import Play
from db.formats.sheets import Notes

LISTED = 8
_OF_CARDS = ("decks.card", "decks.kinds", "decks.colour", "decks.who")
_LABELS = ("data.field", "result", "mode", "data.fate", *_OF_CARDS, "common", "page")


def describe(notes: Notes) -> list[str]:
    lists = {"columns_ignored": notes.columns, "sheets_skipped": notes.sheets, "totals": notes.totals}
    lines = [t(f"data.{name}", n=len(items), which=some([*items])) for name, items in lists.items() if items]
    return lines + [t("data.other_pages", n=notes.unseen)] * bool(notes.unseen)


def changes(old: Play | AnyCard, new: Play | AnyCard) -> list[str]:
    """Such as "Score: 55 → 60". Of a play, only what the new one states."""
    values = ((each.name, getattr(old, each.name), getattr(new, each.name)) for each in fields(old))
    return [
        t("data.change", name=named(name), old=_value(name, was), new=_value(name, now))
        for name, was, now in values
        if was != now and name != "id" and (not isinstance(old, Play) or now not in (None, ""))
    ]


def named(name: str) -> str:
    """A field or one of its values. One without a label is called as in an export."""
    return next((t(key) for table in _LABELS if (key := f"{table}.{name}") in catalogue("en")), name)


def _value(name: str, value: object) -> str:
    if isinstance(value, bool):
        return t("common.yes" if value else "common.no")
    text = ", ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    text = named(text) if name in ("result", "mode", "fate", "colour", "who") else " ".join(text.split())
    return f"{text[:100]}…" if text[100:] else text or "—"


def some(items: list[str], separator: str = ", ") -> str:
    shown = separator.join(items[:LISTED])
    return t("data.and_more", items=shown, n=len(items) - LISTED) if len(items) > LISTED else shown
