"""The harder deal, in which the six Ghosts of the Revelation resemble each other."""

from collections import Counter
from collections.abc import Mapping

from engine.spirit.cards import Ghost
from engine.spirit.counting import DECOYS
from engine.spirit.state import Cards

SIX = DECOYS + 1


def groups(themes: Mapping[str, str]) -> tuple[tuple[str, ...], ...]:
    """Split the ids of a pile, each given with its theme, into groups of six or more.

    The split never depends on which Ghost is the Spirit's, so each of the six is as likely to be.
    Choosing the five that most resemble the Spirit's Ghost would point to it.
    """
    sizes = Counter(themes.values())
    ordered = sorted(themes, key=lambda ghost: (-sizes[themes[ghost]], themes[ghost], ghost))
    found: list[list[str]] = []
    for ghost in ordered:
        # A Journey wears its themes down. One that is too small is made up from the next.
        same_theme = found and themes[found[-1][0]] == themes[ghost]
        if found and (same_theme or len(found[-1]) < SIX):
            found[-1].append(ghost)
        else:
            found.append([ghost])
    if len(found) > 1 and len(found[-1]) < SIX:
        found[-2:] = [found[-2] + found[-1]]
    return tuple(map(tuple, found))


def decoys(cards: Cards) -> tuple[Ghost, ...]:
    """The five of the Spirit's group that the shuffle put nearest the top."""
    group = next(group for group in cards.lookalikes if cards.ghost.id in group)
    return tuple(ghost for ghost in cards.pile if ghost.id in group)[:DECOYS]
