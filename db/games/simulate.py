"""Games played at random through the real engine, for the demo and the benchmark."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import UUID

from sqlmodel import Session, func, select

from db.decks import spirit as deck
from db.decks.starter import starter_deck
from db.games import journeys, log
from db.games.espinas import ESPINAS
from db.games.journeys import Campaign
from db.games.log import Step
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow
from engine.errors import VeladaError
from engine.espinas.facts import Mode
from engine.espinas.playout import random_move
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game
from engine.spirit import playout as spirit_playout
from engine.spirit import state as spirit_state
from engine.spirit.dealing import shuffled
from engine.spirit.journey import Start
from engine.spirit.rules import open_seance

MOST_GAMES = 20_000
GAMES_IN_A_JOURNEY = 12
NAMES = ("Ana", "Bruno", "Chloé", "Iñaki", "Maya", "Théo")
FIRST_NIGHT = datetime(2025, 1, 3, 21, tzinfo=UTC)
# The séances in turn. Velada deals only outside a Journey, since the built-in one must stay unspoilt.
_SEANCES = ("journey", "box", "dealt", "journey", "journey", "dealt", "journey", "journey")


def simulate(store: Store, count: int, seed: int) -> None:
    if not 0 < count <= MOST_GAMES:
        raise VeladaError("game_count", most=MOST_GAMES)
    with store.write() as session:
        if session.exec(select(GameRow.id).where(GameRow.origin != "simulated")).first():
            raise VeladaError("real_games", path=store.folder)
        # Seeded by what is there too, so that a second run adds new games under new ids.
        rng = Random(f"{seed}/{session.exec(select(func.max(GameRow.number))).one()}")
        under_way = None
        for number, night in enumerate(_nights(count)):
            players = list(NAMES[:4]) if rng.random() < 0.6 else rng.sample(NAMES, rng.randint(3, 6))
            if number % 3 != 1:
                _espinas(session, rng, players, night, _new_id(rng), memory=0.78 + 0.16 * number / count)
                continue
            way = _SEANCES[number // 3 % len(_SEANCES)]
            campaign = _journey(session, rng, night, under_way) if way == "journey" else None
            under_way = campaign.id if campaign else under_way
            _spirit(session, rng, players, night, campaign, dealt=way == "dealt")


def _new_id(rng: Random) -> str:
    return str(UUID(int=rng.getrandbits(128), version=4))


def _nights(count: int) -> Iterator[datetime]:
    """Spread over one year, however many they are."""
    return (FIRST_NIGHT + timedelta(days=number * 360 // count) for number in range(count))


def _espinas(
    session: Session, rng: Random, players: list[str], now: datetime, game_id: str, memory: float
) -> None:
    mode: Mode = "normal" if rng.random() < 0.7 else "easy"
    cards, dealt = starter_deck("en"), rng.random() < 0.2
    deck = "starter-en" if dealt else ""
    opening = open_game(players, rng, mode, cards=cards, deck=deck, dealt=dealt, starter=dealt)
    steps: list[Step] = [(log.OPEN, opening)]
    game = replay(opening)
    while move := random_move(game, rng, cards, memory):
        facts = move(game)
        steps.append((ESPINAS.move_id(move), facts))
        game = after(game, facts)
    log.record(session, ESPINAS, steps, now=now, origin="simulated", game_id=game_id)


def _journey(session: Session, rng: Random, now: datetime, current: str | None) -> Campaign:
    """The Journey under way, or a new one once that has run its course."""
    if current:
        campaign = journeys.read(session, current)
        if len(campaign.seances) < GAMES_IN_A_JOURNEY:
            return campaign
        session.get_one(JourneyRow, current).finished = True
    taken, title = set(session.exec(select(JourneyRow.name))), "The Friday circle"
    names = (f"{title} {n}" if n > 1 else title for n in range(1, len(taken) + 2))
    name = next(each for each in names if each not in taken)
    return journeys.read(session, journeys.add(session, name, Start(), now.date(), _new_id(rng), False))


def _spirit(
    session: Session, rng: Random, players: list[str], now: datetime, campaign: Campaign | None, dealt: bool
) -> None:
    journey_id, bonus, experience, deal = None, 0, "", None
    if campaign:
        journey_id, journey = campaign.id, campaign.journey
        bonus, experience = journey.standing.bonus, rng.choice(("", *journey.experiences))
    elif dealt:
        deal = shuffled("spirit-en", deck.ghosts("en"), deck.questions("en"), rng)
    opening = open_seance(players, rng.randrange(len(players)), "en", journey_id, bonus, experience, deal)
    steps: list[Step] = [(log.OPEN, opening)]
    game = spirit_state.replay(opening)
    while move := spirit_playout.random_move(game, rng):
        steps.append((SPIRIT.move_id(move), move(game)))
        game = spirit_state.after(game, steps[-1][1])
    if journey_id and game.result == "won":
        level = spirit_playout.random_level(rng)
        steps.append((SPIRIT.move_id(level), level(game)))
    log.record(
        session, SPIRIT, steps, journey_id=journey_id, now=now, origin="simulated", game_id=_new_id(rng)
    )
