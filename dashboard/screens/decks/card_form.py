"""Adding, changing and deleting one card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from dashboard.screens.decks import place, spirit_cards
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.decks import edits, library
from db.decks.cards import KINDS, AnyCard, identity, label
from db.decks.library import Deck
from engine.espinas.cards import (
    EFFECTS,
    MOST_HANDS,
    SHARING_EFFECTS,
    Card,
    Kind,
    Who,
    join_terms,
    split_terms,
)

# What each kind of card has besides its text. An Event shows a title only if an import gave it one.
PARTS: dict[Kind, tuple[str, ...]] = {
    "access": ("title", "also", "who"),
    "location": ("title", "also", "colour", "who"),
    "event": ("key_terms", "secondary_terms", "also", "colour", "hands"),
    "thorn": ("title", "who", "effect"),
    "character": ("title", "sharing", "effect", "sharing_effect"),
}
LISTS = ("key_terms", "secondary_terms", "also")
ADDED = "cards-added"  # in the fields' keys, so that each new card starts with empty ones


def show(deck: Deck) -> None:
    wanted = st.query_params.get("card")
    old = next((card for card in library.any_cards(ui.store(), deck.id) if identity(card) == wanted), None)
    if wanted:
        place.top(t("decks.card.editing"), t("decks.card.editing_lead"), place.back_to(deck))
    else:
        place.top(t("decks.card.add"), deck.name, place.back_to(deck))
    if wanted and old is None:
        ui.say(t("decks.card.gone"), "warning")
        return
    kinds = {kind: t(f"{deck.game}.card.{kind}") for kind in KINDS[deck.game]}
    usual = (st.query_params.get("kind"), "location", *kinds)
    first = old.kind if old else next(kind for kind in usual if kind in kinds)
    kind = ui.choice(t("decks.card.kind"), kinds, "card-kind", first)
    with ui.kept(_scope(deck, old)), ui.form("card-form"):
        read: Callable[[], AnyCard]
        if deck.game == "spirit":
            keys = spirit_cards.fields(kind, old, st.session_state.get(ADDED, 0))
            read = partial(spirit_cards.typed, kind, keys, old)
        else:
            read = partial(_typed, kind, _fields(kind, old if isinstance(old, Card) else Card(kind)))
        save = partial(_save, deck, read, old)
        with ui.row():
            ui.button(t("common.save"), "save-card", primary=True, submit=True, on_click=ui.guarded(save))
            if not old:
                again = ui.guarded(partial(save, stay=True))
                ui.button(t("decks.card.save_and_add"), "save-and-add", submit=True, on_click=again)
    if old and ui.confirmed(t("decks.card.delete"), t("decks.card.delete_question"), f"delete-{wanted}"):
        with ui.refusals():
            edits.remove_card(ui.store(), deck.id, old)
            ui.notify(t("decks.card.deleted", name=label(old)))
            place.visit(**place.back_to(deck))
            st.rerun()


def _scope(deck: Deck, old: AnyCard | None) -> str:
    return f"card-{deck.id}-{identity(old) if old else ''}"


def _fields(kind: Kind, card: Card) -> dict[str, str]:
    """Draw the fields of this kind of card, and return the key of each."""
    parts = ("text", *PARTS[kind], *(("title",) if card.kind == "event" and card.title else ()))
    keys = {part: f"card-{part}-{st.session_state.get(ADDED, 0)}" for part in parts}
    if "title" in keys:
        ui.field(
            t("decks.card.name" if kind == "character" else "decks.card.title"), keys["title"], card.title
        )
    with ui.row():
        text = t("decks.card.ability" if kind == "character" else "decks.card.text")
        st.text_area(text, card.text, height=68, key=keys["text"])
        if "also" in keys:
            hint = t("decks.card.also_event_hint" if kind == "event" else "decks.card.also_title_hint")
            st.text_area(t("decks.card.also"), join_terms(card.also), 68, key=keys["also"], placeholder=hint)
    if "sharing" in keys:
        _effect("effect", EFFECTS[kind], kind, card, keys)
        ui.field(t("decks.card.sharing"), keys["sharing"], card.sharing)
        _effect("sharing_effect", SHARING_EFFECTS, kind, card, keys)
    if kind == "event":
        with ui.row("deck-terms"):
            for part, terms in (("key_terms", card.key_terms), ("secondary_terms", card.secondary_terms)):
                hint = t(f"decks.card.{part}_hint")
                ui.field(t(f"decks.card.{part}"), keys[part], join_terms(terms), placeholder=hint)
    with ui.row("deck-marks"):
        if "colour" in keys:
            keys["colour"] = "card-colour"  # a pile is typed one colour at a time, so this one is kept
            colours = {colour: t(f"decks.colour.{colour}") for colour in ("grey", "black")}
            colour = card.colour or (None if identity(card) else "grey")
            ui.choice(t("decks.card.colour"), colours, keys["colour"], colour)
        if "hands" in keys:
            counts = {count: str(count) for count in range(MOST_HANDS + 1)}
            ui.choice(t("decks.card.hands"), counts, keys["hands"], card.hands, required=False)
        if "who" in keys:
            aims = [who for who in get_args(Who) if who and (who != "nobody" or kind == "thorn")]
            keys["who"] += "-victim" if kind == "thorn" else "-next"
            question = t("decks.card.victim" if kind == "thorn" else "decks.card.next")
            who = card.who if card.who in aims else None
            ui.choice(
                question, {aim: t(f"decks.who.{aim}") for aim in aims}, keys["who"], who, required=False
            )
    if kind == "thorn":
        _effect("effect", EFFECTS[kind], kind, card, keys)
    return keys


def _effect(part: str, known: Sequence[str], kind: Kind, card: Card, keys: dict[str, str]) -> None:
    keys[part] += f"-{kind}"
    effects = {"": t("decks.card.no_effect"), **{name: t(f"espinas.effect.{name}") for name in known}}
    st.session_state.setdefault(keys[part], getattr(card, part) if card.kind == kind else "")
    ui.select(t(f"decks.card.{part}"), effects, keys[part])


def _typed(kind: Kind, keys: dict[str, str]) -> Card:
    typed: dict[str, Any] = {part: st.session_state[key] for part, key in keys.items()}
    terms: dict[str, Any] = {
        part: split_terms(typed[part].replace("\n", ";")) for part in typed if part in LISTS
    }
    return replace(Card(kind), **({p: value for p, value in typed.items() if value is not None} | terms))


def _save(deck: Deck, read: Callable[[], AnyCard], old: AnyCard | None, *, stay: bool = False) -> None:
    card = read()
    edits.save_card(ui.store(), deck.id, card, old)
    ui.saved(_scope(deck, old))
    ui.notify(t("decks.card.saved", name=label(card)))
    st.session_state[ADDED] = st.session_state.get(ADDED, 0) + 1
    if not stay:
        place.visit(**place.back_to(deck) | {"kind": card.kind} | ({} if old else {"find": ""}))
