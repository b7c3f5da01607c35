"""BoardGameGeek's list of plays, as its XML API gives it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException, ElementTree

from db.formats import logged
from db.formats.files import MB, check_size
from db.formats.logged import Logged, Seat
from db.formats.reported import Reading
from engine.errors import VeladaError

MAX_BYTES = 10 * MB  # it serves a hundred plays a page, in about 50 kB
# A real file is five elements deep, uses about 30 names, and has an element for every 60 bytes or more.
MAX_DEPTH, MOST_ELEMENTS, MOST_ATTRIBUTES, MOST_NAMES = 20, 200_000, 800_000, 1000
MOST_REPEATS = 20
PREFIX = "bgg-"  # begins the id of a play that came from there

_PIECE = 65_536
_LONG_TAG = re.compile("<[^<]{100000}")


def read(text: str, *, keep_zeros: bool = False) -> Reading:
    check_size(len(text), MAX_BYTES)
    try:
        root = _parse(text.lstrip())
    except ParseError as error:
        raise VeladaError("export_damaged", line=error.position[0], app="BoardGameGeek") from None
    except (DefusedXmlException, ValueError):
        raise VeladaError("bgg_foreign") from None
    if root.tag != "plays":
        raise VeladaError("bgg_foreign")
    records = root.findall("play")
    reading = logged.read("bgg", records, _understand, keep_zeros)
    # It lists the newest first, and knows no time of day.
    reading.found.sort(key=lambda found: (found.play.date, -int(found.place)))
    return replace(
        reading, notes=replace(reading.notes, unseen=max(0, _number(root, "total") - len(records)))
    )


def _parse(text: str) -> Element:
    # The parser reads all of a tag's attributes before the builder hears of any.
    if _LONG_TAG.search(text):
        raise VeladaError("bgg_sprawls")
    parser = ElementTree.XMLParser(target=_LimitedBuilder(), forbid_dtd=True)
    for start in range(0, len(text), _PIECE):  # A refusal stops the parser only at the end of a piece.
        parser.feed(text[start : start + _PIECE])
    root: Element = parser.close()
    return root


class _LimitedBuilder(TreeBuilder):
    """Refuses while it reads, since a tree can take a hundred times the memory of its text."""

    def __init__(self) -> None:
        super().__init__()
        self.depth = self.elements = self.attributes = self.plays = 0
        self.names: set[str] = set()

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        self.elements += 1
        self.attributes += len(attrs)
        self.plays += tag == "play"
        logged.check_count(self.plays)
        self.names.update((tag, *attrs))
        too_many = self.elements > MOST_ELEMENTS or self.attributes > MOST_ATTRIBUTES
        if too_many or self.depth > MAX_DEPTH or len(self.names) > MOST_NAMES:
            raise VeladaError("bgg_sprawls")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _understand(record: Element) -> Iterator[Logged] | str:
    if (item := record.find("item")) is None:
        raise VeladaError("export_field", field="item")
    if not (game := logged.game_of(item.get("objectid"), item.get("name", ""))):
        return item.get("name", "")
    if (repeats := _number(record, "quantity") or 1) > MOST_REPEATS:
        raise VeladaError("export_field", field="quantity")
    players = sorted(record.iterfind("players/player"), key=lambda player: _number(player, "startposition"))
    seats = [
        Seat(each.get("name") or each.get("username", ""), each.get("score", ""), bool(_number(each, "win")))
        for each in players
    ]
    number = _number(record, "id")
    return (
        Logged(
            id=f"{PREFIX}{number}{f'-{repeat}' * (repeat > 1)}" if number else "",
            game=game,
            when=record.get("date", ""),
            seats=seats,
            notes=record.findtext("comments", ""),
            ignored=bool(_number(record, "nowinstats")),
            unfinished=bool(_number(record, "incomplete")),
        )
        for repeat in range(1, repeats + 1)
    )


def _number(element: Element, name: str) -> int:
    """0 if it is empty, or free text as `startposition` may be."""
    value = element.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 15 else int(value.lower() == "true")
