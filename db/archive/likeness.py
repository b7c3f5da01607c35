"""Two accounts of what may be one play: where they differ, and what they make together."""

from contextlib import suppress
from dataclasses import fields, replace

from db.formats.record import COUNTS, Play
from db.formats.reported import checked
from engine.errors import VeladaError
from engine.text import name_key

DETAILS = tuple(field.name for field in fields(Play) if field.name not in ("id", "players"))

_OUTCOME = (*COUNTS, "right_card", "fate")
_ASPECTS = {name: name for name in ("date", "game", "result", "mode")} | dict.fromkeys(_OUTCOME, "counts")


def said(play: Play) -> dict[str, object]:
    """What a record states. An empty cell contradicts nothing."""
    values = {name: value for name in DETAILS if (value := getattr(play, name)) not in (None, "")}
    return values if play.starter else {name: values[name] for name in values if name != "starter"}


def conflicts(one: Play, other: Play) -> set[str]:
    """Apart from the players. Two people's remarks on one evening differ, so those are none."""
    ours, theirs = said(one), said(other)
    found = {_ASPECTS[name] for name in ours.keys() & theirs & {*_ASPECTS} if ours[name] != theirs[name]}
    if one.journey and other.journey and name_key(one.journey) != name_key(other.journey):
        found.add("journey")
    return found - {"counts"} if "result" in found else found


def merged(game: Play, record: Play) -> Play:
    """The game with all that the record states. It keeps what else it knows, as far as that still fits."""
    same_table = set(map(name_key, game.players)) == set(map(name_key, record.players))
    news = said(record) | ({} if same_table else {"players": record.players})
    if name_key(record.journey) == name_key(game.journey):
        news.pop("journey", None)
    together = replace(game, **news)  # type: ignore[arg-type]
    if together == game:
        return game
    for stale in ((), ("fate",), ("fate", "score", "listening"), _OUTCOME):
        with suppress(VeladaError):
            return checked(replace(together, **{name: getattr(record, name) for name in stale}))
    return checked(replace(record, id=game.id, notes=together.notes))
