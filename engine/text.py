"""Limits on what people type, and when two spellings are the same name."""

import re
import unicodedata

from engine.errors import VeladaError

LANGUAGES = ("en", "es", "fr")  # docs/extending.md lists the files that each one needs

# Lengths, in characters.
NAME = 30
TITLE = 80
LINE = 300
NOTE = 500
STORY = 4000

# SQLite, XML and UTF-8 each choke on some of these, and none can be read.
# U+202A to U+202E and U+2066 to U+2069 would reverse whatever text follows.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Letters that Unicode does not decompose.
_WHOLE_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "’": "'"})


def clean(text: str, limit: int) -> str:
    """The text without outer spaces or control characters. Refuses one past its limit."""
    text = text.strip()
    if len(text) > limit:
        raise VeladaError("too_long", start=_UNPRINTABLE.sub("", text[:20]), limit=limit)
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def name_key(name: str) -> str:
    """Case and spacing do not make a name different. Accents do: Rene and René are two people."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def fold(text: str) -> str:
    """Lower case without accents, for searching and for recognising headers."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_WHOLE_LETTERS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())


def language(code: str) -> str:
    if code not in LANGUAGES:
        raise VeladaError("unknown_language", code=code[:20], known=", ".join(LANGUAGES))
    return code
