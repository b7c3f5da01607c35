"""A tale as HTML."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from markupsafe import Markup

from dashboard.shell.i18n import language, t
from dashboard.shell.templating import environment
from dashboard.stories.tale import Tale

HERE = Path(__file__).parent
STATIC = HERE.parent / "static"
FONTS = {"normal": "im-fell-english.woff2", "italic": "im-fell-english-italic.woff2"}

TEMPLATES = environment(HERE)
TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode()


def article(tale: Tale, level: int = 1) -> Markup:
    """For a page that links story.css. `level` is that of the title."""
    return Markup(_macros().article(tale, level))


def standalone(tale: Tale) -> str:
    """One file that needs no other, and no network."""
    fonts = {style: (STATIC / "fonts" / name).read_bytes() for style, name in FONTS.items()}
    styles = "".join(file.read_text(encoding="utf-8") for file in (STATIC / "story.css", HERE / "paper.css"))
    return str(_macros().standalone(tale, language(), fonts, styles, t("tale.colophon")))


def _macros() -> Any:
    return TEMPLATES.get_template("tale.html").module
