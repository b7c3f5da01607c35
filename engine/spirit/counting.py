"""The arithmetic of Spirit: how many cards there are, and what they come to."""

from collections.abc import Iterable

from engine.errors import VeladaError
from engine.spirit.facts import Fate, Piles

EXCHANGES = 3
DECOYS = 5
QUESTIONS_NEEDED = EXCHANGES + 1  # The last Medium still has two to choose from.
MOST_CARDS = 99  # far beyond any box, so that only a slip of the finger is refused

# What the table counted: both piles, or just the cards left on Listening after the discard.
Count = Piles | int


def spirit_has_a_requirement(players: int) -> bool:
    return players == 3


def requirements_in_an_exchange(players: int) -> int:
    return players if spirit_has_a_requirement(players) else players - 1


def requirements_in_a_game(players: int) -> int:
    return EXCHANGES * requirements_in_an_exchange(players)


def ghosts_needed(players: int) -> int:
    return 1 + requirements_in_a_game(players) + DECOYS


def splits(requirements: int) -> list[Piles]:
    return [Piles(fulfilled, requirements - fulfilled) for fulfilled in range(requirements + 1)]


def total(piles: Iterable[Piles]) -> Piles:
    piles = list(piles)
    return Piles(sum(each.fulfilled for each in piles), sum(each.forgotten for each in piles))


def listening_value(count: Count, bonus: int) -> int:
    if isinstance(count, Piles):
        return max(0, count.fulfilled + bonus - count.forgotten)
    return count  # the bonus Ghost lay in the pile, so it is already counted


def possible_values(requirements: int, bonus: int) -> list[int]:
    return sorted({listening_value(piles, bonus) for piles in splits(requirements)})


def is_usual(count: Count, requirements: int, bonus: int) -> bool:
    """Whether a game of this many Requirements, with no Mystic Experience, can end on this count."""
    if isinstance(count, Piles):
        return count in splits(requirements)
    return count in possible_values(requirements, bonus)


def fate(right_card: bool, listened: bool) -> Fate:
    if right_card and listened:
        return "beyond"
    return "stays" if right_card or listened else "limbo"


def check_cards(*counts: int) -> None:
    for count in counts:
        if count not in range(MOST_CARDS + 1):
            raise VeladaError("spirit_count_range", most=MOST_CARDS)


def check_bonus(bonus: int) -> None:
    if bonus not in (0, 1):
        raise VeladaError("spirit_bonus_stacks")
