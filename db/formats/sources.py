"""The plays in a file of any kind that Velada reads."""

import hashlib
import re

from db.formats import bgg, bgstats, plays_sheet
from db.formats.answers import Answers
from db.formats.files import check_size, decode
from db.formats.reported import Reading
from engine.errors import VeladaError

MAX_BYTES = bgstats.MAX_BYTES  # the largest of the readers' limits


def read(data: bytes, answers: Answers | None = None) -> Reading:
    """The kind is told by the content: names and extensions get changed."""
    check_size(len(data), MAX_BYTES)
    if data.startswith(b"SQLite format 3\0"):
        raise VeladaError("import_is_a_backup")
    answers = answers or Answers()
    answers.file = hashlib.sha256(data).hexdigest()
    # Without byte order marks and the zeros of UTF-16.
    start = data[:4000].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    if b"<plays" not in start and re.search(rb"(?i)(\A|>)\s*(401\W*)?unauthorized", start):
        raise VeladaError("bgg_unauthorized")
    if opening := re.match(rb'\s*(?:(<[?!a-zA-Z])|\{|\[\s*[\[{\]"]|.*\s*\{\s*"\w+"\s*:)', start):
        return (bgg.read if opening[1] else bgstats.read)(decode(data, answers), answers)
    return plays_sheet.read(data, answers)
