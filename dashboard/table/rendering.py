"""A game's templates, filled in. Jinja escapes whatever they print."""

import threading
from collections.abc import Callable, Container, Iterable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dashboard.shell.i18n import explain, listed, t
from dashboard.table.espinas import night
from dashboard.table.host import Host, Sight
from dashboard.table.inviting import PANEL
from dashboard.table.marks import terms_in
from db.decks.spirit import picture
from engine import words
from engine.spirit import board

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(t=t, explain=explain, listed=listed, night=night, divination=board, vision=picture)

# Whether the screen being drawn may send this kind of tap, by this name. A macro has no context to ask.
May = Callable[[str, str], bool]
_may: ContextVar[May] = ContextVar("may", default=lambda *_: True)
TEMPLATES.globals.update(may=lambda kind, name: _may.get()(kind, name))


def _numbered(names: Iterable[str], only: Container[int] | None = None) -> dict[int, str]:
    return {seat: name for seat, name in enumerate(names) if only is None or seat in only}


TEMPLATES.filters.update(terms_in=terms_in, numbered=_numbered)


def render(host: Host[Any], sight: Sight[Any], may: May, **frame: object) -> str:
    handed = {"view": sight.view, "panel": sight.panel, "can": sight.can, "offered": sight.offered}
    handed |= {"viewer": sight.viewer, "guest": sight.guest, "phones": sight.phones}
    name = f"{host.kind.name}/{'game' if sight.viewer is None else 'seat'}.html"
    template = TEMPLATES.get_template("phones.html" if list(sight.panel[:1]) == [PANEL] else name)
    token = _may.set(may)
    try:
        return template.render(sight=sight, kind=host.kind.name, **handed, **host.helpers, **frame)
    finally:
        _may.reset(token)


def macro(file: str, name: str) -> Any:
    """For an ordinary page that shows a piece of the table."""
    return getattr(TEMPLATES.get_template(file).module, name)


@cache
def warm_up(lang: str) -> None:
    """Load the templates and the word lists while the table talks, so that no tap has to wait for them."""

    def load() -> None:
        for name in TEMPLATES.list_templates(extensions=["html"]):
            TEMPLATES.get_template(name)
        words.prepare(lang)

    threading.Thread(target=load, daemon=True).start()
