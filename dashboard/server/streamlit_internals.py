"""All that Velada's Python does to Streamlit with no public API. Check this file before upgrading Streamlit.

The browser's half is static/js/streamlit_pages.js.
"""

from pathlib import Path

import streamlit as st
from streamlit import config

_STATIC = Path(st.__file__).parent / "static"
# Streamlit takes the theme that it last stored, or else the system's, and looks again after printing.
# So what it stored is dropped, and Velada's theme is passed off as the system's.
_FOLLOW_THEME = """{
  const match = matchMedia, root = document.documentElement;
  const ifDark = () => (root.dataset.theme === "dark" ? "all" : "not all");
  matchMedia = (query) => match(query === "(prefers-color-scheme: dark)" ? ifDark() : query);
  addEventListener("themechange", () => dispatchEvent(new Event("afterprint")));
  try { localStorage.removeItem(`stActiveTheme-${location.pathname}-v2`); } catch { /* It is blocked. */ }
}"""


def ignore_config_files() -> None:
    """Settings that the user keeps for other Streamlit apps could restyle or break Velada's pages."""
    config.get_config_files = lambda file_name: []


def font(name: str) -> Path:
    """Guests get Streamlit's fonts without Streamlit, so that all screens look alike."""
    return next((_STATIC / "static" / "media").glob(f"{name}.*"))


def index_page(before_scripts: str, after_styles: str, after_body: str) -> str:
    """Streamlit's page with our markup in it, so that our styles are there at the first paint."""
    # Streamlit's notice of a lost connection is in English, and takes the keyboard from whoever is typing.
    settings = "{ BACKEND_BASE_URL: location.origin, HOST_CONFIG: { blockErrorDialogs: true } }"
    script = f"window.__streamlit = {settings}; {_FOLLOW_THEME}"
    first = f'<meta charset="utf-8">{before_scripts}<script>{script}</script>'
    page = (_STATIC / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>Streamlit</title>", "<title>Velada</title>")
    page = page.replace("<head>", f"<head>{first}").replace("</head>", f"{after_styles}</head>")
    return page.replace("</body>", f"{after_body}</body>")
