"""What was guessed or left out in reading a file, in words."""

from collections.abc import Iterable

from dashboard.shell.i18n import t
from db.formats.sheets import Notes

LISTED = 8


def describe(notes: Notes, texts: Iterable[str]) -> list[str]:
    """`texts` are from the file. Those with accents show whether its encoding was guessed right."""
    lines = []
    if notes.encoding:
        name = t(f"data.encoding.{notes.encoding}")
        lines.append(t("data.read_as", encoding=name, code=notes.encoding, words=accented(texts)))
    if notes.columns:
        lines.append(t("data.columns_ignored", n=len(notes.columns), which=", ".join(notes.columns)))
    if notes.sheets:
        lines.append(t("data.sheets_skipped", n=len(notes.sheets), which=some([*notes.sheets])))
    if notes.unseen:
        lines.append(t("data.other_pages", n=notes.unseen))
    return lines


def accented(texts: Iterable[str]) -> str:
    words = dict.fromkeys(word[:40] for text in texts for word in text.split() if not word.isascii())
    return some([*words]) or "—"


def some(items: list[str], separator: str = ", ") -> str:
    shown = separator.join(items[:LISTED])
    return t("data.and_more", items=shown, n=len(items) - LISTED) if len(items) > LISTED else shown
