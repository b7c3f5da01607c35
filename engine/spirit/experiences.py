"""The Mystic Experiences of the built-in Journey. Each bends the facts of a move, or refuses it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from engine.errors import VeladaError
from engine.spirit import facts as f
from engine.spirit import rules
from engine.spirit.cards import Ghost
from engine.spirit.counting import EXCHANGES
from engine.spirit.facts import Fact, Piles
from engine.spirit.state import Cards, Game
from engine.text import fold

SHUT = "OAE"  # by Exchange. The catalogues say so in words.
_CLASHES = ({"centre", "shun_centre"}, {"vowel_first", "sun_first"})


def bell(game: Game, cards: Cards, facts: list[Fact]) -> list[Fact]:
    """The Requirements lie face up, and one that is missed takes the others to Forgetting."""
    match facts:
        case [f.QuestionGiven() as given, *_]:
            # With nothing secret to read, the Mediums are ready at once.
            ready = (f.Readied(seat) for seat in game.present if seat not in game.current.ready)
            return [given, *rules.requirements_dealt(game, _clashes), *ready]
    return [
        f.ExchangeEnded(Piles(0, fact.piles.fulfilled + fact.piles.forgotten))
        if isinstance(fact, f.ExchangeEnded) and fact.piles and fact.piles.forgotten
        else fact
        for fact in facts
    ]


def waltz(game: Game, cards: Cards, facts: list[Fact]) -> list[Fact]:
    """The Medium with the floor spells the Spirit's word, for a Question that nobody chose."""
    match facts:
        case [f.FloorGiven(partner), *_] if (
            game.past and game.past[-1].medium == partner and len(game.present) > 1
        ):
            raise VeladaError("experience_new_partner")
        case [first, f.QuestionsDrawn(ids)]:
            dealt = rules.requirements_dealt(game)
            return [first, f.QuestionsDrawn(ids[:1]), f.QuestionGiven(ids[0]), *dealt]
        case [*_, f.Readied(seat)] if seat == game.current.medium and game.spirit not in game.current.ready:
            raise VeladaError("experience_word_first")
    return facts


def rumour(game: Game, cards: Cards, facts: list[Fact]) -> list[Fact]:
    """In one secret Exchange the Spirit answers for another Ghost, which then lies among the six."""
    match facts:
        case [f.GhostKept()]:
            # Both from the bottom of the piles, which no move reaches: Undo cannot ask for another.
            exchange = min(range(EXCHANGES), key=lambda n: cards.questions[-1 - n].id)
            # In the harder deal it is one of the five, since a stranger among them would stand out.
            return [*facts, f.RumourStarted((cards.aside or cards.pile)[-1].id, exchange)]
        case [f.GhostsLaid(six)] if cards.rumour:
            last = cards.decoys[-1].id
            return [f.GhostsLaid(tuple(cards.rumour.id if each == last else each for each in six))]
    return facts


def sluices(game: Game, cards: Cards, facts: list[Fact]) -> list[Fact]:
    """The six lie face up from the start, and each Exchange shuts a vowel out of the Spirit's word."""
    if facts == [f.GhostKept()]:
        six = sorted(ghost.id for ghost in (cards.ghost, *cards.decoys))  # an order that tells nothing
        return [*facts, f.GhostsLaid(tuple(six))]
    typed = (fact.text for fact in facts if isinstance(fact, f.Jotted) and fact.exchange == len(game.past))
    if f.Readied(game.spirit) in facts:
        check_word("".join(typed), _shut(game))
    return facts


def check_word(word: str, shut: str) -> None:
    if _holds(word, shut):
        raise VeladaError("experience_letter_shut", letter=shut)


# Games store these names.
KINDS: dict[str, Callable[[Game, Cards, list[Fact]], list[Fact]]] = {
    kind.__name__: kind for kind in (bell, waltz, rumour, sluices)
}
BY_LEVEL = dict(zip((1, 3, 5, 7), KINDS, strict=True))


def played(game: Game) -> str:
    """The Experience that Velada plays. With the box, the name is the table's own."""
    return game.experience if game.cards and game.experience in KINDS else ""


def bent(game: Game, facts: list[Fact]) -> list[Fact]:
    return KINDS[game.experience](game, game.cards, facts) if game.cards and played(game) else facts


@dataclass(frozen=True)
class Signs:
    """What an Experience adds to a view."""

    name: str = ""
    face_up: Mapping[int, str] = field(default_factory=dict)  # each seat's Requirement
    shut: str = ""
    # Only in a seat's own hand.
    whispered: str | None = None  # the word to spell, which is empty until the Spirit has typed one
    rumour: bool = False  # the Ghost in hand is not the Spirit's own


def signs(game: Game, seat: int | None) -> Signs:
    name, now = played(game), game.current
    if not name or game.phase != "exchanges":
        return Signs(name)
    return Signs(
        name,
        {at: ghost.requirement for at, ghost in now.requirements.items()} if name == "bell" else {},
        _shut(game),
        _word(game) if name == "waltz" and seat is not None and seat == now.medium else None,
        seat == game.spirit and _is_rumour(game),
    )


def voice(game: Game) -> Ghost | None:
    """The Ghost that the Spirit answers for now."""
    if game.cards is None:
        return None
    return game.cards.rumour if _is_rumour(game) else game.cards.ghost


def asks_blind(game: Game) -> bool:
    return played(game) == "waltz"


def fits(game: Game, word: str) -> bool:
    return not _holds(word, _shut(game))


def _holds(word: str, letter: str) -> bool:
    return bool(letter) and letter in fold(word).upper()


def _shut(game: Game) -> str:
    return SHUT[len(game.past)] if played(game) == "sluices" and game.phase == "exchanges" else ""


def _word(game: Game) -> str:
    return game.current.jottings.get(game.spirit, "")


def _is_rumour(game: Game) -> bool:
    return bool(game.cards and game.cards.rumour_at == len(game.past) and game.current.question)


def _clashes(kind: str, others: list[str]) -> bool:
    """Whether they cannot all be met together. Nearly any other would spoil `brief`."""
    return kind == "brief" or any({kind, other} in _CLASHES for other in others)
