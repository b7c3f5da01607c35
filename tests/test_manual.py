import argparse
import re
import runpy
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from dashboard import cli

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


def code_in_commands_page():
    parts = (part for _, token in inline(ROOT / "docs" / "commands.md") for part in token.children)
    return [part.content for part in parts if part.type == "code_inline"]


def flags_by_command(parser):
    """Such as {"velada": {"--port", ...}, "velada deck export": {"--spoilers"}, ...}."""
    flags = {flag for action in parser._actions for flag in action.option_strings if flag.startswith("--")}
    found = {parser.prog: flags - {"--help"}}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            if action.required:  # `velada deck` does nothing by itself
                del found[parser.prog]
            for command in action.choices.values():
                found |= flags_by_command(command)
    return found


def test_the_manual_shows_each_command_with_exactly_its_flags():
    shown = {}
    for code in code_in_commands_page():
        if command := re.match(r"velada( [a-z]+(?![\w-]))*", code):
            shown.setdefault(command[0], set()).update(re.findall(r"--[\w-]+", code))
    assert shown == flags_by_command(cli.parser())


def test_the_manual_and_the_help_show_each_task_of_run_py():
    run = runpy.run_path(str(ROOT / "run.py"))
    for text in ("\n".join(code_in_commands_page()), run["__doc__"]):
        assert set(re.findall(r"python run\.py ([a-z]+)", text)) == set(run["TASKS"])
