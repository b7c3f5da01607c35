"""The ended games: newest first, searched, ranked, or made into a book."""

import re
from contextlib import suppress

import streamlit as st
from markupsafe import Markup

from dashboard.screens import address, book, entries
from dashboard.screens.charts import panel
from dashboard.screens.game_names import game_names
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.stories import outcome
from dashboard.stories.tale import dotted
from db.archive import history, search
from db.archive.history import Entry
from db.archive.stats import Scope
from engine.errors import VeladaError

BEFORE, EXCERPT = 60, 180  # characters


def show() -> None:
    with ui.row("history-bar"):
        ui.heading(t("page.history"))
        views = {"games": t("history.games"), "ranking": t("history.ranking"), "book": t("book.view")}
        view = address.choice(t("page.history"), views, "view")
    if view == "ranking":
        _ranking()
    elif view == "book":
        book.show()
    else:
        _games()


def _games() -> None:
    with ui.row("history-filters"):
        query = address.query(t("history.search"), "q")
        kinds = {"both": t("history.both"), **game_names()}
        chosen = address.choice(t("history.game"), kinds, "game")
    kind = None if chosen == "both" else chosen
    if query:
        page = search.search(ui.store(), query, kind, address.page())
        caption = t("history.found", n=page.total) if page.total else t("history.not_found")
    else:
        page = history.latest(ui.store(), kind, address.page())
        if not page.total:
            _empty(t("history.empty"), t("history.empty_lead"))
            return
        caption = t("history.count", n=page.total)
    address.pager(caption, page.number, page.last)
    with st.container(key="entries"):
        for entry in page.entries:
            entries.card(entry, excerpt=_excerpt(entry, query) if query else "")


def _ranking() -> None:
    boards = {board.key: board for board in history.boards(ui.store())}
    if not boards:
        _empty(t("history.no_ranking"), t("history.no_ranking_lead"))
        return
    names = {name: outcome.board_name(board.mode, board.starter) for name, board in boards.items()}
    board = boards[address.choice(t("stats.mode"), names, "mode")]
    ranking = history.ranking(ui.store(), board, address.page())
    page = ranking.page
    with st.container(key="ranking"):
        with st.container(key="ranked"):
            unranked = page.total - ranking.ranked
            after = t("history.unranked", n=unranked) if unranked else ""
            address.pager(dotted(t("history.ranked", n=ranking.ranked), after), page.number, page.last)
            for entry in page.entries:
                entries.card(entry, rank=str(ranking.ranks.get(entry.id, "–")))
        panel("scores", Scope(board))


def _empty(title: str, lead: str) -> None:
    with st.container(key="sheet-empty"):
        ui.heading(title, lead, 2)
        with ui.row():
            routes.link("home", t("history.play"))
            routes.link("data", t("history.add_past"))


def _excerpt(entry: Entry, query: str) -> Markup:
    text = ""
    with suppress(VeladaError):  # one damaged game must not hide the others; its own page says what is wrong
        text = " ".join(search.passage(ui.store(), entry, query).split())
    sought = search.wanted(query)
    pieces = re.split(r"([\w\u0300-\u036f]+)", text)
    hits = [any(search.finds(word, piece) for word in sought) for piece in pieces]
    if not any(hits):
        return Markup()
    lead = len("".join(pieces[: hits.index(True)]))
    start, at, shown = max(0, lead - BEFORE), 0, []
    for piece, hit in zip(pieces, hits, strict=True):
        if start <= at < start + EXCERPT:
            shown.append(Markup("<mark>{}</mark>").format(piece) if hit else piece)
        at += len(piece)
    ends = ("…" if start else "", "…" if len(text) > start + EXCERPT else "")
    return Markup('<p class="entry-excerpt">{1}{0}{2}</p>').format(Markup().join(shown), *ends)
