"""BoardGameGeek's list of plays, as its XML API gives it."""

from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from db.formats import logged
from db.formats.answers import Answers
from db.formats.files import MB, check_size
from db.formats.logged import Logged
from db.formats.reported import Reading
from db.formats.sheets import Notes
from engine.errors import VeladaError

MAX_BYTES = 10 * MB  # it serves a hundred plays a page, in about 50 kB
MOST_PARTS = 300_000  # tags and attributes; a tree can take a hundred times the memory of its text
MOST_REPEATS = 20
PREFIX = "bgg-"  # begins the id of a play that came from there


def read(text: str, answers: Answers) -> Reading:
    check_size(len(text), MAX_BYTES)
    if text.count("<") + text.count("=") > MOST_PARTS:
        raise VeladaError("bgg_sprawls")
    try:
        root = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except (ParseError, ValueError) as error:
        if isinstance(error, ParseError) and "<plays" in text:
            raise VeladaError("bgg_damaged", line=error.position[0]) from None
        root = None
    if root is None or root.tag != "plays":
        raise VeladaError("bgg_foreign")
    records = root.findall("play")
    reading = logged.read("bgg", records, _understand, answers)
    # It lists the newest first, and knows no time of day.
    reading.found.sort(key=lambda found: (found.play.date, -int(found.place)))
    return replace(reading, notes=Notes(unseen=max(0, _number(root, "total") - len(records))))


def _understand(record: Element) -> list[Logged] | str:
    if (item := record.find("item")) is None:
        raise VeladaError("export_field", field="item")
    if not (game := logged.game_of(item.get("objectid"), item.get("name", ""))):
        return item.get("name", "")
    if (repeats := _number(record, "quantity") or 1) > MOST_REPEATS:
        raise VeladaError("export_field", field="quantity")
    players = sorted(record.iterfind("players/player"), key=lambda player: _number(player, "startposition"))
    number = _number(record, "id")
    play = Logged(
        id=f"{PREFIX}{number}" if number else "",
        game=game,
        when=record.get("date", ""),
        seats=[(each.get("name") or each.get("username", ""), each.get("score", "")) for each in players],
        won=any(_number(each, "win") for each in players),
        notes=record.findtext("comments", ""),
        ignored=bool(_number(record, "nowinstats")),
        unfinished=bool(_number(record, "incomplete")),
    )
    return [play, *(replace(play, id=play.id and f"{play.id}-{n}") for n in range(2, repeats + 1))]


def _number(element: Element, name: str) -> int:
    """0 if it is empty, or free text as `startposition` may be."""
    value = element.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 15 else int(value.lower() == "true")
