"""A tale as Markdown."""

import re

from dashboard.shell.i18n import t
from dashboard.stories.tale import Line, Part, Passage, Tale, dotted

# Whatever CommonMark or its usual extensions would act on. Other punctuation stays bare, and so readable.
_ACTIVE = re.compile(
    r"""[\\`*_\[\]<>&#|~$^{}@=]
    | ^[-+:]                            # a list, a rule or a definition
    | :(?=[^\s\d]|\d+[a-z_:])           # an address or an emoji's name, but not a Time
    | (?<=www)\.""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def markdown(tale: Tale) -> str:
    blocks = [f"# {_inline(tale.title)}", _inline(tale.kicker), _inline(tale.lead)]
    for part in tale.written:
        blocks += _part(part)
    return "\n\n".join(filter(None, [*blocks, "---", _inline(t("tale.colophon"))])) + "\n"


def _part(part: Part) -> list[str]:
    blocks = [f"## {_inline(part.heading)}"] if part.heading else []
    if part.layout == "cast":
        return [*blocks, "\n".join(_member(passage) for passage in part.passages)]
    for passage in part.passages:
        if passage.heading:
            blocks.append(f"### {_inline(dotted(passage.mark, passage.heading))}")
        elif passage.mark:
            blocks.append(f"### {_inline(passage.mark)}")
        blocks += [_line(line) for line in passage.written]
    return blocks


def _member(passage: Passage) -> str:
    said = (_inline(line.text) for line in passage.written)
    return "- " + dotted(f"**{_inline(passage.heading)}**", *said)


def _line(line: Line) -> str:
    return "\n\n".join(
        _paragraph(line, text, "" if at else line.label) for at, text in enumerate(line.paragraphs)
    )


def _paragraph(line: Line, text: str, label: str) -> str:
    rows = [_escaped(row) for row in text.splitlines()]
    if label:
        rows[0] = f"**{_inline(label)}** {rows[0]}"
    quote = "> " if line.voice == "card" else ""
    # Two spaces keep a line break that was typed.
    return "  \n".join(quote + row for row in rows)


def _inline(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _escaped(row: str) -> str:
    """Without its indentation, which would make it code."""
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", row.strip()))
