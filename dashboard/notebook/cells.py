"""What a notebook's cell shows. A board's styles are inline: an untrusted notebook drops any others."""

from functools import cache
from math import cos, sin, tau
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from dashboard.shell.i18n import listed, t
from dashboard.shell.templating import environment
from dashboard.stories.html import STATIC, article
from dashboard.stories.markdown import markdown
from dashboard.stories.tale import Tale


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)


@cache
def _templates() -> Environment:
    templates = environment(Path(__file__).with_name("templates"))
    templates.globals.update(t=t, listed=listed, on_ring=_on_ring)
    return templates


def _on_ring(turn: float, radius: int) -> tuple[int, int]:
    return round(radius * (1 + sin(turn * tau))), round(radius * (1 - cos(turn * tau)))


class Story(str):
    """Markdown, which a cell shows as the story itself."""

    _html: str

    @classmethod
    def of(cls, tale: Tale) -> "Story":
        story, styles = cls(markdown(tale)), Markup((STATIC / "story.css").read_text(encoding="utf-8"))
        story._html = render("story.html", article=article(tale, 2), styles=styles)
        return story

    def _repr_html_(self) -> str:
        return self._html
