"""A game of Spirit, as its facts leave it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Literal, TypeVar, assert_never

from engine.seats import leftwards
from engine.spirit import counting
from engine.spirit import facts as f
from engine.spirit.cards import Ghost, Question
from engine.spirit.facts import Fact, LogEntry, Piles, Revealed
from engine.spirit.triangle import Trace

Phase = Literal["exchanges", "revelation", "ended"]
Stage = Literal["ghost", "floor", "question", "ready", "answer", "conscience", "laying", "choice", "count"]
Result = Literal["won", "lost", "abandoned"]
Card = TypeVar("Card", Ghost, Question)


@dataclass(frozen=True)
class Exchange:
    medium: int | None = None
    refused: bool = False
    piles: Piles | None = None
    # By seat, from phones or in a dealt game. The Spirit's jotting is the word meant.
    decisions: Mapping[int, bool] = field(default_factory=dict)
    jottings: Mapping[int, str] = field(default_factory=dict)
    # Only in a dealt game.
    offered: tuple[Question, ...] = ()
    question: Question | None = None
    requirements: Mapping[int, Ghost] = field(default_factory=dict)
    ready: tuple[int, ...] = ()
    begun: bool = False
    spelt: bool = False
    trace: Trace | None = None


@dataclass(frozen=True)
class Cards:
    """Where the cards of a dealt game are, but for those that its Exchanges hold."""

    deck: str
    ghost: Ghost  # the Spirit's
    pile: tuple[Ghost, ...]
    questions: tuple[Question, ...]
    lookalikes: tuple[tuple[str, ...], ...] = ()
    aside: tuple[Ghost, ...] = ()
    kept: bool = False
    six: tuple[Ghost, ...] = ()
    chosen: Ghost | None = None
    trace: Trace | None = None  # of the choice
    rumour: Ghost | None = None  # see experiences.py
    rumour_at: int | None = None

    @property
    def decoys(self) -> tuple[Ghost, ...]:
        """The five that would join the Spirit's Ghost now."""
        return self.aside or self.pile[: counting.DECOYS]


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    lang: str
    spirit: int
    journey: str | None
    bonus: int
    experience: str
    cards: Cards | None = None  # None: the table plays with the box
    way: f.Way = "paper"
    way_chosen: bool = False  # Until it is, phones that are seated take over from paper.
    phase: Phase = "exchanges"
    past: tuple[Exchange, ...] = ()
    current: Exchange = Exchange()
    left: Mapping[int, int] = field(default_factory=dict)  # who went home, after how many Exchanges
    revelation: Revealed | None = None
    log: tuple[LogEntry, ...] = ()
    title: str = ""
    account: str = ""
    notes: str = ""
    level_drawn: f.LevelDrawn | None = None

    @property
    def result(self) -> Result | None:
        if self.revelation:
            return "won" if self.revelation.won else "lost"
        return "abandoned" if self.phase == "ended" else None

    @property
    def stage(self) -> Stage | None:
        """What a dealt game is waiting for. With the box, Velada cannot know."""
        cards, now = self.cards, self.current
        if cards is None or self.phase == "ended":
            return None
        if self.phase == "revelation":
            return "count" if cards.chosen else "choice" if cards.six else "laying"
        if now.medium is None:
            return "floor" if cards.kept else "ghost"
        if not now.begun:
            return "ready" if now.question else "question"
        return "conscience" if now.spelt else "answer"

    @property
    def phase_id(self) -> tuple[object, ...]:
        """Changes whenever the table is asked for something else."""
        return self.phase, len(self.past), self.stage, len(self.left)

    @property
    def mediums(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat != self.spirit)

    @property
    def present(self) -> tuple[int, ...]:
        """The Mediums who have not gone home."""
        return tuple(seat for seat in self.mediums if seat not in self.left)

    @property
    def left_of_spirit(self) -> int:
        return next(seat for seat in leftwards(self.spirit, len(self.players)) if seat in self.present)

    def holders(self, exchange: int | None = None) -> tuple[int, ...]:
        """Who has a Requirement in that Exchange, or in this one. Nobody takes over a leaver's."""
        number, count = len(self.past) if exchange is None else exchange, len(self.players)
        seats = range(count) if counting.spirit_has_a_requirement(count) else self.mediums
        return tuple(seat for seat in seats if self.left.get(seat, counting.EXCHANGES) > number)

    @property
    def requirements(self) -> int:
        """How many there are in the whole game."""
        return sum(len(self.holders(number)) for number in range(counting.EXCHANGES))

    @property
    def exchanges(self) -> tuple[Exchange, ...]:
        """Those played, and the one under way."""
        return (*self.past, self.current)[: counting.EXCHANGES]

    @property
    def refused(self) -> bool:
        return any(exchange.refused for exchange in self.exchanges)


def _apply(game: Game, fact: Fact) -> Game:
    now = game.current
    match fact:
        case f.Opened():
            raise ValueError("A game opens only once")
        case f.GhostRedrawn(order):
            (ghost, *pile), _ = _drawn((_dealt(game).ghost, *_dealt(game).pile), order)
            return _cards(game, ghost=ghost, pile=tuple(pile))
        case f.DecoysSetAside(ids):
            aside, left = _drawn(_dealt(game).pile, ids)
            return _cards(game, aside=aside, pile=left)
        case f.GhostKept():
            return _cards(game, kept=True)
        case f.FloorGiven(medium):
            return _now(game, medium=medium)
        case f.QuestionsDrawn(ids):
            offered, rest = _drawn(_dealt(game).questions, ids)
            return _now(_cards(game, questions=rest), offered=offered)
        case f.QuestionGiven(given):
            [question], other = _drawn(now.offered, [given])
            return _now(_under_the_pile(game, *other), offered=(), question=question)
        case f.QuestionRefused():
            game = _under_the_pile(game, now.question) if now.question else game
            return _now(game, refused=True, question=None)
        case f.RequirementDealt(seat, dealt):
            [ghost], left = _drawn(_dealt(game).pile, [dealt])
            return _now(_cards(game, pile=left), requirements={**now.requirements, seat: ghost})
        case f.Readied(seat):
            return _now(game, ready=(*now.ready, seat))
        case f.WayChosen(way):
            return replace(game, way=way, way_chosen=True)
        case f.AnswerBegun():
            return _now(game, begun=True)
        case f.AnswerEnded(trace):
            return _now(game, spelt=True, trace=trace)
        case f.Decided(seat, fulfilled):
            return _now(game, decisions={**now.decisions, seat: fulfilled})
        case f.Jotted(seat, number, text):
            every = [*game.past, now]
            every[number] = replace(every[number], jottings={**every[number].jottings, seat: text})
            return replace(game, past=tuple(every[:-1]), current=every[-1])
        case f.MediumLeft(medium, played):
            return replace(game, left={**game.left, medium: played})
        case f.ExchangeEnded(piles):
            return replace(game, past=(*game.past, replace(now, piles=piles)), current=Exchange())
        case f.RevelationBegun():
            return replace(game, phase="revelation")
        case f.GhostsLaid(ids):
            six, left = _drawn((_dealt(game).ghost, *_dealt(game).aside, *_dealt(game).pile), ids)
            return _cards(game, six=six, aside=(), pile=left)
        case f.GhostChosen(chosen, trace):
            [ghost], _ = _drawn(_dealt(game).six, [chosen])
            return _cards(game, chosen=ghost, trace=trace)
        case f.Revealed():
            return replace(game, phase="ended", revelation=fact, bonus=fact.bonus, log=_retold(game))
        case f.SeanceLogged(entries):
            return replace(game, log=entries)
        case f.WrittenUp(title, account):
            return replace(game, title=title, account=account)
        case f.Remarked(notes):
            return replace(game, notes=notes)
        case f.RumourStarted(heard, number):
            [ghost], _ = _drawn((*_dealt(game).aside, *_dealt(game).pile), [heard])
            return _cards(game, rumour=ghost, rumour_at=number)
        case f.LevelDrawn():
            return replace(game, level_drawn=fact)
        case f.LevelPutBack():
            return replace(game, level_drawn=None)
        case f.Abandoned():
            return replace(game, phase="ended", log=_retold(game))
        case _:
            assert_never(fact)


def _dealt(game: Game) -> Cards:
    assert game.cards, "only a dealt game has such facts"
    return game.cards


def _cards(game: Game, **changes: Any) -> Game:
    return replace(game, cards=replace(_dealt(game), **changes))


def _now(game: Game, **changes: Any) -> Game:
    return replace(game, current=replace(game.current, **changes))


def _under_the_pile(game: Game, *questions: Question) -> Game:
    return _cards(game, questions=(*_dealt(game).questions, *questions))


def _drawn(pile: Iterable[Card], ids: Iterable[str]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards of these ids, and the rest of the pile."""
    by_id = {card.id: card for card in pile}
    return tuple(by_id.pop(each) for each in ids), tuple(by_id.values())


def _retold(game: Game) -> tuple[LogEntry, ...]:
    """The séance log writes itself from the Questions dealt and what was jotted."""
    if game.phase == "ended" or not any(each.question or each.jottings for each in game.exchanges):
        return game.log
    seats = range(len(game.players))
    return tuple(
        LogEntry(
            each.medium,
            each.question.text if each.question else "",
            each.jottings.get(game.spirit, ""),
            tuple("" if seat == game.spirit else each.jottings.get(seat, "") for seat in seats),
        )
        for each in game.exchanges
    )


def replay(facts: Iterable[Fact]) -> Game:
    first, *rest = facts
    if not isinstance(first, f.Opened):
        raise ValueError("A game begins with Opened")
    deal = first.deal
    cards = (
        Cards(deal.deck, deal.ghosts[0], deal.ghosts[1:], deal.questions, deal.lookalikes) if deal else None
    )
    game = Game(first.players, first.lang, first.spirit, first.journey, first.bonus, first.experience, cards)
    return after(game, rest)


def after(game: Game, facts: Iterable[Fact]) -> Game:
    return reduce(_apply, facts, game)
