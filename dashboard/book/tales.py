"""Stories, as the data that templates/tale.typ sets."""

from typing import Any

from dashboard.stories.tale import Line, Part, Passage, Tale

Data = dict[str, Any]


class Tales:
    """Gathers the drawings of the stories that it is given, since the data only names them."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    @property
    def drawings(self) -> dict[str, str]:
        return {name: svg for svg, name in self._names.items()}

    def tale(self, tale: Tale) -> Data:
        return {
            "kicker": tale.kicker,
            "title": tale.title,
            "lead": tale.lead,
            "art": self._art(tale.art),
            "parts": [self._part(part) for part in tale.written],
        }

    def passage(self, passage: Passage) -> Data:
        return {
            "heading": passage.heading.spans,
            "mark": passage.mark,
            "tone": passage.tone,
            "art": [self._art(svg) for svg in passage.art],
            "lines": [_line(line) for line in passage.written],
            "beside": [_line(line) for line in passage.beside],
        }

    def _part(self, part: Part) -> Data:
        return {
            "heading": part.heading,
            "layout": part.layout,
            "art": self._art(part.art),
            "legend": [line.spans for line in part.legend],
            "passages": [self.passage(passage) for passage in part.passages],
        }

    def _art(self, svg: str) -> str | None:
        return self._names.setdefault(svg, f"{len(self._names)}.svg") if svg else None


def _line(line: Line) -> Data:
    return {"voice": line.voice, "label": line.label, "paragraphs": line.paragraphs}
