"""The bytes and the text of the files that people hand to Velada."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from db.formats.answers import Answers
from engine.errors import VeladaError

MB = 1_000_000

# What Excel calls CSV, CSV (MS-DOS) and CSV (Macintosh).
LEGACY = ("cp1252", "mac_roman", "cp850")
_KNOWN = (*LEGACY, "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A sheet is mostly figures and separators. They say nothing of its encoding, and mislead the detector.
_ONLY_WORDS = re.sub(rb"[^A-Za-z\x80-\xff\0\r\n]", b" ", bytes(range(256)))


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


def decode(data: bytes, answers: Answers) -> str:
    """Windows text is taken as it is guessed. A guess of Mac or DOS text is often wrong, so it is asked."""
    import chardet  # late: only a file needs it

    words = data.translate(_ONLY_WORDS)
    guess = chardet.detect(words, include_encodings=_KNOWN, compat_names=False, max_bytes=len(data))
    encoding, guessed = answers.get("encoding", "", answers.file), (guess["encoding"] or "").replace("-", "_")
    if guessed in LEGACY and encoding in (None, *LEGACY):
        usual = guessed * (guessed == "cp1252")
        accented = b", ".join([*dict.fromkeys(word[:40] for word in words.split() if not word.isascii())][:6])
        samples = {each: accented.decode(each, "replace") for each in LEGACY}
        if not (encoding := answers.ask("encoding", "", LEGACY, answers.file, usual, **samples)):
            raise VeladaError("encoding_unclear")
    encoding = encoding or guessed
    try:
        if not encoding or "\0" in (text := data.decode(encoding)):
            raise VeladaError("file_not_text")
    except (LookupError, ValueError) as error:
        key = "encoding_wrong" if isinstance(error, ValueError) else "encoding_unknown"
        raise VeladaError(key, name=encoding[:40]) from None
    return text.lstrip("\ufeff").removesuffix("\x1a")
