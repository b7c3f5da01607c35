"""BoardGameGeek's list of plays, as its XML API gives it."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from db.formats import logged
from db.formats.files import MB, check_size
from db.formats.logged import Logged, Seat
from db.formats.reported import Reading
from engine.errors import VeladaError

MAX_BYTES = 10 * MB  # it serves a hundred plays a page, in about 50 kB
MOST_REPEATS = 20
PREFIX = "bgg-"  # begins the id of a play that came from there


def read(text: str, *, keep_zeros: bool = False) -> Reading:
    check_size(len(text), MAX_BYTES)
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as error:
        raise VeladaError("export_damaged", line=error.position[0], app="BoardGameGeek") from None
    except (DefusedXmlException, ValueError):
        raise VeladaError("bgg_foreign") from None
    if root.tag != "plays":
        raise VeladaError("bgg_foreign")
    records = root.findall("play")
    logged.check_count(len(records))
    reading = logged.read("bgg", records, _understand, keep_zeros)
    # It lists the newest first, and knows no time of day.
    reading.found.sort(key=lambda found: (found.play.date, -int(found.place)))
    return replace(
        reading, notes=replace(reading.notes, unseen=max(0, _number(root, "total") - len(records)))
    )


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
