"""What a game is called when nobody has named it: something from its own cards, or from what befell it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from dashboard.shell.i18n import t
from dashboard.stories.wording import capital, say, variants
from db.archive.history import Entry

T = TypeVar("T")
SUGGESTED = 3


def of_espinas(entry: Entry) -> list[str]:
    return [*_from_cards(entry), *_turned(_from_fates(entry), entry.number)]


def name_of(entry: Entry, seat: int) -> str:
    return entry.cast[seat].name or entry.players[seat]


def _from_cards(entry: Entry) -> Iterator[str]:
    """The night ends on its strongest cards."""
    known = [scene for scene in entry.scenes if scene.location or scene.key_terms][-SUGGESTED:]
    ways = _turned(("place", "term", "later"), entry.number)
    for scene, way in zip(_turned(known, entry.number // len(ways)) * len(ways), ways, strict=False):
        term = scene.key_terms.partition(";")[0]
        if way == "later":
            yield t("tale.title.later", words=capital(term or scene.location))
        elif term and (way == "term" or not scene.location):
            yield say("tale.title.term", words=capital(term), time=scene.time)
        else:
            yield t("tale.title.place", words=capital(scene.location), time=scene.time)


def _from_fates(entry: Entry) -> list[str]:
    """One from the ending, one from what was forgotten, and one from the last Scene."""
    if not entry.scenes:
        return []
    last, turn = entry.scenes[-1], entry.number // SUGGESTED
    saw, where, *_ = (
        say(key, name=name_of(entry, last.narrator), time=last.time)
        for key in _turned(variants("tale.title.saw"), turn)
    )
    forgotten = [
        (
            say("tale.title.forgot", name=name_of(entry, scene.recaller)),
            say("tale.title.thorn", time=scene.time),
        )
        for scene in entry.scenes
        if scene.resolved is False and scene.recaller is not None
    ]
    return [_from_the_ending(entry, turn), forgotten[-1][turn % 2] if forgotten else where, saw]


def _from_the_ending(entry: Entry, turn: int) -> str:
    dead = [name_of(entry, each.seat) for each in entry.cast if each.died]
    living = [name_of(entry, each.seat) for each in entry.cast if not (each.died or each.went_home)]
    if entry.outcome.result != "won":
        return t(_turned(variants(f"tale.title.{entry.outcome.result}"), turn)[0])
    if dead:
        return (
            say("tale.title.alone", name=living[0])
            if len(living) == 1
            else say("tale.title.dead", name=dead[0])
        )
    return t("tale.title.flawless" if all(scene.resolved for scene in entry.scenes) else "tale.title.whole")


def of_spirit(entry: Entry) -> Iterator[str]:
    row = entry.outcome
    if answers := [exchange.answer for exchange in entry.exchanges if exchange.answer]:
        yield capital(", ".join(answers))
    if row.spirit is not None and row.result != "abandoned":
        for key in _turned(variants(f"tale.title.seance_{row.result}"), entry.number):
            yield say(key, name=entry.players[row.spirit])


def _turned(items: Sequence[T], by: int) -> list[T]:
    return [items[(at + by) % len(items)] for at in range(len(items))]
