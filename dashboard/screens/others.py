"""What draws each page but Home."""

from collections.abc import Callable

from dashboard.screens import charts, data, decks, game, history, more, player, players, rulings, story
from dashboard.screens.espinas import setup as espinas
from dashboard.screens.spirit import journey
from dashboard.screens.spirit import setup as spirit

SCREENS: dict[str, Callable[[], None]] = {
    "espinas": espinas.show,
    "spirit": spirit.show,
    "game": game.show,
    "history": history.show,
    "story": story.show,
    "charts": charts.show,
    "journey": journey.show,
    "decks": decks.show,
    "players": players.show,
    "player": player.show,
    "rulings": rulings.show,
    "data": data.show,
    "more": more.show,
}
