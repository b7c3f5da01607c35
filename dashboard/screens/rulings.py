"""The wordings that the table has taught the checker."""

from functools import partial

from dashboard.shell import ui
from dashboard.shell.i18n import language_names, t
from db.games import rulings
from engine.text import LANGUAGES
from engine.words import Ruling


def wording(ruling: Ruling) -> str:
    return t("rulings.accepted" if ruling.accepted else "rulings.refused", key=ruling.key, said=ruling.said)


def show() -> None:
    ui.heading(t("page.rulings"), t("rulings.lead"))
    taught = {lang: found for lang in LANGUAGES if (found := rulings.remembered(ui.store(), lang))}
    if not taught:
        ui.say(t("rulings.none"), "sheet")
    for lang, found in taught.items():
        ui.heading(language_names()[lang], level=2)
        for ruling in found:
            # Keyed by the wording, so that a second tap cannot land on the one that moves up.
            key = f"{lang}-{hash(ruling)}"
            with ui.row(f"wording-{key}"):
                ui.say(wording(ruling))
                forget = ui.guarded(partial(rulings.forget, ui.store(), lang, ruling))
                ui.button(t("rulings.forget"), f"forget-{key}", on_click=forget)
