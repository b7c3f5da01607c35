"""A tale as HTML."""

from base64 import b64encode
from pathlib import Path

from markupsafe import Markup

from dashboard.shell.i18n import language, t
from dashboard.stories.tale import Line, Part, Passage, Tale

HERE = Path(__file__).parent
STATIC = HERE.parent / "static"
FONTS = {"normal": "im-fell-english.woff2", "italic": "im-fell-english-italic.woff2"}
NO_DIGITS = "U+0-2F, U+3B-FFFF"  # the 0 and 1 of this face read as o and I

_FILE = Markup("""<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<title>{title}</title>
<style>{styles}</style>
</head>
<body><main>{article}</main><footer>{colophon}</footer></body>
</html>
""")


def article(tale: Tale, level: int = 1) -> Markup:
    """For a page that links story.css. `level` is that of the title."""
    head = Markup('<header><p class="tale-kicker">{}</p>{}<p class="tale-verdict">{}</p></header>').format(
        tale.kicker, _heading(level, "title", tale.title), tale.verdict
    )
    parts = Markup().join(_part(part, level + 1) for part in tale.written)
    return Markup('<article class="tale">{}{}</article>').format(head, parts)


def standalone(tale: Tale) -> str:
    """One file that needs no other, and no network."""
    faces = (
        f"@font-face {{ font-family: Fell; font-style: {style}; unicode-range: {NO_DIGITS}; "
        f"src: url(data:font/woff2;base64,{b64encode((STATIC / 'fonts' / name).read_bytes()).decode()}); }}\n"
        for style, name in FONTS.items()
    )
    sheets = (file.read_text(encoding="utf-8") for file in (STATIC / "story.css", HERE / "paper.css"))
    styles = Markup("".join((*faces, *sheets)))
    values = {"title": tale.title, "article": article(tale), "colophon": t("tale.colophon")}
    return str(_FILE.format(lang=language(), styles=styles, **values))


def _heading(level: int, style: str, text: str) -> Markup:
    return Markup('<h{0} class="tale-{1}">{2}</h{0}>').format(level, style, text) if text else Markup()


def _part(part: Part, level: int) -> Markup:
    passages = Markup().join(_passage(passage, level + 1) for passage in part.passages)
    return Markup('<section>{}<div class="tale-{}">{}</div></section>').format(
        _heading(level, "part", part.heading), part.layout, passages
    )


def _passage(passage: Passage, level: int) -> Markup:
    mark = Markup('<span class="tale-mark">{}</span>').format(passage.mark) if passage.mark else ""
    lines = Markup().join(_line(line) for line in passage.written)
    return Markup('<div class="tale-passage" data-tone="{}">{}<div>{}{}</div></div>').format(
        passage.tone, mark, _heading(level, "heading", passage.heading), lines
    )


def _line(line: Line) -> Markup:
    label = Markup("<b>{}</b> ").format(line.label) if line.label else ""
    return Markup('<p class="tale-{}">{}{}</p>').format(line.voice, label, line.text)
