"""Games played at random through the real engine, for the demo and the benchmark."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from uuid import UUID

from sqlmodel import Session, func, select

from db import games
from db.espinas import ESPINAS
from db.games import Step
from db.starter import starter_deck
from db.store import Store
from db.tables import GameRow
from engine.errors import VeladaError
from engine.espinas.facts import Mode
from engine.espinas.playout import random_move
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game

MOST_GAMES = 20_000
NAMES = ("Ana", "Bruno", "Chloé", "Iñaki", "Maya", "Théo")
FIRST_NIGHT = datetime(2025, 1, 3, 21, tzinfo=UTC)


def simulate(store: Store, count: int, seed: int) -> None:
    if not 0 < count <= MOST_GAMES:
        raise VeladaError("game_count", most=MOST_GAMES)
    with store.write() as session:
        if session.exec(select(GameRow.id).where(GameRow.origin != "simulated")).first():
            raise VeladaError("real_games", path=store.folder)
        # Seeded by what is there too, so that a second run adds new games under new ids.
        rng = Random(f"{seed}/{session.exec(select(func.max(GameRow.number))).one()}")
        for number, night in enumerate(_nights(count)):
            players = list(NAMES[:4]) if rng.random() < 0.6 else rng.sample(NAMES, rng.randint(3, 6))
            game_id = str(UUID(int=rng.getrandbits(128), version=4))
            _espinas(session, rng, players, night, game_id, memory=0.78 + 0.16 * number / count)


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
    steps: list[Step] = [(games.OPEN, opening)]
    game = replay(opening)
    while move := random_move(game, rng, cards, memory):
        facts = move(game)
        steps.append((games.move_name(move), facts))
        game = after(game, facts)
    games.record(session, ESPINAS, steps, now=now, origin="simulated", game_id=game_id)
