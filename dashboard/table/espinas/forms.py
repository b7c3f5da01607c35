"""The boxes of Espinas, read as the arguments of its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from dashboard.table.host import Sight
from dashboard.table.tap import Form
from db.decks import library
from db.games import rulings
from engine.actions import Action
from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.cards import Card, identity, join_terms, split_terms
from engine.espinas.reveals import Secret
from engine.espinas.state import Game
from engine.espinas.view import View
from engine.text import fold

Arguments = Mapping[str, Any]


def scene_boxes(scene: f.Scene | Secret | None = None) -> dict[str, str]:
    """One box holds all the key terms: a box for each would tell how many there are."""
    location = (scene and scene.location) or Card("location")
    event = (scene and scene.event) or Card("event")
    return {
        "note": scene.note if scene else "",
        "location": location.title,
        "terms": join_terms(event.key_terms),
        "secondary": join_terms(event.secondary_terms),
        "hands": "" if event.hands is None else str(event.hands),
    }


def retyped(table: View, facts: Sequence[f.Fact]) -> Form:
    match facts:
        case [f.SceneTold(scene), *_]:
            # A dealt Scene's cards were never typed, and are for its narrator alone.
            return Form(name="scene", fields={"note": scene.note} if table.dealt else scene_boxes(scene))
        case [f.Stated(statement), *_]:
            return Form(name="statement", fields={"where": statement.location, "what": statement.event})
        case [f.ThornStruck(_, note), *_]:
            return Form(name="thorn", fields={"how": note})
    return Form()


def _cards(form: Form, location: Card, event: Card, deck: Sequence[Card] = ()) -> Arguments:
    """What was typed, over the card that the deck knows by those words."""
    title, secondary, hands = form["location"].strip(), split_terms(form["secondary"]), form.number("hands")
    event = replace(event, key_terms=split_terms(form["terms"]), secondary_terms=secondary, hands=hands)
    places = (c for c in deck if c.kind in ("access", "location") and title and fold(c.title) == fold(title))
    if known := next((c for c in deck if event.key_terms and identity(c) == identity(event)), None):
        event = replace(
            known,
            secondary_terms=secondary or known.secondary_terms,
            hands=known.hands if hands is None else hands,
        )
    return {"note": form["note"], "location": next(places, replace(location, title=title)), "event": event}


def _scene(sight: Sight[View], _: Action) -> Arguments:
    form, table = sight.form, sight.view
    deck = (
        library.cards(sight.store, table.deck) if table.deck and (form["location"] or form["terms"]) else ()
    )
    return _cards(form, Card("location"), Card("event"), deck)


def _correction(sight: Sight[View], action: Action) -> Arguments:
    old = sight.view.secret
    if list(sight.panel) != ["correct", action.given["time"]] or not (old and old.location and old.event):
        raise VeladaError("not_now")
    cards = _cards(sight.form, old.location, old.event)
    taught = rulings.remembered(sight.store, sight.view.lang)
    return {**cards, "narrator": sight.form.number("narrator"), "rulings": taught}


def _statement(sight: Sight[View], _: Action) -> Arguments:
    where, what = sight.form["where"], sight.form["what"]
    taught = rulings.remembered(sight.store, sight.view.lang) if where or what else ()
    return {"location": where, "event": what, "rulings": taught}


def _strike(sight: Sight[View], _: Action) -> Arguments:
    victims = [seat for seat in range(len(sight.view.seats)) if sight.form[f"victim-{seat}"]]
    return {"victims": victims, "note": sight.form["how"]}


def _character(sight: Sight[View], action: Action) -> Arguments:
    card = sight.view.seats[action.given["seat"]].character
    return sight.form.over({"name": card.title, "ability": card.text, "sharing": card.sharing}).fields


def _ended(sight: Sight[View]) -> Game:
    assert sight.view.face_up, "the list offers these only after the ending"
    return sight.view.face_up


def _polish(sight: Sight[View], _: Action) -> Arguments:
    game = _ended(sight)
    notes = {time: scene.note for time, scene in zip(game.times, game.scenes, strict=False)}
    texts = {"title": game.title, "epilogue": game.epilogue, "comment": game.notes}
    form = sight.form.over(notes | texts)
    return {"notes": {time: form[time] for time in notes}, **{name: form[name] for name in texts}}


def _reason(sight: Sight[View], _: Action) -> Arguments:
    return {"reason": sight.form["reason"]}


READERS: dict[str, Callable[[Sight[View], Action], Arguments]] = {
    "tell_scene": _scene,
    "correct_scene": _correction,
    "make_statement": _statement,
    "verify": lambda sight, _: {"truces": sight.form.number("truces")},
    "vote": lambda sight, _: {"ayes": sight.form.number("ayes")},
    "strike": _strike,
    "describe_character": _character,
    "tell_epilogue": lambda sight, _: sight.form.over({"text": _ended(sight).epilogue}).fields,
    "polish_story": _polish,
    **dict.fromkeys(("adjust_truces", "give_turn", "kill", "revive", "cancel_thorn"), _reason),
}
