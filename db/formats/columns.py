"""Which row of a sheet is its header, and which field each column holds."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from db.formats.answers import Answers
from db.formats.workbooks import Line
from engine.errors import VeladaError
from engine.text import fold, name_key, printable

HEADER_WITHIN = 50  # rows from the top
SAMPLED = 200  # rows that show what a column holds
IGNORE, SEAT = "ignore", "one_player"  # the two fields that several columns may hold

_GIVEN, _REMEMBERED, _LOOSE = -2, -1, 2  # ranks, around those of a field's own name and its other names
_FIGURES = re.compile(r"\d{4}|\d[/.-]\d|^\s*-?\d+\s*$")


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Only the letters and digits, so that `Key terms:` is `key_terms`."""
    return re.sub(r"[\W_]+", "", fold(text[:100]))


def among(choices: Mapping[Any, Iterable[str]]) -> Callable[[str], bool]:
    """A test of whether a cell spells one of the choices."""
    known = {key(spelling) for spellings in choices.values() for spelling in spellings}
    return lambda cell: key(cell) in known


@dataclass(frozen=True)
class Layout:
    """What one kind of sheet holds."""

    fields: Mapping[str, Iterable[str]]  # with their other names
    required: Sequence[tuple[str, ...]]  # one field of each
    loosely: Mapping[str, Iterable[str]] = field(default_factory=dict)  # names that may mean something else
    fits: Mapping[str, Callable[[str], object]] = field(default_factory=dict)  # whether a cell could be one
    unwanted: Callable[[set[str]], Collection[str]] = lambda cells: ()  # not worth a question in this sheet

    @cached_property
    def _names(self) -> dict[str, tuple[int, str]]:
        tiers = {_LOOSE: self.loosely, 1: self.fields, 0: {name: [name] for name in self.fields}}
        return {key(name): (rank, f) for rank, tier in tiers.items() for f in tier for name in tier[f]}

    def named(self, title: str) -> tuple[int, str] | None:
        """How well a title names a field, and which. It may end in a remark in brackets."""
        short = self._names.get(key(re.split(r"[(\[]", title, maxsplit=1)[0]))
        return self._names.get(key(title)) or (short and (max(short[0], 1), short[1]))

    def as_header(self, line: Line) -> int:
        """How much a row looks like the header: it is full, names fields, and holds no dates or numbers."""
        cells = [cell[:100] for cell in line[1][:100] if cell.strip()]
        known = len({named[1] for cell in cells if (named := self.named(cell))})
        weight = 100 if known > 1 else 2  # One known word may be only a title, or a total.
        return 0 if known < 3 and any(map(_FIGURES.search, cells)) else weight * known + len(cells)


class Sheet:
    """A sheet's columns, chosen by their titles and their contents. What neither settles is a question."""

    def __init__(self, lines: list[Line], layout: Layout, answers: Answers) -> None:
        self.layout, self.answers = layout, answers
        header = max(lines[:HEADER_WITHIN], key=layout.as_header, default=(0, []))
        self.top, self.header = header if layout.as_header(header) else (0, [])
        self.body = [line for line in lines if line[0] > self.top and line[1] != self.header]
        rows = [self.header, *(cells for _, cells in self.body[:SAMPLED])]
        self.positions: dict[str, int] = {}  # by title, or by letter for want of one
        self.cells: dict[str, list[str]] = {}
        for at in range(max(map(len, rows))):
            title, *cells = ("".join(row[at : at + 1]).strip()[:300] for row in rows)
            title = " ".join(printable(title[:40]).split())
            letter = chr(64 + at // 26) * (at > 25) + chr(65 + at % 26)
            if title or any(cells):
                title = f"{title} ({letter})" if title in self.cells else title or f"({letter})"
                self.positions[title], self.cells[title] = at, cells
        self.scope = hashlib.sha256(repr(sorted(filter(None, map(key, self.header)))).encode()).hexdigest()
        self.claims = {title: claim for title in self.cells if (claim := self._claim(title))}
        self.chosen = {title: name for title, (_, name) in self.claims.items() if title in self._best(name)}
        self.lacking = [need for need in layout.required if not set(need) & {*self.chosen.values()}]

    def promise(self) -> tuple[bool, int]:
        """Which of a workbook's sheets to ask about: one that has dates, or kinds of card, and most rows."""
        return any(self._share(title, self.layout.required[0][0]) for title in self.cells), len(self.body)

    def settle(self) -> None:
        """Asks about the columns in doubt, and refuses the sheet until they are clear."""
        answers, counts = self.answers, Counter(self.chosen.values())
        counts[IGNORE] = counts[SEAT] = 1
        doubts = {title: [name] for title, name in self.chosen.items() if counts[name] > 1} | self._unknown()
        for title, cells in self.cells.items():
            name = self.chosen.get(title, IGNORE)
            answers.columns.setdefault(title, ("" if title in doubts else name, cells[:3]))
            if self.claims.get(title, (0,))[0] < 0:
                answers.learnt[self.scope, "column", name_key(title)] = name
        for title, options in doubts.items() if self.layout.fits else ():
            example = next(filter(None, self.cells[title]), "")[:40]
            answers.ask("column", title, [*options, IGNORE], example=example)
        if self.lacking:
            raise VeladaError("sheet_columns", columns=", ".join(need[0] for need in self.lacking))
        if doubts:
            raise VeladaError("sheet_unclear", columns=", ".join(doubts))

    def _claim(self, title: str) -> tuple[int, str] | None:
        if not (answer := self.answers.get("column", title, self.scope)):
            return self.layout.named(title)
        if answer not in (options := [*self.layout.fields, IGNORE]):
            raise VeladaError("not_one_of", value=answer[:40], options=", ".join(options))
        return _GIVEN if ("column", name_key(title)) in self.answers.given else _REMEMBERED, answer

    def _best(self, name: str) -> list[str]:
        """Of the columns that claim a field: an answered one, else one that holds it, else the best named."""
        merits = {
            title: (min(rank, 0), not self._share(title, name), not any(self.cells[title]), rank)
            for title, (rank, claimed) in self.claims.items()
            if claimed == name
        }
        best = [title for title in merits if merits[title] == min(merits.values())]
        return list(merits) if name in (IGNORE, SEAT) else best if any(self.cells[best[0]]) else best[:1]

    def _share(self, title: str, name: str) -> float:
        """How many of a column's filled cells could hold that field, from 0 to 1."""
        cells = list(filter(None, self.cells[title]))
        return sum(map(bool, map(self.layout.fits.get(name, bool), cells))) / max(len(cells), 1)

    def _unknown(self) -> dict[str, list[str]]:
        """The columns that may hold a field which no other is known to hold, each with those fields."""
        sure = {t: name for t, name in self.chosen.items() if self.claims[t][0] < 0 or self._share(t, name)}
        held = {"players" if name == SEAT else name for name in sure.values()}
        held.update(self.layout.unwanted(set().union(*self.cells.values())))
        missing = [name for name in self.layout.fits if name not in held and name != "notes"]
        free = [title for title, cells in self.cells.items() if title not in sure and any(cells)]
        found = {title: [name for name in missing if self._share(title, name) >= 0.5] for title in free}
        # Where the titles do not even name the required fields, every unknown column may be needed.
        named = {claim[1] for title in self.cells if (claim := self.layout.named(title))}
        needs = [name for need in self.layout.required if named.isdisjoint(need) for name in need]
        taken = {*sure.values(), *chain(*found.values())}
        taken = (taken | {SEAT} if "players" in taken else taken - {SEAT}) | held
        rest = [name for name in (*needs, "notes") if needs and name in self.layout.fields.keys() - taken]
        return {t: options for t in free if (options := found[t] or rest * (t not in self.chosen))}
