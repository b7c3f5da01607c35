"""A vote in which each player casts their own ballot. A show of hands is `regression.vote`."""

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.cards import join_terms
from engine.espinas.facts import Detail, Fact
from engine.espinas.regression import contestable, vote
from engine.espinas.replay import after
from engine.espinas.state import DETAILS, Game, Poll
from engine.words import check


def open_poll(game: Game) -> Poll | None:
    """It lapses if play goes on."""
    poll = game.poll if contestable(game) else None
    return poll if poll and any(seat not in poll.ballots for seat in game.present) else None


def call_vote(game: Game, detail: Detail) -> list[Fact]:
    if not contestable(game) or detail not in DETAILS or open_poll(game):
        raise VeladaError("not_now")
    return [f.VoteCalled(detail, _doubted(game) if detail == "event" else ())]


def cast_ballot(game: Game, seat: int, aye: bool) -> list[Fact]:
    """A player may change their mind until the last ballot, which decides."""
    _expect_poll(game)
    game.present_seat(seat)
    ballot = f.BallotCast(seat, aye)
    return [ballot, *count_ballots(after(game, [ballot]))]


def count_ballots(game: Game) -> list[Fact]:
    """The verdict of a vote in which everyone still present has cast a ballot."""
    if not (game.poll and contestable(game)) or open_poll(game):
        return []
    ballots = [game.poll.ballots[voter] for voter in game.present]
    count = f.VoteCounted(game.poll.detail, ballots.count(True), ballots.count(False))
    return [*vote(game, count.detail, count.ayes), count]


def call_off_vote(game: Game) -> list[Fact]:
    _expect_poll(game)
    return [f.VoteCalledOff()]


def _expect_poll(game: Game) -> Poll:
    if (poll := open_poll(game)) is None:
        raise VeladaError("not_now")
    return poll


def _doubted(game: Game) -> tuple[str, ...]:
    """The key terms that a typed statement does not plainly hold."""
    card, said = game.scene(game.regression.time).event, game.regression.attempts[-1].said("event")
    others = join_terms((*card.key_terms, *card.secondary_terms))
    terms = card.key_terms if said else ()
    return tuple(term for term in terms if check(term, said, game.lang, others=others).verdict != "yes")
