"""Asking whether a play is a game that is already here."""

import streamlit as st
from markupsafe import Markup

from dashboard.reports.import_report import differences
from dashboard.shell import ui
from dashboard.shell.i18n import listed, long_date, t
from db.archive.imports import Answer, Pair
from db.formats.record import Play

ASKED = 12  # one by one; the rest share an answer


def ask(pairs: list[Pair], key: str) -> dict[str, Answer]:
    """Only what the table has chosen: a question left open is asked again by the next import."""
    # Those with most at stake first.
    pairs = sorted(pairs, key=lambda pair: (pair.verdict == "lookalike", pair.updated is None))
    answers: dict[str, Answer | None] = {}
    with st.container(key="sheet-pairs"):
        ui.heading(t("data.pairs", n=len(pairs)), t("data.pairs_lead"), level=2)
        for_all = None
        if len(pairs) > 1:
            offered = {answer: t(f"data.for_all.{answer}") for pair in pairs for answer in pair.options}
            for_all = ui.choice(t("data.for_all.label"), offered, f"all-{key}")
        for number, pair in enumerate(pairs):
            answers[pair.key] = usual = for_all if for_all in pair.options else None
            if number < ASKED:
                with st.container(key=f"pair-{number}"):
                    show(pair)
                    options = {answer: label(pair, answer) for answer in pair.options}
                    box = f"pair-{key}-{pair.key}-{for_all}"
                    answers[pair.key] = ui.choice(
                        t("data.same_game"), options, box, usual, label_visibility="collapsed"
                    )
        if len(pairs) > ASKED:
            ui.say(t("data.more_pairs", n=len(pairs) - ASKED), "quiet")
    return {name: answer for name, answer in answers.items() if answer}


def show(pair: Pair, other: str = "file") -> None:
    game = pair.game
    markup = Markup('<p class="pair-game"><b>{}</b> · {}<span>{}</span></p>').format(
        long_date(game.date), outcome(game), listed(game.players)
    )
    if rows := differences(pair):
        head = Markup('<tr><td></td><th scope="col">{}</th><th scope="col">{}</th></tr>')
        row = Markup('<tr><th scope="row">{}</th><td>{}</td><td>{}</td></tr>')
        cells = head.format(t("data.side.here"), t(f"data.side.{other}")) + Markup().join(
            row.format(*each) for each in rows
        )
        markup += Markup('<table class="pair-differences">{}</table>').format(cells)
    ui.html(markup)


def label(pair: Pair, answer: Answer) -> str:
    only_gaps = answer == "update" and all(here == "—" for _, here, _ in differences(pair))
    return t("data.answer.fill" if only_gaps else f"data.answer.{answer}")


def outcome(play: Play) -> str:
    score = [] if play.score is None else [str(play.score)]
    return " · ".join([play.game.title(), t(f"result.{play.result}"), *score])
