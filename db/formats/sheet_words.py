"""The headers and values of a sheet of plays, in all the languages."""

from typing import Literal

from db.formats.languages import spellings, words

Result = Literal["won", "lost", "abandoned"]

COLUMNS: dict[str, tuple[str, ...]] = spellings("plays.columns")
# Some people give each seat a column. More than a table holds, so that too many is noticed.
SEATS = {f"player {n}": tuple(header.format(n=n) for header in words("seat")) for n in range(1, 11)}
HEADERS = {**COLUMNS, **SEATS}
LOOSELY: dict[str, tuple[str, ...]] = spellings("plays.loose_columns")

FOOTERS = set(words("footers"))
YES, NO, AND = words("yes"), words("no"), words("and")
MODES: dict[str, tuple[str, ...]] = spellings("plays.mode")
FATES: dict[str, tuple[str, ...]] = spellings("plays.fate")
RESULTS: dict[Result, tuple[str, ...]] = spellings("plays.result")
RESULTS["won"] += YES  # under a header such as "Won?"
RESULTS["lost"] += NO
