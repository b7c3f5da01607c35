"""What one seat knows and the others do not."""

from dataclasses import dataclass

from engine.spirit import experiences, requirements
from engine.spirit.cards import Ghost, Question
from engine.spirit.conscience import open_to_jot
from engine.spirit.state import Exchange, Game


@dataclass(frozen=True)
class Note:
    """One Exchange, as this seat knows it."""

    question: str  # only the Spirit and the one who asked have read it
    jotting: str


@dataclass(frozen=True)
class Hand:
    seat: int
    ghost: Ghost | None
    offered: tuple[Question, ...]
    question: str
    requirement: str  # its name alone: the rest of that card is not theirs to read
    suggestion: bool | None  # whether the Triangle's path seems to have met it
    decision: bool | None
    notes: tuple[Note, ...]


def hand(game: Game, seat: int) -> Hand:
    now = game.current

    def question(exchange: Exchange) -> str:
        read = seat == game.spirit or (seat == exchange.medium and not experiences.asks_blind(game))
        return exchange.question.text if exchange.question and read else ""

    name = now.requirements[seat].requirement if seat in now.requirements else ""
    written = (game.exchanges[number] for number in open_to_jot(game, seat))
    return Hand(
        seat=seat,
        ghost=experiences.voice(game) if seat == game.spirit else None,
        offered=now.offered if seat == now.medium else (),
        question=question(now),
        requirement=name,
        suggestion=requirements.met(name, now.trace) if name and now.trace else None,
        decision=now.decisions.get(seat),
        notes=tuple(Note(question(each), each.jottings.get(seat, "")) for each in written),
    )
