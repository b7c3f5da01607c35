"""The engine's actions as a notebook sees them: every choice settled, and players by name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.actions import Action
from engine.errors import VeladaError
from engine.text import name_key

_SEATS = ("narrator", "protagonist", "victim", "payer", "giver", "receiver", "seat", "other", "to", "medium")


@dataclass(frozen=True)
class Option:
    name: str
    details: dict[str, Any]
    _key: str = field(repr=False)
    _answers: dict[str, Any] = field(repr=False)


def options(actions: Iterable[Action], players: Sequence[str]) -> list[Option]:
    return [
        Option(action.name, _by_name({**action.given, **answers}, players), action.key, answers)
        for action in actions
        for answers in action.answers()
    ]


def _by_name(details: dict[str, Any], players: Sequence[str]) -> dict[str, Any]:
    named = {name: players[seat] for name, seat in details.items() if name in _SEATS}
    if "victims" in details:
        named["victims"] = ", ".join(players[seat] for seat in details["victims"])
    return details | named


def matching(listed: Sequence[Option], fields: dict[str, Any]) -> Option:
    """The one option whose details these fields name. Those fields are taken out."""
    if not listed:
        raise VeladaError("not_now")
    for name in [name for name in fields if any(name in option.details for option in listed)]:
        wanted = fields.pop(name)
        values = dict.fromkeys(str(option.details.get(name)) for option in listed)
        listed = [
            option for option in listed if name_key(str(option.details.get(name))) == name_key(str(wanted))
        ]
        if not listed:
            raise VeladaError("not_one_of", value=wanted, options=", ".join(values))
    first, *others = listed
    if unsaid := [
        name for name, value in first.details.items() if any(o.details.get(name) != value for o in others)
    ]:
        raise VeladaError("which_action", action=first.name, names=", ".join(unsaid))
    return first
