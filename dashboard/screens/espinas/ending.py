"""The score, the epilogue, and the whole story face up."""

import streamlit as st
from markupsafe import Markup

from dashboard.screens.espinas import afterwards
from dashboard.screens.espinas.adjusting import deletion
from dashboard.screens.story import keepsakes
from dashboard.shell import routes, ui
from dashboard.shell.i18n import listed, t
from dashboard.stories.espinas import story
from dashboard.table.sitting import Sitting
from db.archive import history
from engine.espinas.ending import PER_DEATH, PER_SCENE, PER_THORN, epilogue_teller, tell_epilogue
from engine.espinas.state import Game


def show(sitting: Sitting[Game]) -> None:
    game = sitting.see(lambda ended: ended)
    with st.container(key="ending"):
        survivors = listed(game.character_name(seat) for seat in game.living)
        lead = t(f"espinas.ending.{game.result}_lead", names=survivors, n=len(game.living))
        ui.heading(t(f"espinas.ending.{game.result}"), lead)
        if game.result == "won":
            ui.html(_score(game, history.rank(ui.store(), sitting.id)))
        if game.result != "abandoned":
            _epilogue(sitting, game)
        with ui.row("onwards"):
            if ui.button(t("espinas.ending.again"), "again", primary=True):
                routes.go("espinas")
            routes.link("history", t("page.history"))
            routes.link("story", t("espinas.ending.polish"), id=sitting.id, polish="yes")
        afterwards.lessons(game)
        ui.html(story(game, sitting.day))
        afterwards.reasons(game)
        keepsakes(sitting.id)
        deletion(sitting)


def _score(game: Game, rank: tuple[int, int] | None) -> Markup:
    score = game.score
    assert score is not None
    parts = (
        ("resolved", score.resolved, PER_SCENE),
        ("thorns", score.thorns, -PER_THORN),
        ("dead", score.dead, -PER_DEATH),
    )
    line = Markup("<tr><th scope='row'>{}</th><td>× {}</td><td>{}</td></tr>")
    rows = Markup().join(
        line.format(t(f"espinas.ending.{name}", n=count), _signed(each), _signed(count * each))
        for name, count, each in parts
    )
    mode = t(f"mode.{game.mode}")
    ranking = t("espinas.ending.starter_ranking", mode=mode) if game.starter else mode
    place = t("espinas.ending.rank", rank=rank[0], count=rank[1], ranking=ranking) if rank else ""
    return Markup(
        '<div class="score"><p class="total"><b>{}</b><span>{}</span></p>'
        "<div><table>{}</table><p>{}</p></div></div>"
    ).format(_signed(score.total or 0), t("espinas.ending.of", best=PER_SCENE * len(game.times)), rows, place)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _epilogue(sitting: Sitting[Game], game: Game) -> None:
    teller = epilogue_teller(game)
    label = (
        t("espinas.ending.anyone")
        if teller is None
        else t("espinas.ending.teller", player=game.players[teller])
    )
    name = f"epilogue-{hash(game.epilogue)}"  # so that an undo shows in the box
    with ui.form(sitting.key("epilogue")):
        st.text_area(ui.literal(label), game.epilogue, key=sitting.key(name), height="content")
        sitting.button(
            t("espinas.ending.keep"), "keep-epilogue", tell_epilogue,
            lambda: {"text": sitting.typed(name)}, submit=True,
        )  # fmt: skip
