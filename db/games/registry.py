"""The games that Velada plays. Code that serves every game looks it up here, by the name in `game.kind`."""

from typing import Any

from db.games.espinas import ESPINAS
from db.games.game_type import GameType
from db.games.spirit import SPIRIT

GAME_TYPES: dict[str, GameType[Any]] = {game_type.name: game_type for game_type in (ESPINAS, SPIRIT)}
