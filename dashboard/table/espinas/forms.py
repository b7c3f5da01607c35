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
from engine.espinas.cards import NIEVES, Card, identity, is_named, join_terms, split_terms
from engine.espinas.reveals import Secret
from engine.espinas.setup import known_characters
from engine.espinas.view import View
from engine.text import fold

Arguments = Mapping[str, Any]
ADJUSTMENTS = ("adjust_truces", "give_turn", "kill", "revive", "cancel_thorn")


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


def deck_of(sight: Sight[View]) -> Sequence[Card]:
    return library.cards(sight.store, sight.view.deck) if sight.view.deck else ()


def _location(form: Form, old: Card, deck: Sequence[Card]) -> Card:
    title = form["location"].strip()
    if fold(title) == fold(old.title):
        return replace(old, title=title)
    places = (c for c in deck if c.kind in ("access", "location") and fold(c.title) == fold(title))
    return next(places, Card("location", title=title))


def _event(form: Form, old: Card, deck: Sequence[Card]) -> Card:
    """What was typed, over the card of those key terms. Another card takes nothing of the old one's text."""
    typed = Card(
        "event",
        key_terms=split_terms(form["terms"]),
        secondary_terms=split_terms(form["secondary"]),
        hands=form.number("hands"),
    )
    if identity(typed) == identity(old):
        return replace(
            old, key_terms=typed.key_terms, secondary_terms=typed.secondary_terms, hands=typed.hands
        )
    known = next((card for card in deck if identity(card) == identity(typed) != ""), None)
    if known is None:
        return typed
    # A box that is empty, or still as the wrong card left it, takes the right card's value.
    picked = old if old.key_terms else Card("event")
    parts = {part: getattr(typed, part) for part in ("secondary_terms", "hands")}
    own: dict[str, Any] = {
        p: value for p, value in parts.items() if value not in ((), None, getattr(picked, p))
    }
    return replace(known, **own)


def _cards(sight: Sight[View], form: Form, location: Card, event: Card) -> Arguments:
    deck = deck_of(sight) if form["location"] or form["terms"] else ()
    return {
        "note": form["note"],
        "location": _location(form, location, deck),
        "event": _event(form, event, deck),
    }


def _character_named(sight: Sight[View], name: str) -> Card | None:
    return next((card for card in known_characters(deck_of(sight)) if is_named(card, name)), None)


def _scene(sight: Sight[View], _: Action) -> Arguments:
    return {
        **_cards(sight, sight.form, Card("location"), Card("event")),
        "following": sight.form.number("next"),
        "nieves": None if sight.view.told else _character_named(sight, NIEVES),
    }


def correction(sight: Sight[View], time: str) -> Arguments:
    old = sight.view.secret
    if list(sight.panel) != ["correct", time] or not (old and old.location and old.event):
        raise VeladaError("not_now")
    # Until its form has been drawn, the screen sends that of the panel before.
    form = sight.form if sight.form.name == f"correct-{time}" else Form(fields=scene_boxes(old))
    taught = rulings.remembered(sight.store, sight.view.lang)
    return {
        **_cards(sight, form, old.location, old.event),
        "narrator": form.number("narrator"),
        "rulings": taught,
    }


def _statement(sight: Sight[View], _: Action) -> Arguments:
    where, what = sight.form["where"], sight.form["what"]
    taught = rulings.remembered(sight.store, sight.view.lang) if where or what else ()
    return {"location": where, "event": what, "rulings": taught}


def _strike(sight: Sight[View], _: Action) -> Arguments:
    victims = [seat for seat in range(len(sight.view.seats)) if sight.form[f"victim-{seat}"]]
    return {"victims": victims, "note": sight.form["how"]}


def _character(sight: Sight[View], action: Action) -> Arguments:
    card = sight.view.seats[action.given["seat"]].character
    form = sight.form.over({"name": card.title, "ability": card.text, "sharing": card.sharing})
    if is_named(card, form["name"]):
        return form.fields
    known = _character_named(sight, form["name"])
    if known is None:
        # A new name with a new ability is another card, which has none of the old one's effects.
        return {**form.fields, "known": None if form["ability"] == card.text else Card("character")}
    # Naming a Character of the deck brings its card, but for what was typed with the name.
    boxes = (("ability", card.text, known.text), ("sharing", card.sharing, known.sharing))
    texts = {box: printed if form[box] in ("", was) else form[box] for box, was, printed in boxes}
    return {"name": known.title, **texts, "known": known}


def _note(sight: Sight[View], _: Action) -> Arguments:
    if sight.view.outcome is None:
        raise VeladaError("not_now")
    return sight.form.over({"note": sight.view.outcome.note}).fields


def _reason(sight: Sight[View], _: Action) -> Arguments:
    return {"reason": sight.form["reason"]}


READERS: dict[str, Callable[[Sight[View], Action], Arguments]] = {
    "tell_scene": _scene,
    "correct_scene": lambda sight, action: correction(sight, action.given["time"]),
    "make_statement": _statement,
    "verify": lambda sight, _: {name: sight.form.number(name) for name in ("truces", "secondary")},
    "recount": lambda sight, _: {"truces": sight.form.number("truces")},
    "note_regression": _note,
    "vote": lambda sight, _: {"ayes": sight.form.number("ayes")},
    "strike": _strike,
    "overrule_thorn": _strike,
    "describe_character": _character,
    **dict.fromkeys(ADJUSTMENTS, _reason),
}
