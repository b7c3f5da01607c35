"""The owner's routes for recordings. They do not use the play screen's socket, so no tap waits for them."""

import asyncio
from base64 import b64encode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from dashboard.play import recorders
from dashboard.play.espinas import voices
from dashboard.play.templates import TEMPLATES
from dashboard.server.connection import CLOSED, HEARTBEAT, POLL
from dashboard.server.page import STATIC
from dashboard.shell import i18n, ui
from dashboard.shell.addresses import RECORDER, VOICE_FILE, VOICE_TAKE
from dashboard.stories import titles
from db.archive import history
from db.games import lobby, log
from db.games.espinas import ESPINAS
from db.sqlite import recordings
from db.sqlite.autobackup import file_stamp
from engine.errors import VeladaError
from engine.espinas.view import View, view

# recorder.js tells these apart. Any other refusal is a fault of the disk.
STATUS = {"no_such_recording": 404, "no_such_game": 404, "recording_too_long": 413, "db_locked": 503}
SHEETS = ("theme", "base", "controls", "espinas", "voices")


def routes(folder: Path) -> list[BaseRoute]:
    return [
        WebSocketRoute(RECORDER, partial(_recorder, folder)),
        Route(VOICE_TAKE, _route(_take)),
        Route(VOICE_TAKE, _route(_piece), methods=["PUT"]),
        Route(VOICE_FILE, _route(_file)),
    ]


async def _recorder(folder: Path, socket: WebSocket) -> None:
    """The browser says whether its microphone is open, and is told which Time to record."""
    await socket.accept()
    with recorders.joined(socket.query_params.get("id", "")) as recorder:
        # If directing fails the socket closes, so the browser knows that it is cut off.
        async with asyncio.TaskGroup() as tasks:
            directing = tasks.create_task(_direct(folder, socket, recorder))
            with suppress(*CLOSED):
                async for message in socket.iter_text():
                    recorders.set_live(recorder, message == "live")
            directing.cancel()


async def _direct(folder: Path, socket: WebSocket, recorder: recorders.Recorder) -> None:
    """It watches the database, since a hidden tab is not painted and phones may play on without it."""
    time: str | None = ""
    read, sent = None, None
    for polls in count():
        if (stamp := file_stamp(folder)) != read or not polls % HEARTBEAT:
            with suppress(VeladaError):
                time, read = await run_in_threadpool(_being_told, recorder.game), stamp
        waits = recorders.of_game(recorder.game)[-1] is not recorder
        order = {"off": recorder.stopped or time is None, "time": "" if waits else time}
        if order != sent:
            with suppress(*CLOSED):
                await socket.send_json(sent := order)
        await asyncio.sleep(POLL)


def _being_told(game_id: str) -> str | None:
    """A Time, or "" between the Exploration and the ending. None once the game is over or deleted."""
    if not lobby.find_heading(ui.store(), game_id) or (seen := _view(game_id)).face_up:
        return None
    return seen.now if seen.stage == "exploration" else ""


def _view(game_id: str) -> View:
    return view(log.load(ui.store(), ESPINAS, game_id).state)


def _route(answer: Callable[[Request, str, bytes], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        asked, body = request.query_params, b""
        async for chunk in request.stream():
            if len(body := body + chunk) > recordings.MOST_BYTES:
                break
        with i18n.speaking(i18n.supported(asked.get("lang")) or "en"):
            try:
                response = await run_in_threadpool(answer, request, asked.get("id", ""), body)
            except VeladaError as error:
                response = PlainTextResponse(i18n.explain(error), STATUS.get(error.key, 507))
        response.headers["Cache-Control"] = "no-store"  # Undo may turn its Scene face down again.
        return response

    return endpoint


def _take(request: Request, game_id: str, _: bytes) -> Response:
    take = recordings.take_named(request.query_params.get("name", ""))
    if not voices.may_hear(_view(game_id), take):
        raise VeladaError("no_such_recording")
    return Response(recordings.read(ui.store().folder, game_id, take.name), media_type=take.media_type)


def _piece(request: Request, game_id: str, piece: bytes) -> Response:
    take, at = recordings.take_named(request.query_params.get("name", "")), request.query_params.get("at", "")
    if not (at.isdecimal() and len(at) < 10) or (not int(at) and take.time not in _view(game_id).marks):
        raise VeladaError("no_such_recording")
    recordings.append(ui.store().folder, game_id, take.name, int(at), piece)
    return Response(status_code=204)


def _file(_: Request, game_id: str, __: bytes) -> Response:
    def inline(take: recordings.Take) -> str:
        audio = b64encode(recordings.read(ui.store().folder, game_id, take.name)).decode()
        return f"data:{take.media_type};base64,{audio}"

    seen = _view(game_id)
    if not (seen.face_up and (tellings := voices.tellings(ui.store(), game_id, seen, inline))):
        raise VeladaError("no_such_recording")
    entry = history.entry(ui.store(), game_id)
    html = TEMPLATES.get_template("espinas/voices/file.html").render(
        title=titles.title(entry),
        kicker=titles.kicker(entry),
        tellings=tellings,
        styles=Markup().join(_static(f"{name}.css") for name in SHEETS),
        script=_static("js/voices.js"),
    )
    return HTMLResponse(
        html, headers={"Content-Disposition": f'attachment; filename="espinas-{entry.day}-voices.html"'}
    )


def _static(name: str) -> Markup:
    return Markup((STATIC / name).read_text(encoding="utf-8"))
