"""Recalling a Scene, as the whole table sees it."""

from functools import partial
from random import Random
from typing import Any

import streamlit as st
from markupsafe import Markup

from dashboard.screens.espinas import answers, characters, faces
from dashboard.screens.espinas.board import full_name
from dashboard.shell import ui
from dashboard.shell.i18n import listed, t
from dashboard.table.sitting import Sitting
from db.games import rulings
from engine.espinas import ending
from engine.espinas import regression as moves
from engine.espinas.state import DETAILS, Game
from engine.espinas.thorns import take_thorn
from engine.espinas.view import View


def draw(sitting: Sitting[Game], table: View) -> None:
    assert table.turn is not None
    ui.heading(t("espinas.draw.title", player=table.seats[table.turn].player), t("espinas.draw.lead"))
    if len(table.undrawn) == len(table.marks):
        ui.say(t("espinas.ritual.regression"), "ritual")
    sitting.button(
        t("espinas.draw.draw"), "draw", partial(moves.draw_time, rng=Random()), primary=True, shortcut="N"
    )
    if not table.dealt:
        times = {time: partial(moves.name_time, time=time) for time in table.undrawn}
        sitting.pills(t("espinas.draw.or_name"), "times", times)
    _outcome(sitting, table)


def finish(sitting: Sitting[Game], table: View) -> None:
    ui.heading(t("espinas.finish.title"), t("espinas.finish.lead"))
    sitting.button(t("espinas.finish.count"), "finish", ending.finish, primary=True, shortcut="N")
    _outcome(sitting, table)


def statement(sitting: Sitting[Game], table: View) -> None:
    regression = table.current
    seat, earlier = table.seats[regression.seat], regression.statement
    ui.heading(
        t("espinas.statement.title", player=seat.player, time=regression.time), t("espinas.statement.lead")
    )
    with st.container(key="reminders"):
        if earlier:
            ui.html(faces.verdicts(table, regression))
        if regression.location and regression.location.title:
            ui.html(faces.cards(regression.location))
        elif regression.looked:
            ui.say(
                t("espinas.statement.show_card", verifier=table.seats[regression.verifier].player), "warning"
            )

    def said() -> dict[str, Any]:
        taught = rulings.remembered(ui.store(), table.lang)
        return {"location": sitting.typed("where"), "event": sitting.typed("what"), "rulings": taught}

    with ui.form(sitting.key("draft")):
        boxes(sitting, table)
        ui.say(t("espinas.statement.who"), "ask")
        with ui.row("people"):
            for number, hero in enumerate(table.seats):
                move = partial(moves.make_statement, protagonist=number)
                sitting.button(
                    full_name(hero), f"hero-{number}", move, said, submit=True, shortcut=str(number + 1)
                )
    with ui.row("asides"):
        if not regression.looked:
            label = t("espinas.statement.look" if seat.truces else "espinas.statement.cannot_look")
            sitting.button(label, "look", moves.look_at_location, disabled=not seat.truces, shortcut="L")
        sitting.button(t("espinas.statement.give_up"), "give-up", take_thorn, shortcut="T")
    characters.reminder(table, regression.seat)


def boxes(sitting: Sitting[Game], table: View) -> None:
    """A retry starts from the words of the statement before it."""
    earlier, hint = table.current.statement, t("espinas.statement.hint")
    texts = {"where": earlier.location, "what": earlier.event} if earlier else {"where": "", "what": ""}
    with ui.row("said"):
        for name, text in texts.items():
            ui.field(t(f"espinas.statement.{name}"), sitting.key(name), text, placeholder=hint)


def verify(sitting: Sitting[Game], table: View) -> None:
    regression = table.current
    names = answers.names(table)
    private = table.dealt or regression.doubt
    ask = (
        "reward"
        if table.stage == "reward"
        else "doubt"
        if regression.doubt
        else "dealt"
        if private
        else "cards"
    )
    ui.heading(t("espinas.verify.title", **names), t(f"espinas.verify.{ask}", **names))
    ui.html(faces.verdicts(table, regression))
    if private:
        ui.say(t("espinas.reveal.key", **names), "warning")
        with ui.row():
            sitting.opener(t("espinas.reveal.show", **names), "key", primary=True, shortcut="N")
            sitting.opener(t("espinas.contest.open"), "contest", shortcut="K")
        return
    answers.buttons(sitting, table)
    with ui.row("asides"):
        sitting.opener(t("espinas.verify.see_key"), "warn", ("key", None), shortcut="V")
        sitting.opener(t("espinas.verify.type_cards"), "warn", ("correct", regression.time))
        sitting.opener(t("espinas.contest.open"), "contest", shortcut="K")


def wrong(sitting: Sitting[Game], table: View) -> None:
    regression = table.current
    can_pay = table.seats[regression.seat].truces > 0
    names = answers.names(table)
    ui.heading(
        t("espinas.wrong.title"), t("espinas.wrong.lead" if can_pay else "espinas.wrong.no_truce", **names)
    )
    ui.html(faces.verdicts(table, regression))
    with ui.row():
        label = t("espinas.wrong.retry" if can_pay else "espinas.wrong.cannot_retry")
        sitting.button(label, "retry", moves.retry, primary=can_pay, disabled=not can_pay, shortcut="N")
        sitting.button(t("espinas.wrong.thorn"), "thorn", take_thorn, primary=not can_pay, shortcut="T")
    with ui.row("asides"):
        sitting.opener(t("espinas.wrong.double_check", **names), "warn", ("key", None), shortcut="V")
        sitting.opener(t("espinas.contest.open"), "contest", shortcut="K")
    characters.reminder(table, regression.seat)


def contest(sitting: Sitting[Game], table: View) -> None:
    ui.heading(t("espinas.contest.open"), t("espinas.contest.lead"))
    if table.contestable:
        ui.html(faces.verdicts(table, table.current))
    for detail in DETAILS if table.contestable else ():
        name, answer = t(f"espinas.detail.{detail}"), table.current.answers[detail]
        with ui.row():
            for right in (True, False):
                if right != answer:
                    label = t("espinas.contest.right" if right else "espinas.contest.wrong", detail=name)
                    sitting.button(
                        label, f"contest-{detail}-{right}", partial(moves.contest, detail=detail, right=right)
                    )
            sitting.opener(t("espinas.vote.call", detail=name), "warn", ("vote", detail))
    sitting.closer()


def _outcome(sitting: Sitting[Game], table: View) -> None:
    if (outcome := table.outcome) is None:
        return
    block = Markup('<section class="outcome {}"><p>{}</p>{}</section>')
    if scene := outcome.scene:
        player, hero = table.seats[outcome.seat].player, table.seats[scene.narrator].name
        line = t("espinas.outcome.resolved", time=outcome.time, hero=hero, player=player, n=outcome.paid)
        typed = [card for card in (scene.location, scene.event) if card.title or card.key_terms]
        ui.html(block.format("seen", line, faces.cards(*typed) if typed else ""))
    elif thorn := outcome.thorn:
        lines = [t("espinas.outcome.failed", time=outcome.time)]
        still_dead = tuple(seat for seat in thorn.killed if not table.seats[seat].alive)
        for fate, seats in (("killed", still_dead), ("saved", thorn.saved)):
            if seats:
                lines.append(
                    t(
                        f"espinas.outcome.{fate}",
                        n=len(seats),
                        names=listed(table.seats[s].name for s in seats),
                    )
                )
        ui.html(block.format("skull", " ".join(lines), ""))
        if still_dead:
            characters.last_resorts(sitting, table)
    if table.contestable:
        sitting.opener(t("espinas.contest.open"), "contest", shortcut="K", type="tertiary")
