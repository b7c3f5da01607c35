"""Espinas at the table: its panels, its errands, and what its templates may call."""

from collections.abc import Collection
from typing import Any

from dashboard.table import errands, keepsakes
from dashboard.table.espinas import forms
from dashboard.table.host import Done, Host, Sight
from db.archive import history
from db.decks import library
from db.games import rulings
from db.games.espinas import ESPINAS
from engine.actions import Action, Viewer
from engine.errors import VeladaError
from engine.espinas import checker, ending
from engine.espinas.actions import actions
from engine.espinas.cards import MOST_HANDS, join_terms
from engine.espinas.reveals import Reveal, reveals
from engine.espinas.setup import BLACK_SCENES
from engine.espinas.state import Game
from engine.espinas.view import View, view
from engine.text import fold


def _panel(reveal: Reveal) -> str:
    return f"{reveal.what}/{reveal.of}".rstrip("/")


def _view(game: Game, viewer: Viewer, panel: str) -> View:
    asked = (reveal for reveal in reveals(game, viewer) if _panel(reveal) == panel)
    return view(game, viewer, next(asked) if panel else None)


def _panels(table: View) -> Collection[str]:
    if table.face_up:
        return ("delete", "polish")
    seats, secrets = range(len(table.seats)), [_panel(reveal) for reveal in table.reveals]
    return {
        *("rules", "abandon", "delete", *(["contest"] if table.contestable else [])),
        *(f"{name}/{seat}" for name in ("characters", "describe", "adjust") for seat in seats),
        *(f"adjust/{seat}/{user}" for seat in seats for user in seats),
        *secrets,
        *(f"warn/{secret}" for secret in secrets),
    }


def _then(action: Action) -> str:
    """Velada cannot read what an ability does, so using one leads on to the adjustments."""
    return "adjust/{seat}/{seat}".format(**action.given) if action.name == "ability" else ""


def _remember(sight: Sight[View], number: str) -> Done:
    taught = checker.lessons(sight.view.face_up) if sight.view.face_up else []
    if not (wanted := [ruling for at, ruling in enumerate(taught) if str(at) == number]):
        raise VeladaError("not_now")
    rulings.remember(sight.store, sight.view.lang, wanted)
    return Done()


def _suggestions(sight: Sight[View]) -> dict[str, Any]:
    """The whole deck, in one order: a card left out or moved up would show that this game has used it."""
    deck = library.cards(sight.store, sight.view.deck) if sight.view.deck and not sight.guest else ()
    places = {card.title for card in deck if card.kind in ("access", "location")}
    events = {join_terms(card.key_terms) for card in deck if card.kind == "event"}
    return {"location": sorted(places, key=fold), "terms": sorted(events, key=fold)}


ESPINAS_TABLE = Host[View](
    ESPINAS,
    _view,
    actions,
    _panels,
    secrets=("narrate", "key", "vote", "correct"),
    readers=forms.READERS,
    writings=("describe_character", "tell_epilogue", "polish_story"),
    errands={"delete": lambda sight, _: errands.delete(sight), "remember": _remember},
    retyped=forms.retyped,
    then=_then,
    helpers={
        "BLACK_SCENES": BLACK_SCENES,
        "MOST_HANDS": MOST_HANDS,
        "scene_boxes": forms.scene_boxes,
        "suggestions": _suggestions,
        "load_lexicon": errands.load_lexicon,
        "scoring": ending,
        "rank": history.rank,
        "lessons": checker.lessons,
        "remembered": rulings.remembered,
        "story": keepsakes.story,
        "keepsakes": keepsakes.of_game,
    },
)
