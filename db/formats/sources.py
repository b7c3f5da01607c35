"""The plays in a file of any kind that Velada reads."""

import re
from dataclasses import replace
from typing import Literal

from db.formats import bgg, bgstats, plays_sheet
from db.formats.dates import Order
from db.formats.files import check_size, decode
from db.formats.reported import Reading
from engine.errors import VeladaError

MAX_BYTES = bgstats.MAX_BYTES  # the largest of the readers' limits

Question = Literal["order", "game"]

_QUESTIONS: dict[str, Question] = {
    "date_two_ways": "order",
    "dates_disagree": "order",
    "plays_which_game": "game",
}


def read(
    data: bytes,
    *,
    order: Order | None = None,
    game: str | None = None,
    encoding: str | None = None,
    keep_zeros: bool = False,
) -> Reading:
    """The kind is told by the content: names and extensions get changed."""
    check_size(len(data), MAX_BYTES)
    if data.startswith(b"SQLite format 3\0"):
        raise VeladaError("import_is_a_backup")
    # Without byte order marks and the zeros of UTF-16.
    start = data[:4000].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    opening = re.match(rb"\s*(?:(<[?!a-z])|\{|\[\s*[\[{\]])", start)
    if not opening:
        return plays_sheet.read(data, order=order, game=game, encoding=encoding)
    text, used = decode(data, encoding)
    reading = (bgg.read if opening[1] else bgstats.read)(text, keep_zeros=keep_zeros)
    return replace(reading, notes=replace(reading.notes, encoding=used))


def cause(error: VeladaError) -> VeladaError:
    """The refusal itself, without its row."""
    inner = error.values.get("cause")
    return inner if isinstance(inner, VeladaError) else error


def question(error: VeladaError) -> Question | None:
    """The option of `read` that would settle this refusal, if one would."""
    return _QUESTIONS.get(cause(error).key)
