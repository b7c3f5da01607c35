"""BG Stats: reading its exports, and the link that sends it a play."""

import json
from typing import Any
from urllib.parse import quote

from db.formats import bgg, logged
from db.formats.answers import Answers
from db.formats.files import MB
from db.formats.games import PLAY_FORMATS, has
from db.formats.logged import Logged
from db.formats.record import Play
from db.formats.reported import Reading
from engine.errors import VeladaError
from engine.text import TITLE, clean, name_key

MAX_BYTES = 50 * MB
MAX_VALUES = 4_000_000  # more than an export of that size holds; each costs far more memory than its text
PREFIX = "bgstats-"  # begins the id of a play that came from there


def link(play: Play) -> str:
    """A link that opens BG Stats with this play filled in."""
    bgg_id, scored = PLAY_FORMATS[play.game].bgg_id, has(play.game, "score")
    game = {"name": play.game.title(), "sourceGameId": play.game, "highestWins": True, "noPoints": not scored}
    seat = {"startPlayer": False, "winner": play.result == "won"}
    score = {} if play.score is None else {"score": play.score}
    data = {
        "sourceName": "Velada",
        "sourcePlayId": play.id,
        "playDate": f"{play.date} 12:00:00",  # the same day, whether the app takes it for local time or UTC
        "comments": play.notes,
        "game": game | ({"bggId": bgg_id} if bgg_id else {}),
        "players": [{"name": n, "sourcePlayerId": name_key(n), **seat, **score} for n in play.players],
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(text, safe="")


def read(text: str, answers: Answers) -> Reading:
    """The plays of Espinas and Spirit in an export or a .bgsplay file."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise VeladaError("export_too_long", limit=logged.MAX_PLAYS)
    try:
        export = json.loads(text, strict=False)
        records, games = list(export["plays"] or ()), _by_id(export["games"])
        players = _by_id(export.get("players"))
    except json.JSONDecodeError as error:
        raise VeladaError("json_broken", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError, TypeError, KeyError):  # endless nesting or digits, or no such lists
        raise VeladaError("bgstats_foreign") from None
    return logged.read("bgstats", records, lambda record: _understand(record, games, players), answers)


def _understand(record: Any, games: dict[str, Any], players: dict[str, Any]) -> list[Logged] | str:
    listed = _referred(record, "gameRefId", games)
    if not (game := logged.game_of(listed.get("bggId"), _text(listed, "name"))):
        return _text(listed, "name")
    scores = _field(record, "playerScores", list) or []
    scores = sorted(scores, key=lambda each: _text(each, "seatOrder").zfill(9))
    names = [_text(_referred(each, "playerRefId", players), "name") for each in scores]
    uuid, posted = clean(_text(record, "uuid"), TITLE - len(PREFIX)).lower(), record.get("bggId")
    play = Logged(
        id=uuid and PREFIX + uuid,
        game=game,
        when=_text(record, "playDate"),
        seats=[(name, _text(each, "score")) for name, each in zip(names, scores, strict=True)],
        won=any(_flag(each, "winner") for each in scores),
        notes=_text(record, "comments"),
        variants=_text(record, "board"),
        ignored=_flag(record, "ignored"),
        other_id=f"{bgg.PREFIX}{posted}" if isinstance(posted, int) and posted > 0 else "",
    )
    return [play]


def _field(record: Any, name: str, *types: type) -> Any:
    """Null is normal for anything."""
    if not isinstance(record, dict) or not isinstance(record.get(name), (*types, type(None))):
        raise VeladaError("export_field", field=name)
    return record.get(name)


def _text(record: Any, name: str) -> str:
    return "" if (value := _field(record, name, str, int, float)) is None else str(value)


def _flag(record: Any, name: str) -> bool:
    if (text := _text(record, name).lower()) not in ("true", "1", "false", "0", ""):
        raise VeladaError("export_field", field=name)
    return text in ("true", "1")


def _by_id(listed: Any) -> dict[str, Any]:
    return {str(each.get("id")): each for each in listed or () if isinstance(each, dict)}


def _referred(record: Any, name: str, listed: dict[str, Any]) -> Any:
    if _text(record, name) not in listed:
        raise VeladaError("export_field", field=name)
    return listed[_text(record, name)]
