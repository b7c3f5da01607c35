"""The moves of a séance that Velada deals, from the Spirit's Ghost to the verdict."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.errors import VeladaError
from engine.spirit import counting, lookalikes, rules
from engine.spirit import facts as f
from engine.spirit.cards import Ghost, Question
from engine.spirit.conscience import NOTHING, Jottings, jotted
from engine.spirit.experiences import bent
from engine.spirit.facts import Deal, Fact
from engine.spirit.state import Cards, Game, Stage, after
from engine.spirit.triangle import Trace

QUESTIONS_DRAWN = 2


def shuffled(
    deck: str,
    ghosts: Sequence[Ghost],
    questions: Sequence[Question],
    rng: Random,
    themes: Mapping[str, str] | None = None,
) -> Deal:
    """Both piles are shuffled once, so that Undo never deals anyone another card.

    With each Ghost's theme, by id, it is the harder deal.
    """
    groups = lookalikes.groups({ghost.id: themes[ghost.id] for ghost in ghosts}) if themes else ()
    return Deal(
        deck, tuple(rng.sample(ghosts, len(ghosts))), tuple(rng.sample(questions, len(questions))), groups
    )


def keep_ghost(game: Game) -> list[Fact]:
    _at(game, "ghost")
    return _kept(game)


def redraw_ghost(game: Game, rng: Random, undone: Sequence[Fact] = ()) -> list[Fact]:
    """The unwelcome Ghost is shuffled back, and the Spirit has another."""
    cards = _at(game, "ready" if game.cards and not game.cards.kept and game.current.question else "ghost")
    ids = {ghost.id for ghost in (cards.ghost, *cards.pile)}
    # In the harder deal, the first Requirements may have left a group with too few for the Revelation.
    short = (group for group in cards.lookalikes if len(ids.intersection(group)) < lookalikes.SIX)
    barred = {each for group in short for each in group}
    rest = list(cards.pile)
    drawn = rest.pop(next(at for at, ghost in enumerate(rest) if ghost.id not in barred))
    for fact in undone:
        if isinstance(fact, f.GhostRedrawn) and fact.order[0] == drawn.id and set(fact.order) == ids:
            return [fact]
    pile = rng.sample([cards.ghost, *rest], len(cards.pile))
    return [f.GhostRedrawn(tuple(ghost.id for ghost in (drawn, *pile)))]


def give_floor(game: Game, medium: int) -> list[Fact]:
    """It may be the same Medium as before."""
    cards = _at(game, "floor")
    rules.check_present(game, medium)
    return bent(game, [f.FloorGiven(medium), _two_questions(cards)])


def give_question(game: Game, which: int) -> list[Fact]:
    """The other goes under the pile. While the Spirit thinks, the Requirements are dealt."""
    _at(game, "question")
    now = game.current
    if which not in range(len(now.offered)):
        raise VeladaError("not_now")
    # A Medium who held a Requirement already has read it beside the Questions.
    ready = [f.Readied(seat) for seat in now.requirements if seat == now.medium and seat not in now.ready]
    return bent(game, [f.QuestionGiven(now.offered[which].id), *rules.requirements_dealt(game), *ready])


def refuse_question(game: Game) -> list[Fact]:
    """The same Medium draws two more."""
    cards = _at(game, "ready")
    if game.spirit in game.current.ready:
        raise VeladaError("not_now")
    rules.check_refusal(game)
    return bent(game, [f.QuestionRefused(), _two_questions(cards)])


def get_ready(game: Game, seat: int, jottings: Jottings = NOTHING, phones: bool = False) -> list[Fact]:
    """The Spirit has a word, or a Medium has read their Requirement. The last one begins the Answer."""
    _at(game, "ready")
    if seat not in unready(game):
        raise VeladaError("not_now")
    facts = bent(game, [*jotted(game, seat, jottings), f.Readied(seat)])
    facts = [*_met(game), *facts] if seat == game.spirit else facts
    return [*facts, *begin_answer(after(game, facts), phones)] if unready(game) == (seat,) else facts


def unready(game: Game) -> tuple[int, ...]:
    """The Spirit first, who may yet refuse the Question."""
    return tuple(seat for seat in (game.spirit, *game.present) if seat not in game.current.ready)


def begin_answer(game: Game, phones: bool = False) -> list[Fact]:
    """Not everyone need have said that they are ready. `phones` says that enough are seated for it."""
    _at(game, "ready")
    way = [f.WayChosen("phones")] if phones and not game.way_chosen else []
    return [*_met(game), *way, f.AnswerBegun()]


def end_answer(game: Game, trace: Trace | None = None) -> list[Fact]:
    """The last letter was spelt, or a finger lifted."""
    _at(game, "answer")
    return [f.AnswerEnded(trace)]


def lay_out(game: Game, rng: Random, undone: Sequence[Fact] = ()) -> list[Fact]:
    """Six Ghosts that Undo took back return to the same places."""
    cards = _at(game, "laying")
    six = [cards.ghost, *cards.decoys]
    [laid] = bent(game, [f.GhostsLaid(tuple(ghost.id for ghost in rng.sample(six, len(six))))])
    assert isinstance(laid, f.GhostsLaid)
    earlier = (fact for fact in undone if isinstance(fact, f.GhostsLaid))
    return [next((fact for fact in earlier if set(fact.ghosts) == set(laid.ghosts)), laid)]


def choose_ghost(game: Game, place: int, trace: Trace | None = None) -> list[Fact]:
    cards = _at(game, "choice")
    if place not in range(len(cards.six)):
        raise VeladaError("not_now")
    return [f.GhostChosen(cards.six[place].id, trace)]


def unveil(game: Game) -> list[Fact]:
    """The Spirit shows their card, and the game is judged as it would be with the box."""
    cards = _at(game, "count")
    piles = counting.total(exchange.piles for exchange in game.past if exchange.piles)
    ghost = cards.ghost
    return [rules.verdict(game, cards.chosen == ghost, piles, ghost.level, ghost.title, game.bonus, True)]


def _met(game: Game) -> list[Fact]:
    """A Spirit who first sees the Ghost beside a Question keeps it by going on."""
    return [] if game.cards and game.cards.kept else _kept(game)


def _kept(game: Game) -> list[Fact]:
    cards, aside = game.cards, []
    if cards and cards.lookalikes:
        aside = [f.DecoysSetAside(tuple(ghost.id for ghost in lookalikes.decoys(cards)))]
    return [*aside, *bent(after(game, aside), [f.GhostKept()])]


def _two_questions(cards: Cards) -> f.QuestionsDrawn:
    return f.QuestionsDrawn(tuple(question.id for question in cards.questions[:QUESTIONS_DRAWN]))


def _at(game: Game, stage: Stage) -> Cards:
    rules.during(game, "exchanges", "revelation")
    if game.cards is None or game.stage != stage:
        raise VeladaError("not_now")
    return game.cards
