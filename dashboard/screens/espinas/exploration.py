"""Telling a Scene."""

from functools import partial

from dashboard.screens.espinas import faces
from dashboard.screens.espinas.board import full_name
from dashboard.screens.espinas.scene_fields import SceneFields
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.decks import library
from engine.espinas.exploration import dealt_cards, tell_scene
from engine.espinas.state import Game
from engine.espinas.view import View


def show(sitting: Sitting[Game], table: View) -> None:
    if table.dealt:
        _pass_to_narrator(sitting, table)
        return
    ui.heading(_title(table), _cue(table) or t("espinas.scene.optional"))
    _ritual(table)
    with ui.form(sitting.key("draft")):
        fields = boxes(sitting, table)
        ui.say(t("espinas.scene.who_narrated"), "ask")
        with ui.row("people"):
            for seat in _narrators(table):
                label, move = full_name(table.seats[seat]), partial(tell_scene, narrator=seat)
                sitting.button(
                    label, f"narrator-{seat}", move, fields.read,
                    submit=True, primary=not table.told, shortcut=str(seat + 1),
                )  # fmt: skip


def boxes(sitting: Sitting[Game], table: View) -> SceneFields:
    fields = SceneFields(sitting, deck=library.cards(ui.store(), table.deck) if table.deck else ())
    fields.draw()
    return fields


def narrate(sitting: Sitting[Game], table: View) -> None:
    """The dealt cards, for the narrator alone."""
    narrator = table.seats[sitting.subject]
    ui.heading(_title(table), t("espinas.scene.tell", player=narrator.player, name=narrator.name))
    ui.html(faces.cards(*sitting.see(dealt_cards), secret=True))
    ui.say(t("espinas.scene.yellow"), "quiet")
    with ui.form(sitting.key("dealt")):
        ui.field(t("espinas.scene.note"), sitting.key("note"), placeholder=t("espinas.scene.note_hint"))
        with ui.row():
            sitting.button(
                t("espinas.scene.told"), "told", partial(tell_scene, narrator=sitting.subject),
                lambda: {"note": sitting.typed("note")}, submit=True, primary=True, shortcut="N",
            )  # fmt: skip
            sitting.closer(submit=True)


def _pass_to_narrator(sitting: Sitting[Game], table: View) -> None:
    named = "" if table.turn is None else table.seats[table.turn].player
    ui.heading(
        _title(table),
        _cue(table) or t("espinas.scene.next" if named else "espinas.scene.choose", player=named),
    )
    _ritual(table)
    ui.say(t("espinas.scene.private"), "warning")
    ui.say(t("espinas.scene.who_narrates"), "ask")
    with ui.row("people"):
        for seat in _narrators(table):
            label = full_name(table.seats[seat])
            sitting.opener(label, "narrate", seat, primary=seat == table.turn, shortcut=str(seat + 1))
    if not table.told:
        ui.say(t("espinas.scene.remember"), "quiet")
        if table.starter:
            ui.say(t("espinas.starter_unofficial"), "quiet")


def _title(table: View) -> str:
    return t("espinas.scene.title", time=list(table.marks)[table.told])


def _cue(table: View) -> str:
    if table.told == 0 and table.turn is not None:
        return t("espinas.scene.first", player=table.seats[table.turn].player)
    if table.told + 1 == len(table.marks):
        return t("espinas.scene.last")
    return t("espinas.scene.black") if table.colour == "black" else ""


def _ritual(table: View) -> None:
    if not table.told:
        ui.say(t("espinas.ritual.exploration"), "ritual")


def _narrators(table: View) -> list[int]:
    return [table.turn] if not table.told and table.turn is not None else list(range(len(table.seats)))
