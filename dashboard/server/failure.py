"""The page that says why Velada could not start. It needs neither Streamlit nor the data folder."""

import threading
import webbrowser
from collections.abc import Callable
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from dashboard.shell import i18n

PATIENCE = 60  # seconds for the browser to open
PAGE = """<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>Velada</title>
<body style="background: #0d0a09; color: #d8cbb6; font: 1.2rem/1.5 sans-serif; max-width: 40rem;
margin: 3rem auto; padding: 1rem; overflow-wrap: anywhere"><h1>{}</h1><p>{}</p><p>{}</p>"""


def show(words: Callable[[], list[str]]) -> None:
    """The words are a heading and two paragraphs. They are served, as a sandboxed browser opens few files."""
    seen = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with i18n.speaking(i18n.preferred(None, self.headers.get("Accept-Language", ""))):
                page = PAGE.format(*map(escape, words()), lang=i18n.language())
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))
            seen.set()

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        link = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        seen.wait(PATIENCE)
        server.shutdown()
