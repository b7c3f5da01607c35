"""The night's recordings on its story's page."""

from markupsafe import Markup

from dashboard.play.espinas import voices
from dashboard.play.templates import macro
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.view import view


def show(game_id: str) -> None:
    if not voices.any_in(ui.store(), game_id):
        return
    tellings = voices.tellings(ui.store(), game_id, view(log.load(ui.store(), ESPINAS, game_id).state))
    player = macro("espinas/voices/player.html", "player")(tellings, voices.download(game_id))
    html = Markup('<div class="play">{}</div>').format(player)
    ui.component("mountVoices")(key="voices", data={"html": str(html)})


def links(game_id: str) -> None:
    if voices.any_in(ui.store(), game_id):
        routes.link("game", t("voices.title"), id=game_id, panel=voices.PANEL.name)


def deletion_warning(game_id: str) -> str:
    return f"\n{t('voices.go_too')}" if voices.any_in(ui.store(), game_id) else ""
