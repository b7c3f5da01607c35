import re
import string
from html import unescape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dashboard.shell.i18n import speaking
from dashboard.stories import ended
from dashboard.stories.html import article, standalone
from dashboard.stories.markdown import markdown
from dashboard.stories.tale import Line, Part, Passage, Tale
from tests.dashboard.stories.reading import Read, rendered
from tests.db.evenings import AWKWARD, eventful

PIECES = [
    *string.punctuation,
    " ",
    "    ",
    "\n",
    "\n\n",
    "a",
    "1",
    "é",
    "1. ",
    "- ",
    "<b>",
    "&amp;",
    "---",
    "```",
]
typed = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(str.strip).filter(bool)


def everywhere(text):
    lines = tuple(Line(text, voice, label) for voice in ("prose", "card") for label in ("", text))
    passages = (Passage(Line(text), lines, "01:00", beside=lines),)
    return Tale(text, text, text, (Part("Cast", passages, "cast"), Part("Night", passages)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "places"),
    [(lambda tale: Read(article(tale)), 29), (lambda tale: rendered(markdown(tale)), 21)],
    ids=["html", "markdown"],
)
@settings(derandomize=True, deadline=None, max_examples=200)
@given(text=typed)
@example(text=AWKWARD)
@example(text="a\n\n  - b\u2028 1. c")
@example(text="a | b\n--|--\n# c\n===\n\n    d\n[e]: f\n<script>g</script>")
def test_typed_text_stays_text(read, places, text):
    plain, tried = read(everywhere("Ж")), read(everywhere(text))
    assert plain.text.count("Ж") == places
    assert tried.text == plain.text.replace("Ж", " ".join(text.split()))
    assert tried.tags - {"br"} == plain.tags


@pytest.mark.parametrize(
    "write", [article, lambda tale: MarkdownIt().render(markdown(tale))], ids=["html", "markdown"]
)
def test_a_mark_holds_whole_words_whatever_their_case_and_changes_no_text(write):
    text = "*MUÑECA* rota, <b>muñecas</b>\n1. big\nred doll, a doll"
    line = Line(text, "prose", missed=("muneca",), wrong=("big red", "doll"))
    html = str(write(Tale("", "T", "", (Part("", (Passage(lines=(line,)),)),))))
    assert re.findall("<(ins|del)>(.*?)<", html) == [
        ("ins", "MUÑECA"), ("del", "big"), ("del", "red doll"), ("del", "doll"),
    ]  # fmt: skip
    assert text in unescape(re.sub("<[^>]*>", "", html))


def test_markdown_disarms_what_github_would_link_and_leaves_plain_prose_alone():
    text = markdown(everywhere("See www.a.example, http://b.example :smile: :+1: $x$"))
    assert re.findall(r"www\.|http:/|(?<!\\):[s+]|(?<!\\)\$", text) == []
    assert "\nAt 02:15 (well, nearly), O'Neil's half-elf ran!\n" in markdown(
        everywhere("At 02:15 (well, nearly), O'Neil's half-elf ran!")
    )


def test_the_html_file_needs_nothing_else_and_speaks_the_readers_language(store):
    with speaking("fr"):
        file = standalone(ended.tale(store, eventful("</style></title><img src=x>").save(store)))
    read = Read(file)
    assert "href" not in read.attributes
    assert set(re.findall(r'\ssrc="(.{19})', file)) == {"data:image/svg+xml;"}
    assert re.findall(r"url\((.{10})", file) == ["data:font/"] * 2
    assert '<html lang="fr">' in file
    read.in_order("@media print", "14 mars 2026", "<img src=x>", "Quinze ans plus tard")
