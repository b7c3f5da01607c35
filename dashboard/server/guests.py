"""All that an invitation opens: one light page, its styles and scripts, and the websocket. No Streamlit."""

import hashlib
import re
import secrets
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from dashboard.play.guest import Guest
from dashboard.play.invitations import Invitations, invitations_in
from dashboard.play.templates import TEMPLATES
from dashboard.server import guard, page, streamlit_internals
from dashboard.server.connection import Connection
from dashboard.server.guesses import Guesses
from dashboard.shell import i18n, ui
from dashboard.shell.addresses import WEBSOCKET

JOIN, TYPED_CODE = "/join/", "/join"
LARGEST = 64 * 1024  # bytes in a message
KEPT = 7 * 24 * 3600  # seconds, for the cookie. The invitation lapses long before.
FONTS = ("SourceSansVF-Upright", "SourceSerifVariable-Roman")


def app(folder: Path, port: int, public_url: str) -> ASGIApp:
    cookie = f"velada-guest-{port}"  # Cookies ignore ports.

    async def index(request: Request) -> Response:
        code, token = _credentials(request, cookie)
        response = _page(request, public_url)
        value = f"{code}.{token or secrets.token_hex(16)}"
        response.set_cookie(cookie, value, KEPT, httponly=True, samesite="lax", secure=bool(public_url))
        return response

    async def connect(socket: WebSocket) -> None:
        code, token = _credentials(socket, cookie)
        device = _device(token)
        await Connection(
            socket, folder, lambda first: Guest(ui.store(), code, device, first.game), device
        ).run()

    async def font(name: str, _: Request) -> Response:
        return FileResponse(streamlit_internals.font(name))

    async def refuse(request: Request, _: Exception) -> Response:
        return _page(request, public_url, "elsewhere")

    routes = [
        Route("/", index),
        Route(JOIN + "{code}", index),
        WebSocketRoute(WEBSOCKET, connect),
        *(Route(f"/velada/{name}.woff2", partial(font, name)) for name in FONTS),
        *page.assets(),
    ]
    inside = Starlette(routes=routes, exception_handlers={404: refuse, 405: refuse})
    inside.router.redirect_slashes = False
    return _InvitationGuard(inside, invitations_in(folder), cookie)


class _InvitationGuard(guard.Guard):
    def __init__(self, inside: ASGIApp, invitations: Invitations, cookie: str) -> None:
        super().__init__(inside, key=None)
        self._invitations, self._cookie, self._guesses = invitations, cookie, Guesses()

    def _answer(self, request: HTTPConnection) -> Response | None:
        public_url, path = self._invitations.public_url, request.scope["path"]
        if refusal := guard.foreign(request, True, public_url):
            return refusal
        code, token = _credentials(request, self._cookie)
        if path == TYPED_CODE:
            return self._try_short_code(request, request.query_params.get("code", ""))
        if self._invitations.admitting(code, _device(token)):
            wrong_socket = request.scope["type"] == "websocket" and not (token and path == WEBSOCKET)
            return _page(request, public_url, "elsewhere") if wrong_socket else None
        if code in self._invitations.closed_codes or not self._invitations.all:
            return _page(request, public_url, "closed")
        return (
            self._try_short_code(request, code)
            if path.startswith(JOIN)
            else _page(request, public_url, "renewed")
        )

    def _try_short_code(self, request: HTTPConnection, typed: str) -> Response:
        """It leads to the invitation's link, which needs no limit."""
        client, public_url = request.client.host if request.client else "", self._invitations.public_url
        if not self._guesses.allows(client):
            return _page(request, public_url, "guessing")
        found = self._invitations.of_short_code("".join(filter(str.isalnum, typed)))
        if found and not self._guesses.is_spent(found.short_code):
            return RedirectResponse(JOIN + found.code, 303)
        self._guesses.count_wrong(client, [each.short_code for each in self._invitations.all])
        return _page(request, public_url, "wrong")


def _credentials(request: HTTPConnection, cookie: str) -> tuple[str, str]:
    """The code that a device was invited with, and the secret by which it is known."""
    code, _, token = request.cookies.get(cookie, "").partition(".")
    path = request.scope["path"]
    code = path.removeprefix(JOIN) if path.startswith(JOIN) else code
    return code, token if re.fullmatch("[0-9a-f]{32}", token) else ""


def _device(token: str) -> str:
    """A digest, so that the invitation's file holds nothing that takes a seat."""
    return hashlib.sha256(token.encode()).hexdigest()


def _page(request: HTTPConnection, public_url: str, refusal: str = "") -> Response:
    lang = i18n.of_request(request.cookies, request.headers)
    with i18n.speaking(lang):
        html = TEMPLATES.get_template("guest.html").render(
            lang=lang,
            refusal=refusal,
            typed_code=TYPED_CODE,
            largest=LARGEST,
            theme=page.THEME,
            first=page.FIRST,
            notices=page.notices(),
        )
    private = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
    status = 429 if refusal == "guessing" else 403 if refusal else 200
    return HTMLResponse(html, status, page.headers(request, public_url=public_url) | private)
