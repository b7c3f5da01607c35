"""An ended game as one picture to send: an SVG template, drawn by Typst."""

import re
import unicodedata
from functools import cache, lru_cache
from math import cos, sin, tau

from dashboard.shell.i18n import listed, t
from dashboard.stories import deeds, ended, outcome, spirit, titles
from dashboard.stories.faces import face
from dashboard.stories.html import STATIC, TEMPLATES
from dashboard.typesetting.compiler import whole_page
from db.archive import history
from db.decks.spirit import picture as vision
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas.ending import PER_SCENE
from engine.espinas.notes import place_of
from engine.text import printable

SMALLEST = 0.62  # of its size, to which a text shrinks before it is cut short

_OURS = re.compile(r"[\s -ÿŒœ–—‘’“”…]*")
_WIDTHS = {
    " iljtfr.,:;!'’()I·": 0.32,
    "mw…<>&=+#": 0.77,
    "MW@%—": 1.0,
}  # in ems, a little over those of the font


def png(store: Store, game_id: str) -> bytes:
    return _drawn(svg(store, game_id))


def svg(store: Store, game_id: str) -> str:
    entry = history.entry(store, game_id)
    if entry.origin == "imported":
        raise VeladaError("no_picture")
    helpers = {
        "t": t,
        "listed": listed,
        "fitted": fitted,
        "family": _family,
        "art": _art,
        "round_the": _round_the,
        "place_of": place_of,
    }
    stories = {"outcome": outcome, "fates": deeds.fates, "face": face, "vision": vision, "spirit": spirit}
    return TEMPLATES.get_template(f"pictures/{entry.kind}.svg").render(
        game=ended.state(store, entry),
        entry=entry,
        kicker=titles.kicker(entry),
        title=titles.title(entry),
        PER_SCENE=PER_SCENE,
        **helpers,
        **stories,
    )


def fitted(text: str, width: float, size: float, most: int) -> tuple[float, list[str]]:
    """The size at which a text fits in that many lines, and those lines. SVG wraps nothing by itself."""
    # French keeps its punctuation on the line with a space that does not break.
    text = re.sub(r"[^\S\xa0]+", " ", printable(text.replace("\u202f", "\xa0"))).strip()
    width /= 1 if _OURS.fullmatch(text) else 1.15  # the system's fonts are wider
    for scale in (1, 0.9, 0.8, 0.7, SMALLEST):
        lines = _wrapped(text, width / (size * scale))
        if len(lines) <= most and (" ".join(lines) == text or scale == SMALLEST):
            # As narrow as that many lines allow, so that the last is not one lone word.
            narrower = (_wrapped(text, width / (size * scale) * part / 10) for part in range(5, 10))
            return size * scale, next(
                (n for n in narrower if len(n) == len(lines) and " ".join(n) == text), lines
            )
    return size * SMALLEST, [*lines[: most - 1], f"{lines[most - 1][:-1].rstrip()}…"]


def _wrapped(text: str, ems: float) -> list[str]:
    lines = []
    while _width(text) > ems:
        end = next(at for at in range(1, len(text) + 1) if _width(text[:at]) > ems)
        space = text.rfind(" ", 0, end)
        end = space if space > 0 else max(end - 1, 1)
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text] if text else lines


def _width(text: str) -> float:
    return sum(map(_advance, text))


@cache
def _advance(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if not _OURS.fullmatch(letter):  # from whichever font of the system has it
        return 1.15 if unicodedata.east_asian_width(letter) == "W" else 0.95 if letter.isupper() else 0.75
    usual = 0.78 if letter.isupper() else 0.52
    return next((width for letters, width in _WIDTHS.items() if letter in letters), usual)


def _family(text: str) -> str:
    """Ours is Fell with plain digits, and has Western letters only. Typst brings the other."""
    return "Velada" if _OURS.fullmatch(text) else "Libertinus Serif"


def _round_the(count: int, place: float) -> tuple[float, float]:
    """The way from the centre of a ring to one of its places, clockwise from the top."""
    return sin(tau * place / count), -cos(tau * place / count)


def _art(name: str) -> bytes:
    return (STATIC / f"{name}.svg").read_bytes()


@lru_cache(maxsize=4)  # a screen that shows it is drawn again at each write-up
def _drawn(markup: str) -> bytes:
    return whole_page(markup, "png")
