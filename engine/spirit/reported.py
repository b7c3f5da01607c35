"""What the result of a game that Velada did not see must satisfy. None is what nobody wrote down."""

from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.facts import Fate, Piles


def check_counts(bonus: int | None, **cards: int | None) -> None:
    """A Mystic Experience may change any count of cards, so only nonsense is refused."""
    counting.check_bonus(bonus or 0)
    for name, count in cards.items():
        if count not in (None, *range(counting.MOST_CARDS + 1)):
            raise VeladaError("play_count", column=name, value=count, least=0, most=counting.MOST_CARDS)


def listening_of(stated: int | None, piles: Piles | None, bonus: int | None, in_journey: bool) -> int | None:
    """The Listening value as stated, or as the piles make it."""
    if piles is None:
        return stated
    values = [counting.listening_value(piles, each) for each in ((0, 1) if bonus is None else (bonus,))]
    if stated is None:
        return None if bonus is None and in_journey else values[0]
    if stated not in values:
        raise VeladaError("play_listening_disagrees", listening=stated, expected=values[0])
    return stated


def fates(won: bool, right_card: bool | None, listening: int | None, level: int | None) -> set[Fate]:
    """Those that the Ghost can have met. Refuses a result that the card and the Listening contradict."""
    cards = (True, False) if right_card is None else (right_card,)
    heard = (True, False) if listening is None or level is None else (listening >= level,)
    met = {counting.fate(card, listened) for card in cards for listened in heard}
    if possible := {fate for fate in met if (fate == "beyond") == won}:
        return possible
    raise VeladaError("play_result_disagrees")
