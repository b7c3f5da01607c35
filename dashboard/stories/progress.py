"""How far an unfinished game has come. It counts only what the whole table has seen."""

from dashboard.shell.i18n import t
from engine.espinas import state as espinas
from engine.spirit import state as spirit
from engine.spirit.counting import EXCHANGES


def of_espinas(game: espinas.Game) -> str:
    if not game.regressions:
        return t("home.progress.scenes", n=len(game.scenes), total=len(game.times))
    return t("home.progress.regression", n=len(game.regressions), total=len(game.times))


def of_spirit(game: spirit.Game) -> str:
    if game.phase == "exchanges":
        return t("home.progress.exchange", n=len(game.past) + 1, total=EXCHANGES)
    return t("home.progress.revelation")
