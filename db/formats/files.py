"""The bytes and the text of the files that people hand to Velada."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from engine.errors import VeladaError

MB = 1_000_000

# What Excel calls CSV, CSV (MS-DOS) and CSV (Macintosh).
LEGACY = ("cp1252", "cp850", "mac_roman")
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")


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


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding if that is a guess which the reader should check."""
    if encoding:
        try:
            text, guess = data.decode(encoding), ""
        except LookupError:
            raise VeladaError("encoding_unknown", name=encoding[:40]) from None
        except ValueError:
            raise VeladaError("encoding_wrong", name=encoding[:40]) from None
    else:
        readings = from_bytes(
            data, cp_isolation=[*_UNICODE, *LEGACY], threshold=100, preemptive_behaviour=False
        )
        # Its own order takes a few emoji in UTF-8 for Windows text, and gives Windows' ties to the Mac.
        best = min(
            readings,
            key=lambda each: (
                "\0" in str(each),
                each.encoding != "utf_8",
                each.chaos,
                each.encoding != "cp1252",
            ),
            default=None,
        )
        if best is None:
            raise VeladaError("file_not_text")
        text, guess = str(best), best.encoding if best.encoding in LEGACY else ""
    if "\0" in text:
        raise VeladaError("file_not_text")
    return text.lstrip("\ufeff").removesuffix("\x1a"), guess
