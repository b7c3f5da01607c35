"""The only screens that show a face-down Scene. Each is warned of first, and closes with the next move."""

from functools import partial
from typing import Any

from markupsafe import Markup

from dashboard.screens.espinas import answers, faces
from dashboard.screens.espinas.board import full_name
from dashboard.screens.espinas.scene_fields import SceneFields
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games import rulings
from engine.espinas import regression as moves
from engine.espinas.state import Game
from engine.espinas.view import View


def warn(sitting: Sitting[Game], table: View) -> None:
    panel, subject = sitting.subject
    names = {"time": subject} if panel == "correct" else answers.names(table)
    ui.heading(t("espinas.reveal.title"))
    ui.say(t(f"espinas.reveal.{panel}", **names), "warning")
    with ui.row():
        sitting.opener(t("espinas.reveal.go"), panel, subject, primary=True, shortcut="N")
        sitting.closer()


def key(sitting: Sitting[Game], table: View) -> None:
    regression = table.current
    scene = sitting.see(lambda game: game.scene(regression.time))
    ui.heading(t("espinas.key.title", **answers.names(table)), t("espinas.key.lead"))
    ui.html(faces.cards(scene.location, scene.event, secret=True) + faces.verdicts(table, regression))
    if table.stage != "wrong":
        answers.buttons(sitting, table, scene.event)
    with ui.row("asides"):
        for detail in ("location", "event"):
            name, answer = t(f"espinas.detail.{detail}"), regression.answers[detail]
            if answer is False and table.stage == "wrong":
                counts = answers.answer({detail: True})
                sitting.button(t("espinas.key.counts", detail=name), f"counts-{detail}", counts)
            if not answer:
                sitting.opener(t("espinas.vote.call", detail=name), "vote", detail)
        sitting.closer(t("espinas.reveal.close"), primary=table.stage == "wrong")


def vote(sitting: Sitting[Game], table: View) -> None:
    detail, regression = sitting.subject, table.current
    scene = sitting.see(lambda game: game.scene(regression.time))
    ui.heading(
        t("espinas.vote.call", detail=t(f"espinas.detail.{detail}")),
        t("espinas.vote.lead", **answers.names(table)),
    )
    if detail == "protagonist":
        shown = Markup('<p class="ritual secret">{}</p>').format(full_name(table.seats[scene.narrator]))
    else:
        shown = faces.cards(scene.location if detail == "location" else scene.event, secret=True)
    ui.html(shown + faces.verdicts(table, regression))
    ui.say(t("espinas.vote.how_many"), "ask")
    with ui.row("earned"):
        for ayes in range(len(table.seats) + 1):
            sitting.button(
                str(ayes), f"ayes-{ayes}", partial(moves.vote, detail=detail, ayes=ayes), shortcut=str(ayes)
            )
    sitting.closer(t("espinas.reveal.close"))


def correct(sitting: Sitting[Game], table: View) -> None:
    time = sitting.subject
    scene = sitting.see(lambda game: game.scene(time))
    fields = SceneFields(sitting, scene, name=f"-correct-{time}")

    def typed() -> dict[str, Any]:
        taught = rulings.remembered(ui.store(), table.lang)
        return {**fields.read(), "narrator": sitting.typed(f"narrator-{time}", None), "rulings": taught}

    ui.heading(t("espinas.scene.title", time=time), t("espinas.reveal.correcting"))
    with ui.form(sitting.key(f"correct-{time}")):
        fields.draw()
        people = {number: full_name(seat) for number, seat in enumerate(table.seats)}
        ui.choice(t("espinas.scene.narrator"), people, sitting.key(f"narrator-{time}"), scene.narrator)
        with ui.row():
            move = partial(moves.correct_scene, time=time)
            sitting.button(t("espinas.reveal.save"), "correct", move, typed, submit=True, primary=True)
            sitting.closer(t("espinas.reveal.close"), submit=True)
