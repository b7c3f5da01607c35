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
# Characters that draw nothing: Unicode's default ignorable code points, C1 controls and the Braille blank.
_INVISIBLE = re.compile(
    "[\x80-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]+"
)
# Among them, the joiners, variation selectors and tags that shape emoji and scripts such as Persian.
_SHAPING = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]+")
# Letters that Unicode does not decompose.
_WHOLE_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "’": "'"})


def clean(text: str, limit: int) -> str:
    """The text without outer spaces or control characters. Refuses one past its limit.

    A text in which nothing can be seen is empty.
    """
    text = text.strip()
    if len(text) > limit:
        raise VeladaError("too_long", start=_UNPRINTABLE.sub("", text[:20]), limit=limit)
    text = _UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    return text if visible(text).strip() else ""


def clean_name(name: str, limit: int) -> str:
    """As `clean`, on one line, and without the invisible characters that could make two names look alike."""

    def kept(found: re.Match[str]) -> str:
        before = found.string[: found.start()][-1:]
        shapes = before > "\u052f" and not before.isspace()  # Latin, Greek and Cyrillic come before it.
        return found[0] if shapes and _SHAPING.fullmatch(found[0]) else ""

    return " ".join(_INVISIBLE.sub(kept, clean(name, limit)).split())


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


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
