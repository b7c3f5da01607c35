"""Who may reach the dashboard: this machine alone, or on a LAN whoever holds the access key."""

import hashlib
import ipaddress
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from dashboard.shell import i18n
from dashboard.shell.network import same_secret

KEY_FILE, COOKIE = "access-key", "velada-key"
YEAR = 365 * 24 * 3600


def access_key(folder: Path, renew: bool = False) -> str:
    """Kept between starts, so that a phone's link goes on working."""
    from db.sqlite.connection import plain_errors  # Late, since SQLAlchemy can load while the browser does.

    path = folder / KEY_FILE
    with plain_errors(path):
        key = "" if renew or not path.exists() else path.read_text("ascii", "ignore").strip()
        if len(key) < 16 or not key.isalnum():
            key = secrets.token_hex(16)
            folder.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            path.write_text(key, "ascii")
    return key


class Guard:
    """Stands before every page, websocket and download."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self.app, self.key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._answer(HTTPConnection(scope)) if scope["type"] in ("http", "websocket") else None
        if answer is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        if refusal := foreign(request, lan=self.key is not None):
            return refusal
        if self.key is None:
            return None
        if same_secret(request.query_params.get("key", ""), self.key):
            # The key moves to a cookie and leaves the address bar.
            response = RedirectResponse("/", 303)
            response.set_cookie(_cookie(self.key), self.key, YEAR, httponly=True, samesite="lax")
            return response
        held = (value for name, value in request.cookies.items() if name.startswith(COOKIE))
        return None if any(same_secret(each, self.key) for each in held) else _refusal(request, "no_key", 403)


def foreign(request: HTTPConnection, lan: bool, public_url: str = "") -> Response | None:
    """The refusal of a request that was addressed to, or sent by, another site."""
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    if public_url:  # Some proxies pass the public name on, and some put their target's in its place.
        ours = (f"https://{host}" == public_url or _ours(host, lan=False)) and origin in (None, public_url)
    else:
        ours = _ours(host, lan) and (origin is None or origin.partition("://")[2] == host)
    return None if ours else _refusal(request, "foreign_host", 400)


def _ours(host: str, lan: bool) -> bool:
    """A public name is refused even on a LAN: a web page could point one at this machine."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name == "localhost" or (lan and name.endswith(".local")):
            return True
        return ipaddress.ip_address(name).is_loopback or lan
    except ValueError:
        return False


def _cookie(key: str) -> str:
    """Cookies ignore ports: under one name, the key of a demo or another folder would push out this one."""
    return f"{COOKIE}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def _refusal(request: HTTPConnection, reason: str, status: int) -> Response:
    with i18n.speaking(i18n.of_request(request.cookies, request.headers)):
        return PlainTextResponse(i18n.t(f"server.{reason}"), status)
