"""Two accounts of what may be one play: where they differ, and what they make together."""

from contextlib import suppress
from dataclasses import fields, replace

from db.formats.record import COUNTS, Play
from db.formats.reported import checked
from engine.errors import VeladaError
from engine.text import fold, name_key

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
    found = {
        aspect
        for name, aspect in _ASPECTS.items()
        if ours.get(name) != theirs.get(name) and name in ours and name in theirs
    }
    if one.journey and other.journey and name_key(one.journey) != name_key(other.journey):
        found.add("journey")
    return found - {"counts"} if "result" in found else found


def distance(one: Play, other: Play) -> int:
    return len(said(one).items() ^ said(other).items())


def one_player_apart(one: frozenset[str], other: frozenset[str]) -> bool:
    """A nickname, a guest left out, or accents that only one of them typed."""
    ours, theirs = set(map(fold, one)), set(map(fold, other))
    return len(ours - theirs) <= 1 and len(theirs - ours) <= 1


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
