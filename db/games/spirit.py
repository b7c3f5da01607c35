"""How a game of Spirit is stored."""

from collections.abc import Iterable
from datetime import datetime
from random import Random

from sqlmodel import Session, col, func, select

from db.decks import library
from db.decks import spirit as deck
from db.decks.spirit import own
from db.games import built_in, journey_steps, journeys, log
from db.games.exchanges import exchange_rows
from db.games.game_type import GameType, Results
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.spirit import dealing
from engine.spirit.actions import MOVES
from engine.spirit.facts import Deal, Fact, Way
from engine.spirit.rules import open_seance, suggest_spirit
from engine.spirit.state import Game, after, replay
from engine.spirit.ways import carried, choose_way


def start(
    store: Store,
    players: Iterable[str],
    spirit: int,
    lang: str = "en",
    journey: str | None = None,
    bonus: int = 0,
    experience: str = "",
    now: datetime | None = None,
    deal: Deal | None = None,
    rng: Random | None = None,
    way: Way = "paper",
    harder: bool = False,
) -> str:
    """Begin a game. `bonus` is what the table was told to lay, and must still be what the Journey holds.

    A built-in Journey deals from its own pile, shuffled by `rng`, and perhaps the `harder` deal.
    """
    with store.write() as session:
        if journey:
            campaign = journeys.read(session, journey)
            if campaign.finished:
                raise VeladaError("journey_finished", name=campaign.name)
            if campaign.journey.standing.bonus != bonus:
                raise VeladaError("journey_moved_on")
            if campaign.built_in:
                deal = built_in.deal(campaign.journey, lang, experience, rng or Random(), harder)
        facts = open_seance(players, spirit, lang, journey, bonus, experience, deal)
        if deal and way != "paper":
            facts += choose_way(replay(facts), way)
        return log.record(session, SPIRIT, [(log.OPEN, facts)], journey_id=journey, now=now)


def shuffled(lang: str, rng: Random, harder: bool = False) -> Deal:
    """Velada's own cards, for a game outside any Journey."""
    themes = deck.themes() if harder else None
    return dealing.shuffled(f"spirit-{lang}", deck.ghosts(lang), deck.questions(lang), rng, themes)


def shuffled_deck(store: Store, chosen: library.Deck, rng: Random, harder: bool = False) -> Deal:
    """Any Spirit deck. Only Velada's own Ghosts have themes, so only they have the harder deal."""
    if chosen.starter:
        return shuffled(chosen.lang, rng, harder)
    if harder:
        raise VeladaError("spirit_no_harder_deal")
    return dealing.shuffled(chosen.id, *own.piles(library.any_cards(store, chosen.id)), rng)


def shuffled_like(store: Store, last: Game, rng: Random) -> Deal | None:
    """The same deck and the same kind of deal as that game had. None if it was played with the box."""
    if last.cards is None:
        return None
    for chosen in library.decks(store, SPIRIT.name):
        if chosen.id == last.cards.deck:
            return shuffled_deck(store, chosen, rng, bool(last.cards.lookalikes))
    raise VeladaError("no_such_deck")


def begin_like(store: Store, last: Game) -> str:
    """A séance that is set up like that one."""
    if last.journey:  # A Journey's next game has questions of its own.
        raise VeladaError("not_now")
    seat = suggest_spirit(last.players, times_as_spirit(store))
    deal = shuffled_like(store, last, Random())
    return start(store, last.players, seat, last.lang, deal=deal, way=carried(last, len(last.players)))


def times_as_spirit(store: Store) -> dict[str, int]:
    """By `name_key`, over the games that reached a verdict."""
    times = (
        select(SeatRow.name_key, func.count())
        .join(
            ResultRow, (col(ResultRow.game_id) == SeatRow.game_id) & (col(ResultRow.spirit) == SeatRow.seat)
        )
        .where(ResultRow.result != "abandoned")
        .group_by(SeatRow.name_key)
    )
    with store.read() as session:
        return dict(session.exec(times).all())


def _results(game: Game) -> Results:
    assert game.result
    result = ResultRow(
        result=game.result, title=game.title, notes=game.notes, spirit=game.spirit, bonus=game.bonus
    )
    if verdict := game.revelation:
        result.fulfilled = verdict.piles.fulfilled if verdict.piles else None
        result.forgotten = verdict.piles.forgotten if verdict.piles else None
        result.listening, result.level, result.right_card = (
            verdict.listening,
            verdict.level,
            verdict.right_card,
        )
        result.fate, result.ghost = verdict.fate or "", verdict.ghost
        result.card = game.cards.ghost.id if game.cards else ""
    logged = [text for entry in game.log for text in (entry.question, entry.answer, *entry.readings)]
    return Results(result, exchange_rows(game), words=[result.ghost, game.experience, game.account, *logged])


def _on_step(session: Session, row: GameRow, before: Game | None, game: Game) -> None:
    if game.journey:
        journey_steps.keep(session, row, before, game)


SPIRIT = GameType[Game]("spirit", Fact, MOVES, replay, after, _results, _on_step)
