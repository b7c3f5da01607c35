"""Streamlit's page with our styles and scripts in it, so they cost nothing a tap and no white flashes."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from dashboard.server import streamlit_internals
from dashboard.shell import i18n
from dashboard.shell.addresses import PAGES
from engine.text import LANGUAGES

STATIC = Path(__file__).parents[1] / "static"
# Sent as two files, since each request slows the launch. Later sheets outrank earlier ones.
SHEETS = {
    "play": (
        "theme", "base", "controls", "seats", "espinas", "night", "voices", "spirit", "seance", "levels",
        "zoom",
    ),
    "spare": ("pages", "journey", "archive", "data", "decks", "story"),  # a game in play does without these
}  # fmt: skip
MODULES = ("boxes", "connection", "keys", "room", "store")  # asked for before streamlit_pages.js imports them
THEME = Markup(f"<script>{(STATIC / 'js' / 'theme.js').read_text(encoding='utf-8')}</script>")
FIRST = Markup(
    '<script type="importmap">{"imports": {"velada/": "/velada/js/"}}</script>'
    '<script src="/velada/js/old-browsers.js"></script>'
)


ANCESTORS = "'self'"  # who may show these pages in a frame


def routes(ancestors: str = ANCESTORS) -> list[BaseRoute]:
    page = _page()

    async def index(request: Request) -> HTMLResponse:
        lang = i18n.of_request(request.cookies, request.headers)
        return HTMLResponse(
            page.replace('<html lang="en">', f'<html id="velada" lang="{lang}">'),
            headers=headers(request, ancestors),
        )

    return [*(Route(f"/{name}", index) for name in ("", *PAGES)), *assets()]


def headers(request: HTTPConnection, ancestors: str = ANCESTORS, public_url: str = "") -> dict[str, str]:
    """Whatever a library or a pasted text may try, the browser fetches from this server alone."""
    site = public_url or "http://" + re.sub(r"[^\w.:\[\]-]", "", request.headers["host"])
    sources = f"'self' 'unsafe-inline' 'unsafe-eval' data: blob: {site.replace('http', 'ws', 1)}"
    policy = f"default-src {sources}; frame-ancestors {ancestors}"
    return {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}


def assets() -> list[BaseRoute]:
    """Velada's own files, which guests get too. None holds a group's data."""

    async def icon(_: Request) -> FileResponse:
        return FileResponse(STATIC / "candle.svg")

    async def styles(request: Request) -> Response:
        names = SHEETS[Path(request.url.path).stem]
        joined = b"\n".join((STATIC / f"{name}.css").read_bytes() for name in names)
        return Response(joined, media_type="text/css", headers={"Cache-Control": "no-cache"})

    sheets = [Route(f"/velada/{name}.css", styles) for name in SHEETS]
    return [*sheets, Route("/favicon.png", icon), Mount("/velada", _Revalidated(directory=STATIC))]


def _page() -> str:
    last = '<link rel="stylesheet" href="/velada/play.css">'
    last += '<link rel="stylesheet" href="/velada/spare.css" data-spare>'
    last += "".join(f'<link rel="modulepreload" href="/velada/js/{name}.js">' for name in MODULES)
    last += '<script type="module" src="/velada/js/streamlit_pages.js"></script>'
    return streamlit_internals.index_page(str(THEME + FIRST), last, str(notices()))


def notices() -> Markup:
    readers = ", ".join(f"[lang={each}] > body .connection [lang={each}]" for each in LANGUAGES)
    style = Markup(f"<style>{readers} {{ display: inline; }}</style>")
    return style + Markup().join(map(_notice, ("offline", "over", "locked", "old")))


def _notice(trouble: str) -> Markup:
    """In every language, since it is needed just when the server cannot be asked."""
    texts = (Markup('<span lang="{}">{}</span>').format(each, _words(each)[trouble]) for each in LANGUAGES)
    return Markup('<p class="connection {}" role="alert">{}</p>').format(trouble, Markup().join(texts))


@cache
def _words(lang: str) -> dict[str, str]:
    """Not through the catalogues: the launch would wait for all three to be read."""
    return dict(tomllib.loads((i18n.LOCALES / lang / "play.toml").read_text(encoding="utf-8"))["connection"])


class _Revalidated(StaticFiles):
    """So that an upgrade's styles are never mixed with cached ones."""

    def file_response(self, *args: Any, **kwargs: Any) -> Any:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response
