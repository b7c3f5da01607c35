"""The play screen of each game type, by its name."""

from typing import Any

from dashboard.play.espinas.ui import ESPINAS_UI
from dashboard.play.spec import GameUI
from dashboard.play.spirit.ui import SPIRIT_UI

GAME_UIS: dict[str, GameUI[Any]] = {ui.game_type.name: ui for ui in (ESPINAS_UI, SPIRIT_UI)}
