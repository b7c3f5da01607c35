"""A tale as Markdown."""

import re

from dashboard.shell.i18n import t
from dashboard.stories.tale import Line, Part, Passage, Span, Tale, dotted

# Whatever CommonMark or its usual extensions would act on. Other punctuation stays bare, and so readable.
_ACTIVE = re.compile(
    r"""[\\`*_\[\]<>&#|~$^{}@=]
    | :(?=[^\s\d]|\d+[a-z_:])           # an address or an emoji's name, but not a Time
    | (?<=www)\.""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENING = re.compile(r"^(\d+(?=[.)])|(?=[-+:]))")  # of a list, a rule or a definition
_MARKS = {"": "{}", "missed": "<ins>{}</ins>", "wrong": "<del>{}</del>"}


def markdown(tale: Tale) -> str:
    blocks = [f"# {_inline(tale.title)}", _inline(tale.kicker), _inline(tale.lead)]
    for part in tale.written:
        blocks += _part(part)
    return "\n\n".join(filter(None, [*blocks, "---", _inline(t("tale.colophon"))])) + "\n"


def _part(part: Part) -> list[str]:
    blocks = [f"## {_inline(part.heading)}"] if part.heading else []
    blocks += map(_line, part.legend)
    if part.layout == "cast":
        return [*blocks, "\n".join(_member(passage) for passage in part.passages)]
    for passage in part.passages:
        if heading := dotted(_inline(passage.mark), " ".join(_marked(passage.heading.spans).split())):
            blocks.append(f"### {heading}")
        blocks += map(_line, passage.written)
        if passage.beside:
            blocks.append(_quoted("\n\n".join(map(_line, passage.beside))))
    return blocks


def _member(passage: Passage) -> str:
    said = (_inline(line.text) for line in passage.written)
    return "- " + dotted(f"**{_inline(passage.heading.text)}**", *said)


def _line(line: Line) -> str:
    # Two spaces keep a line break that was typed.
    paragraphs = ("  \n".join(_row(row) for row in _marked(spans).splitlines()) for spans in line.paragraphs)
    text = (f"**{_inline(line.label)}** " if line.label else "") + "\n\n".join(paragraphs)
    return _quoted(text) if line.voice == "card" else text


def _marked(spans: list[Span]) -> str:
    return "".join(_MARKS[mark].format(_escaped(text)) for text, mark in spans)


def _quoted(text: str) -> str:
    return "\n".join(f"> {row}" if row else ">" for row in text.split("\n"))


def _inline(text: str) -> str:
    return _row(_escaped(" ".join(text.split())))


def _row(row: str) -> str:
    """Without its indentation, which would make it code."""
    return _OPENING.sub(r"\1\\", row.strip())


def _escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)
