"""BG Stats: reading its exports, and the link that sends it a play."""

import datetime
import json
import math
import re
from collections import Counter
from typing import Any, TypeVar
from urllib.parse import quote

from db.formats.dates import read_day
from db.formats.files import MB, check_size, decode
from db.formats.plays_sheet import game_named
from db.formats.record import Play
from db.formats.reported import Found, Reading, Skipped, checked
from db.formats.sheet_words import Game
from engine.errors import VeladaError
from engine.seats import seat_players
from engine.text import NAME, TITLE, clean, name_key

MAX_BYTES = 50 * MB
MAX_PLAYS = 100_000
ESPINAS_BGG_ID = 237415
PREFIX = "bgstats-"  # begins the id of a play that came from there

T = TypeVar("T")
Record = dict[str, Any]

_TERM = r"[+-]?[0-9]{1,6}(?:[.,]0+)?(?:[*x×][0-9]{1,6}){0,3}"


def link(play: Play) -> str:
    """A link that opens BG Stats with this play filled in."""
    game: Record = {
        "name": play.game.title(),
        "sourceGameId": play.game,
        "highestWins": True,
        "noPoints": play.game == "spirit",
    }
    if play.game == "espinas":
        game["bggId"] = ESPINAS_BGG_ID
    score = {} if play.score is None else {"score": play.score}
    # BG Stats is said to read UTC. Local noon is the hour least likely to slip into another day.
    noon = datetime.datetime.combine(play.date, datetime.time(12)).astimezone(datetime.UTC)
    data = {
        "sourceName": "Velada",
        "sourcePlayId": play.id,
        "playDate": f"{noon:%Y-%m-%d %H:%M:%S}",
        "comments": play.notes,
        "game": game,
        "players": [
            {
                "name": name,
                "sourcePlayerId": name_key(name),
                "startPlayer": False,
                "winner": play.result == "won",
            }
            | score
            for name in play.players
        ],
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return "https://app.bgstatsapp.com/createPlay.html?data=" + quote(text, safe="")


def read(data: bytes) -> Reading:
    """The plays of Espinas and Spirit in an export or a .bgsplay file, oldest first."""
    export = _parse(data)
    plays = _records(export, "plays")
    if len(plays) > MAX_PLAYS:
        raise VeladaError("bgstats_too_long", limit=MAX_PLAYS)
    games, players = _by_id(export, "games"), _by_id(export, "players")
    reading = Reading("bgstats")
    times = {}
    for number, record in enumerate(plays, 1):
        place = str(number)
        times[place] = when = _short(record.get("playDate") or "?")
        try:
            outcome = _play(place, record, games, players)
        except VeladaError as error:
            raise VeladaError("in_play", number=number, date=when, cause=error) from None
        if isinstance(outcome, Found):
            reading.found.append(outcome)
        else:
            reading.skipped.append(outcome)
    reading.found.sort(key=lambda found: (found.play.date, times[found.place]))
    return reading


def _parse(data: bytes) -> Record:
    check_size(len(data), MAX_BYTES)
    try:
        export = json.loads(decode(data), strict=False)
    except json.JSONDecodeError as error:
        raise VeladaError("bgstats_damaged", line=error.lineno) from None
    except (RecursionError, ValueError):  # endless nesting, or an endless number
        raise VeladaError("bgstats_foreign") from None
    if not isinstance(export, dict) or not {"games", "plays"} <= export.keys():
        raise VeladaError("bgstats_foreign")
    return export


def _field(record: Record, name: str, kind: type[T], default: T) -> T:
    value = record.get(name)
    if value is None:
        return default
    if not isinstance(value, kind):
        raise VeladaError("bgstats_field", field=name)
    return value


def _short(value: object) -> str:
    """Fit to be shown in a message."""
    return clean(str(value)[:TITLE], TITLE)


def _flag(record: Record, name: str) -> bool:
    """Some exports write 0 and 1."""
    if record.get(name) not in (None, 0, 1):
        raise VeladaError("bgstats_field", field=name)
    return bool(record.get(name))


def _records(record: Record, name: str) -> list[Record]:
    records = _field(record, name, list, [])
    if not all(isinstance(item, dict) for item in records):
        raise VeladaError("bgstats_field", field=name)
    return records


def _by_id(export: Record, name: str) -> dict[str, Record]:
    return {str(record["id"]): record for record in _records(export, name) if "id" in record}


def _follow(record: Record, name: str, targets: dict[str, Record]) -> Record:
    if (target := targets.get(str(record.get(name)))) is None:
        raise VeladaError("bgstats_field", field=name)
    return target


def _play(
    place: str, record: Record, games: dict[str, Record], players: dict[str, Record]
) -> Found | Skipped:
    listed = _follow(record, "gameRefId", games)
    title = _short(_field(listed, "name", str, ""))
    game: Game | None = "espinas" if str(listed.get("bggId")) == str(ESPINAS_BGG_ID) else game_named(title)
    if game is None:
        return Skipped(place, "other_game", title)
    day = read_day(_short(_field(record, "playDate", str, "")))
    what = f"{game.title()} {day}"
    if _flag(record, "ignored"):
        return Skipped(place, "ignored", what)
    seats = sorted(_records(record, "playerScores"), key=_seat_order)
    listed_players = [_follow(seat, "playerRefId", players) for seat in seats]
    try:
        names = seat_players(_names(listed_players))
    except VeladaError as error:
        if error.key != "player_count":
            raise
        # People often log only themselves, and that should not hold up the rest of an export.
        return Skipped(place, "players", what)
    if not (uuid := clean(_field(record, "uuid", str, ""), TITLE - len(PREFIX))):
        raise VeladaError("bgstats_field", field="uuid")
    play = Play(
        id=PREFIX + uuid.lower(),
        date=day,
        game=game,
        players=names,
        result="won" if any(_flag(seat, "winner") for seat in seats) else "lost",
        score=_shared_score(seats) if game == "espinas" else None,
        notes=_field(record, "comments", str, ""),
    )
    return Found(place, checked(play), mode_assumed=game == "espinas")


def _seat_order(seat: Record) -> float:
    try:
        return float(seat.get("seatOrder") or 0)
    except (TypeError, ValueError, OverflowError):
        raise VeladaError("bgstats_field", field="seatOrder") from None


def _names(players: list[Record]) -> list[str]:
    """BG Stats seats its one anonymous player many times, and lets two people share a name."""
    names = []
    seen: Counter[str] = Counter()
    for player in players:
        name = _field(player, "name", str, "").strip() or "?"
        seen[name_key(name)] += 1
        count = seen[name_key(name)]
        names.append(name if count == 1 else f"{name[: NAME - 2]} {count}")
    return names


def _shared_score(seats: list[Record]) -> int | None:
    scores = {_score(str(seat["score"])) for seat in seats if seat.get("score") is not None} - {None}
    if len(scores) > 1:
        raise VeladaError("bgstats_scores_differ")
    return scores.pop() if scores else None


def _score(text: str) -> int | None:
    """The score box is a calculator, and keeps what was typed: "70-15", "7*10-15"."""
    typed = re.sub(r"\s*([-+*x×])\s*", r"\1", text.strip()[:201].replace("−", "-"))
    if not typed:
        return None
    terms = re.split(r"(?<=[0-9])(?=[+-])", typed)
    if len(text) > 200 or not all(re.fullmatch(_TERM, term) for term in terms):
        raise VeladaError("bgstats_score", value=_short(text))
    return sum(math.prod(map(int, re.split("[*x×]", re.sub(r"[.,]0+", "", term)))) for term in terms)
