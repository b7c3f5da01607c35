"""BG Stats: reading its exports, and the link that sends it a play."""

import json
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from db.formats import bgg, logged
from db.formats.files import MB
from db.formats.games import PLAY_FORMATS, has
from db.formats.logged import Logged, Seat
from db.formats.record import Play
from db.formats.reported import Reading
from engine.errors import VeladaError
from engine.text import TITLE, clean, name_key

MAX_BYTES = 50 * MB
MAX_VALUES = 4_000_000  # more than an export of that size holds; each costs far more memory than its text
PREFIX = "bgstats-"  # begins the id of a play that came from there


class _Model(BaseModel):
    """Unknown keys are normal, and so is null for anything."""

    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


M = TypeVar("M", bound=_Model)
Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class _Export(_Model):
    games: list[Any] | None
    plays: list[Any] | None
    players: list[Any] | None = None


class _Named(_Model):
    name: Text = ""
    bgg_id: Any = None


class _Score(_Model):
    player_ref_id: str
    score: Any = None
    winner: bool | None = None
    seat_order: float | None = None


class _OfGame(_Model):
    game_ref_id: str


class _Play(_Model):
    uuid: Text = ""
    bgg_id: Any = None  # the play's own, on BoardGameGeek
    play_date: str
    ignored: bool | None = None
    board: Text = ""
    comments: Text = ""
    player_scores: list[_Score] | None = None


def link(play: Play) -> str:
    """A link that opens BG Stats with this play filled in."""
    game: dict[str, object] = {
        "name": play.game.title(),
        "sourceGameId": play.game,
        "highestWins": True,
        "noPoints": not has(play.game, "score"),
    }
    if bgg_id := PLAY_FORMATS[play.game].bgg_id:
        game["bggId"] = bgg_id
    score = {} if play.score is None else {"score": play.score}
    data = {
        "sourceName": "Velada",
        "sourcePlayId": play.id,
        "playDate": f"{play.date} 12:00:00",  # the same day, whether the app takes it for local time or UTC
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


def read(text: str, *, keep_zeros: bool = False) -> Reading:
    """The plays of Espinas and Spirit in an export or a .bgsplay file."""
    export = _parse(text)
    logged.check_count(len(export.plays or ()))
    games, players = (
        {str(each.get("id")): each for each in listed or () if isinstance(each, dict)}
        for listed in (export.games, export.players)
    )

    def understand(record: Any) -> list[Logged] | str:
        listed = _valid(_Named, games.get(_valid(_OfGame, record).game_ref_id), "gameRefId")
        if not (game := logged.game_of(listed.bgg_id, listed.name)):
            return listed.name
        play = _valid(_Play, record)
        seats = [
            Seat(
                _valid(_Named, players.get(each.player_ref_id), "playerRefId").name,
                "" if each.score is None else str(each.score),
                bool(each.winner),
            )
            for each in sorted(play.player_scores or (), key=lambda each: each.seat_order or 0)
        ]
        uuid = clean(play.uuid, TITLE - len(PREFIX)).lower()
        posted = f"{bgg.PREFIX}{play.bgg_id}" if isinstance(play.bgg_id, int) and play.bgg_id > 0 else ""
        details = (play.comments, play.board, bool(play.ignored))
        return [Logged(uuid and PREFIX + uuid, game, play.play_date, seats, *details, other_id=posted)]

    return logged.read("bgstats", export.plays or (), understand, keep_zeros)


def _parse(text: str) -> _Export:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise VeladaError("export_too_long", limit=logged.MAX_PLAYS)
    try:
        return _Export.model_validate(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        raise VeladaError("export_damaged", line=error.lineno, app="BG Stats") from None
    except (RecursionError, ValueError):  # endless nesting, an endless number, or not those lists
        raise VeladaError("bgstats_foreign") from None


def _valid(model: type[M], record: Any, name: str = "plays") -> M:
    try:
        return model.model_validate(record)
    except ValidationError as error:
        names = [part for part in error.errors()[0]["loc"] if isinstance(part, str)]
        raise VeladaError("export_field", field=names[-1] if names else name) from None
