"""The routes that the owner's listener adds to Streamlit's, and that need the database."""

from pathlib import Path

from starlette.routing import Route, Router, WebSocketRoute
from starlette.websockets import WebSocket

from dashboard.play.owner import Owner
from dashboard.server import downloads, voices
from dashboard.server.connection import Connection
from dashboard.shell import ui
from dashboard.shell.addresses import PRINTED_TABLE, STORY_FILES, WEBSOCKET


def app(folder: Path) -> Router:
    async def connect(socket: WebSocket) -> None:
        await Connection(socket, folder, lambda _: Owner(ui.store())).run()

    stories = [Route(address, downloads.story) for address in STORY_FILES]
    files = [Route(PRINTED_TABLE, downloads.printed_table), *stories]
    return Router([WebSocketRoute(WEBSOCKET, connect), *files, *voices.routes(folder)])
