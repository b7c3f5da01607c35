"""The three Exchanges. Fingers are on the Triangle, so this screen is dim and asks for nothing."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.spirit import counting, rules
from engine.spirit.facts import Piles
from engine.spirit.state import Game
from engine.spirit.view import View


def show(sitting: Sitting[Game], seen: View) -> None:
    last = len(seen.past) + 1 == counting.EXCHANGES
    ui.html(_stage(seen))
    with ui.row("spirit-onwards"):
        sitting.opener(t("spirit.answer.title"), "answer", shortcut="A")
        if not last:
            sitting.button(t("spirit.seance.next"), "next", rules.end_exchange, primary=True, shortcut="N")
        sitting.button(
            t("spirit.seance.reveal"), "onwards", rules.begin_revelation, primary=last, shortcut="V"
        )
    with ui.row("spirit-floor"):
        _prompt(t("spirit.seance.who_asks"))
        for seat in seen.mediums:
            sitting.button(seen.players[seat], f"floor-{seat}", partial(rules.give_floor, medium=seat))
        label = t("spirit.seance.refusal_used" if seen.refused else "spirit.seance.refuse")
        sitting.button(label, "refuse", rules.refuse_question, disabled=seen.refused, type="tertiary")
    with ui.row("spirit-count"):
        _prompt(t("spirit.seance.how_many"))
        for piles in counting.splits(counting.requirements_in_an_exchange(len(seen.players))):
            number = str(piles.fulfilled)
            sitting.button(
                number, f"count-{number}", partial(rules.end_exchange, piles=piles), shortcut=number
            )
        sitting.opener(t("spirit.other_numbers"), "counts", type="tertiary")


def other_counts(sitting: Sitting[Game], seen: View) -> None:
    usual = counting.requirements_in_an_exchange(len(seen.players))
    ui.heading(t("spirit.other_numbers"), t("spirit.seance.other_lead", n=usual))

    def counted() -> dict[str, object]:
        piles = Piles(sitting.typed("fulfilled") or 0, sitting.typed("forgotten") or 0)
        return {"piles": piles, "confirmed": True}

    with ui.form(sitting.key("counts")), ui.row():
        pieces.cards(t("spirit.fulfilled"), sitting.key("fulfilled"))
        pieces.cards(t("spirit.forgotten"), sitting.key("forgotten"))
        sitting.button(
            t("spirit.seance.confirm"), "confirm", rules.end_exchange, counted, primary=True, submit=True
        )
    sitting.closer()


def tally(seen: View) -> str:
    """The two piles and the running Listening value, as far as the table has counted."""
    notes = [t("spirit.seance.bonus")] if seen.bonus else []
    if seen.counted:
        piles = t("spirit.seance.piles", fulfilled=seen.piles.fulfilled, forgotten=seen.piles.forgotten)
        notes = [piles, *notes, t("spirit.seance.value", n=seen.listening)]
        if uncounted := len(seen.past) - seen.counted:
            notes.append(t("spirit.seance.uncounted", n=uncounted))
    return " · ".join(notes)


def _prompt(text: str) -> None:
    st.html(str(Markup('<p class="spirit-prompt">{}</p>').format(text)), width="content")


def _stage(seen: View) -> Markup:
    number, spirit = len(seen.past) + 1, seen.players[seen.spirit]
    if seen.current.medium is None:
        step = t("spirit.seance.floor", spirit=spirit)
    else:
        step = t("spirit.seance.asks", medium=seen.players[seen.current.medium], spirit=spirit)
    return Markup(
        '<div class="spirit-stage"><div class="spirit-triangle" aria-hidden="true">{}</div>'
        '<h1 class="heading" tabindex="-1">{}</h1><p class="spirit-step">{}</p><p>{}</p><p>{}</p></div>'
    ).format(
        "I" * number,
        t(f"spirit.exchange.{number}"),
        step,
        tally(seen),
        t("journey.level.experience_drawn", name=seen.experience) if seen.experience else "",
    )
