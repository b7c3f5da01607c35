"""The play screens' Jinja environment. It escapes whatever a template prints."""

import threading
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from dashboard.play import recorders
from dashboard.play.espinas import night
from dashboard.play.espinas.marks import terms_in
from dashboard.shell.i18n import explain, language, listed, own_language_names, t
from dashboard.shell.templating import environment
from db.decks.spirit import picture
from engine import words
from engine.spirit import board

_ORDINARY_PAGE = SimpleNamespace(may=lambda *_: True)
_screen: ContextVar[SimpleNamespace] = ContextVar("screen")


def _numbered(names: Iterable[str], only: Container[int] | None = None) -> dict[int, str]:
    return {seat: name for seat, name in enumerate(names) if only is None or seat in only}


TEMPLATES = environment(Path(__file__).parent)
# These are globals because an imported macro cannot see the variables of the template that calls it.
TEMPLATES.globals.update(t=t, explain=explain, listed=listed, night=night, divination=board, vision=picture)
TEMPLATES.globals.update(language=language, own_language_names=own_language_names, recorders=recorders)
TEMPLATES.globals.update(this_screen=lambda: _screen.get(_ORDINARY_PAGE))
TEMPLATES.filters.update(terms_in=terms_in, numbered=_numbered)
TEMPLATES.globals.update(p=TEMPLATES.get_template("parts.html").module)


@contextmanager
def for_screen(**what: object) -> Iterator[None]:
    """Give the macros of parts.html these, as `this_screen()`, while one screen is rendered."""
    token = _screen.set(SimpleNamespace(**what))
    try:
        yield
    finally:
        _screen.reset(token)


def macro(file: str, name: str) -> Any:
    """For an ordinary page that shows a piece of the play screen."""
    return getattr(TEMPLATES.get_template(file).module, name)


@cache
def warm_up(lang: str) -> None:
    """Load the templates and the word lists while the players talk, so that no tap has to wait for them."""

    def load() -> None:
        for name in TEMPLATES.list_templates(extensions=["html"]):
            TEMPLATES.get_template(name)
        words.prepare(lang)

    threading.Thread(target=load, daemon=True).start()
