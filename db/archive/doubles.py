"""One game that is here twice, because a player had two names."""

from dataclasses import replace

from db.archive import ledger, likeness, matching
from db.archive.imports import Pair
from db.games import log
from db.sqlite.store import Store
from engine.text import STORY, name_key


def after_merging(store: Store, name: str, into: str) -> list[Pair]:
    """The games that would look the same. A pair's `game` would stay, and its `stated`, an import, go."""
    here, pairs = ledger.read(store), []
    ours, theirs = ([game for game in here.games if name_key(each) in game.table] for each in (into, name))
    records = []
    for game in theirs:
        table = tuple(into if name_key(each) == name_key(name) else each for each in game.play.players)
        records.append(matching.stored(replace(game.play, players=table), ()))
    for record, (play, _) in matching.match(records, ours).items():
        kept, gone = sorted((play, record.play), key=lambda each: here.origins[each.id] == "imported")
        if here.origins[gone.id] == "imported" and not likeness.conflicts(kept, gone):
            notes = "\n".join(dict.fromkeys(filter(None, (kept.notes, gone.notes))))[:STORY]
            whole = likeness.merged(kept, replace(gone, players=kept.players, notes=notes))
            pairs.append(Pair("", gone, kept, whole if here.origins[kept.id] == "imported" else None))
    return pairs


def merge(store: Store, pairs: list[Pair]) -> None:
    """After the players' merge, which made the backup. Files then know the one game by both records."""
    while True:
        here = ledger.read(store)
        sightings = {game.play.id: game.sightings for game in here.games}
        pairs = [pair for pair in pairs if {pair.game.id, pair.stated.id} <= sightings.keys()]
        seen = [(pair.game.id, each) for pair in pairs for each in sightings[pair.stated.id]]
        if ledger.write(store, here, [], [pair.updated for pair in pairs if pair.updated], seen):
            break
    for pair in pairs:
        log.erase(store, pair.stated.id)
