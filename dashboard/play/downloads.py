"""What can be taken away from an ended game or a Journey. Plain addresses, which outlive any session."""

from base64 import b64encode
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from dashboard.shell.i18n import language, t
from dashboard.stories import ended, titles
from dashboard.stories.html import article
from dashboard.stories.picture import png
from db.archive import history, plays
from db.sqlite.store import Store

ADDRESS = "/velada/story"
SUFFIXES = ("html", "md")


def story(store: Store, game_id: str) -> Markup:
    """For a page that has a heading of its own."""
    return article(ended.tale(store, game_id), level=2)


def suggested_titles(store: Store, game_id: str) -> list[str]:
    return titles.suggestions(history.entry(store, game_id))


class Picture(NamedTuple):
    address: str  # which holds the picture itself
    name: str
    title: str


def picture(store: Store, game_id: str) -> Picture:
    entry, data = history.entry(store, game_id), b64encode(png(store, game_id)).decode()
    return Picture(f"data:image/png;base64,{data}", f"{entry.kind}-{entry.day}.png", titles.title(entry))


def downloads(suffixes: tuple[str, ...] = SUFFIXES, /, **which: str) -> dict[str, str]:
    """Each label's address, for a game's `id` or a `journey`."""
    return {
        t(f"archive.download_{suffix}"): f"{ADDRESS}.{suffix}?{urlencode({**which, 'lang': language()})}"
        for suffix in suffixes
    }


def of_game(store: Store, game_id: str) -> dict[str, str]:
    from db.formats import bgstats  # late: it brings the file readers with it

    play = plays.play(store, game_id)
    sent = {} if play.result == "abandoned" else {t("archive.bg_stats"): bgstats.link(play)}
    return downloads(id=game_id) | sent
