"""The bytes and the text of the files that people hand to Velada."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from engine.errors import VeladaError

MB = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS). The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(
    r"[áéíóúñüàâçèêëîïôùûœãõäöß]"
    r"|(?<![a-z])[ÁÉÍÓÚÑÀÂÇÈÊÎÔŒ](?![a-z]*\s?[ÁÉÍÓÚÑÀÂÇÈÊÎÔŒ])"
    r"|(?<=\w)’(?!\w)|(?<=\w)’(?:s|t|d|m|ll|re|ve)\b|(?i:\b[cdjlmnost]|qu)’|(?<!\w)[¿¡«“‘–—]|[»”…€°ºª\xa0](?![a-z])"
)
# What the wrong encoding makes of quotes and accents, though no word is spelt like that.
_UNLIKELY = re.compile(r"\b[ëîïñç]\b|[a-z][îûôâêç]\b|\b[ëïñ]|[^aeiou\W]ñ|[áíóú]{2}|ç[^aouâôû]|œ[^iu]")


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file. Reads no further than the limit, so a huge one is refused at once."""
    with reading(path) as file:
        data = file.read(limit + 1)
    check_size(len(data), limit)
    return data


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise VeladaError("file_missing", path=str(path)) from None
    except OSError as error:
        raise VeladaError("file_unreadable", path=str(path), cause=error.strerror) from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise VeladaError("file_too_big", limit=limit // MB)
    if size == 0:
        raise VeladaError("file_empty")


def decode(data: bytes) -> str:
    """The text, whichever way Windows, a Mac or a spreadsheet encoded it."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise VeladaError("file_encoding", line=data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise VeladaError("file_not_text")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start.count(0) > len(start) // 3:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    if 0 in start:
        raise VeladaError("file_not_text")
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    # Mostly sound UTF-8 is a damaged file, to be refused: read any other way, every accent is wrong.
    if broken <= len(text) - len(text.encode("ascii", "ignore")) - broken:
        return "utf-8"
    words = b" ".join([word for word in data.split() if not word.isascii()][:2000])
    return max(_LEGACY, key=lambda encoding: _likelihood(words.decode(encoding, "replace")))


def _likelihood(text: str) -> int:
    """How much this looks like English, Spanish or French."""
    text = unicodedata.normalize("NFC", text)
    return len(_LIKELY.findall(text)) - len(_UNLIKELY.findall(text)) - 5 * text.count("\ufffd")
