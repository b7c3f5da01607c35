from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def inline(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return [(before.type, token) for before, token in pairwise(tokens) if token.children]


def anchors(page):
    titles = (token.content.lower() for before, token in inline(page) if before == "heading_open")
    return {"".join(c for c in title if c.isalnum() or c in " -").replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    parts = (part for _, token in inline(page) for part in token.children)
    for link in filter(None, (part.attrs.get("href") or part.attrs.get("src") for part in parts)):
        if "://" not in link:
            file, _, anchor = unquote(link).partition("#")
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), link
