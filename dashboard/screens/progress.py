"""How far an unfinished game has come. It counts only what the whole table has seen."""

from collections.abc import Callable

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import log
from db.games.espinas import ESPINAS
from db.games.lobby import Heading
from db.games.spirit import SPIRIT
from engine.errors import VeladaError
from engine.spirit.counting import EXCHANGES


def progress(game: Heading) -> str:
    """Empty for a damaged game: its own page says what is wrong, and offers the backups."""
    try:
        return PROGRESS[game.kind](game.id)
    except VeladaError:
        return ""


def _espinas(game_id: str) -> str:
    game = log.load(ui.store(), ESPINAS, game_id).state
    if not game.regressions:
        return t("home.progress.scenes", n=len(game.scenes), total=len(game.times))
    return t("home.progress.regression", n=len(game.regressions), total=len(game.times))


def _spirit(game_id: str) -> str:
    game = log.load(ui.store(), SPIRIT, game_id).state
    if game.phase == "exchanges":
        return t("home.progress.exchange", n=len(game.past) + 1, total=EXCHANGES)
    return t("home.progress.revelation")


PROGRESS: dict[str, Callable[[str], str]] = {"espinas": _espinas, "spirit": _spirit}
