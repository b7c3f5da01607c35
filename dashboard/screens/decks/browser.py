"""Cards laid out face up, by kind or by a search."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from dashboard.screens.decks import place
from dashboard.screens.decks.face import face
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.decks.cards import KINDS, AnyCard, game_of, identity, label, texts
from engine.espinas.cards import Card
from engine.text import fold

AT_ONCE = 48
UNLABELLED = {"label_visibility": "collapsed"}


def show(cards: Sequence[AnyCard], key: str, *, editable: bool = False) -> None:
    """With `editable`, the key is the deck's id."""
    if not cards:
        ui.say(t("decks.no_cards"))
        return
    found = _chosen(cards, key)
    room = st.session_state.get(f"room-{key}", AT_ONCE)
    if not found:
        ui.say(t("decks.no_match"))
    elif editable:
        with st.container(key="deck-grid-cards"):
            for number, card in enumerate(found[:room]):
                with st.container(key=f"deck-card-{number}"):
                    ui.html(face(card))
                    ui.button(t("decks.card.edit"), f"edit-{identity(card)}", on_click=edit, args=(key, card))
    else:
        ui.html(Markup('<div class="deck-grid">{}</div>').format(Markup().join(map(face, found[:room]))))
    if found[room:]:
        more = t("decks.more", n=len(found[room : room + AT_ONCE]))
        ui.button(
            more, "more-cards", on_click=st.session_state.update, args=({f"room-{key}": room + AT_ONCE},)
        )


def edit(deck_id: str, card: AnyCard | None = None) -> None:
    """Open the form for this card, or for a new one."""
    kind, find = (st.session_state.get(f"{name}-{deck_id}", "") for name in ("kind", "find"))
    place.visit(deck=deck_id, do="card", card=identity(card) if card else "", kind=kind, find=find)


def _chosen(cards: Sequence[AnyCard], key: str) -> list[AnyCard]:
    counts = Counter(card.kind for card in cards)
    kinds = {
        kind: f"{t(f'decks.kinds.{kind}')} {counts[kind]}"
        for kind in KINDS[game_of(cards[0])]
        if counts[kind]
    }
    first = next(kind for kind in (st.query_params.get("kind"), "location", *kinds) if kind in kinds)
    st.session_state.setdefault(f"find-{key}", st.query_params.get("find", ""))
    with ui.row("deck-filter"):
        # A search looks through every kind, so choosing a kind ends it.
        clear = partial(st.session_state.update, {f"find-{key}": ""})
        kind = ui.choice(t("decks.show"), kinds, f"kind-{key}", first, on_change=clear, **UNLABELLED)
        find = ui.field(t("decks.search"), f"find-{key}", placeholder=t("decks.search"), **UNLABELLED)
    words = fold(find).split()
    found = (card for card in cards if (_has(card, words) if words else card.kind == (kind or first)))
    return sorted(found, key=_order)


def _has(card: AnyCard, words: Sequence[str]) -> bool:
    text = fold(" ".join(texts(card)))
    return all(word in text for word in words)


def _order(card: AnyCard) -> tuple[int, bool, str]:
    black = isinstance(card, Card) and card.colour == "black"
    return KINDS[game_of(card)].index(card.kind), black, fold(label(card))
