"""Games under way, for the pages on which another might be begun by mistake."""

from markupsafe import Markup

from dashboard.play import hub
from dashboard.shell import frame, routes, ui
from dashboard.shell.i18n import listed, long_date, t
from db.games import lobby
from db.games.lobby import Heading


def followed() -> list[Heading]:
    """Newest first. The page is drawn again when another screen begins or ends one."""
    unfinished = lobby.unfinished(ui.store())
    frame.watch("", hub.list_etag(unfinished))
    return unfinished


def title(game: Heading) -> str:
    """Such as "Espinas, unfinished · 4 of 10 Scenes told"."""
    from dashboard.screens.progress import progress  # late: the launch need not wait for both games' rules

    return " · ".join(filter(None, (t("home.unfinished", game=t(f"page.{game.kind}")), progress(game))))


def details(game: Heading) -> str:
    when = f"{long_date(game.day)}, {game.began:%H:%M}" if game.began else long_date(game.day)
    return t("home.begun", when=when, players=listed(game.players))


def offer(kind: str, unless: str | None = None) -> None:
    """`unless` is a game that the page offers in its own way."""
    games = sorted((game for game in followed() if game.id != unless), key=lambda game: game.kind != kind)
    for game in games[:1]:
        with ui.row("open-game"):
            ui.html(Markup('<p><b>{}</b></p><p class="quiet">{}</p>').format(title(game), details(game)))
            if ui.button(t("home.resume"), f"resume-{game.id}"):
                routes.go("game", id=game.id)
