"""An ended game or a Journey, read as a story, and what can be taken away from it."""

from collections.abc import Callable, Mapping

import streamlit as st

from dashboard.play import downloads
from dashboard.play.templates import macro
from dashboard.reports.journey_changes import journey_changes
from dashboard.screens import health, recovery
from dashboard.screens.data import correcting
from dashboard.screens.espinas import verdicts, voices
from dashboard.shell import routes, ui
from dashboard.shell.i18n import explain, t
from dashboard.stories import chronicle, ended
from dashboard.stories.html import article
from dashboard.stories.registry import STORY_TYPES
from db.archive import history
from db.archive.history import Entry
from db.games import journeys, lobby, log
from db.games.espinas import ESPINAS
from engine.errors import VeladaError

# By game type: what its page has below the story, besides the downloads.
EXTRAS: dict[str, Callable[[str], None]] = {ESPINAS.name: verdicts.show}


def show() -> None:
    if journey_id := st.query_params.get("journey"):
        _chronicle(journey_id)
        return
    game_id = st.query_params.get("id", "")
    if not game_id:
        routes.go("history")
    if not lobby.heading(ui.store(), game_id).ended:
        ui.heading(t("archive.face_down"), t("error.story_unfinished"))
        with ui.row("story-actions"):
            routes.link("game", t("home.resume"), id=game_id)
        return
    entry = history.entry(ui.store(), game_id)
    has_steps = entry.origin != "imported"
    if correcting.is_open(game_id):
        correcting.show(entry)
        return
    try:
        tale = ended.tale(ui.store(), game_id)
        with ui.row("story-actions"):
            if has_steps:
                routes.link("game", t("afterword.write"), id=game_id, panel=STORY_TYPES[entry.kind].editor)
                _download_links(downloads.downloads(("png",), id=game_id))
        voices.show(game_id)
        ui.html(article(tale))
        with ui.row("story-takeaways"):
            _download_links(downloads.of_game(ui.store(), game_id))
        if has_steps and entry.kind in EXTRAS:
            EXTRAS[entry.kind](game_id)
    except VeladaError as error:
        if error.key != "game_damaged":  # a game that cannot be replayed can still be deleted
            raise
        ui.notice(explain(error))
        recovery.show(error)
        st.session_state[health.SAID] = True
    _footer(entry)


def chronicle_downloads(journey_id: str) -> None:
    with ui.row("chronicle-downloads"):
        routes.link("story", t("archive.read_chronicle"), journey=journey_id)
        _download_links(downloads.downloads(journey=journey_id))


def _download_links(links: Mapping[str, str]) -> None:
    st.html(str(macro("parts.html", "download_links")(links)), width="content")


def _chronicle(journey_id: str) -> None:
    with ui.row("story-actions"):
        routes.link("journey", t("archive.open_journey"), id=journey_id)
        _download_links(downloads.downloads(journey=journey_id))
    ui.html(article(chronicle.chronicle(ui.store(), journey_id)))


def _footer(entry: Entry) -> None:
    with st.container(key="story-footer"):
        if place := history.rank(ui.store(), entry.id):
            ui.say(t("archive.rank", rank=place[0], n=place[1]), "quiet centred")
        if entry.origin != "played":
            ui.say(t(f"archive.about_{entry.origin}"), "quiet centred")
        with ui.row("story-links"):
            voices.links(entry.id)
            if entry.journey_id:
                routes.link("story", t("archive.read_chronicle"), journey=entry.journey_id)
            if entry.origin == "imported":
                correcting.opener(entry.id)
            else:
                # A Journey depends on its games, and the game's own screen says what deleting one changes.
                label = t("archive.correct_or_delete" if entry.journey_id else "archive.correct")
                routes.link("game", label, id=entry.id)
            if entry.origin == "imported" or not entry.journey_id:
                _delete(entry)


def _delete(entry: Entry) -> None:
    question = t("common.delete_question") + voices.deletion_warning(entry.id)
    if entry.journey_id:  # an imported game, which has no screen of its own
        changes = journey_changes(journeys.load(ui.store(), entry.journey_id), entry.id, None)
        question = "\n".join([question, *changes])
    if ui.confirmed(t("common.delete"), question, f"delete-{entry.id}"):
        log.delete(ui.store(), entry.id)
        ui.notify(t("common.deleted"))
        routes.go("history")
