"""The boxes in which a Scene's cards are typed, when it is told or corrected."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.espinas.cards import MOST_HANDS, Card, identity, join_terms, split_terms
from engine.espinas.facts import Scene
from engine.espinas.state import Game
from engine.text import fold

BLANK = Scene(0, Card("location"), Card("event"))


class SceneFields:
    """One box holds all the key terms: a box for each would tell how many there are."""

    def __init__(
        self, sitting: Sitting[Game], scene: Scene = BLANK, deck: Sequence[Card] = (), name: str = ""
    ) -> None:
        self._sitting, self._scene, self._deck, self._name = sitting, scene, deck, name

    def draw(self) -> None:
        scene, key = self._scene, self._key
        ui.field(t("espinas.scene.note"), key("note"), scene.note, placeholder=t("espinas.scene.note_hint"))
        with ui.row(f"boxes-place{self._name}"):
            self._picker("location", {c: c.title for c in self._deck if c.kind in ("access", "location")})
            ui.field(t("espinas.detail.location"), key("location"), scene.location.title)
        with ui.row(f"boxes-terms{self._name}"):
            self._picker("event", {c: join_terms(c.key_terms) for c in self._deck if c.kind == "event"})
            terms = join_terms(scene.event.key_terms)
            ui.field(
                t("espinas.scene.key_terms"), key("terms"), terms, placeholder=t("espinas.scene.terms_hint")
            )
        with ui.row(f"boxes-extras{self._name}"):
            ui.field(
                t("espinas.scene.secondary_terms"), key("secondary"), join_terms(scene.event.secondary_terms)
            )
            hands = {count: str(count) for count in range(MOST_HANDS + 1)}
            ui.choice(t("espinas.scene.hands"), hands, key("hands"), scene.event.hands, required=False)

    def read(self) -> dict[str, Any]:
        """What was typed, over the card that was picked or that the deck knows by those words."""
        title, terms = self._typed("location").strip(), split_terms(self._typed("terms"))
        secondary, hands = split_terms(self._typed("secondary")), self._typed("hands", None)
        location = replace(self._scene.location, title=title)
        event = replace(self._scene.event, key_terms=terms, secondary_terms=secondary, hands=hands)
        places = (c for c in self._deck if c.kind in ("access", "location") and fold(c.title) == fold(title))
        if known := next(places, None) if title else self._typed("pick-location", None):
            location = known
        events = (c for c in self._deck if identity(c) == identity(event))
        if known := next(events, None) if terms else self._typed("pick-event", None):
            event = replace(
                known,
                secondary_terms=secondary or known.secondary_terms,
                hands=known.hands if hands is None else hands,
            )
        return {"note": self._typed("note"), "location": location, "event": event}

    def _picker(self, kind: str, names: dict[Card, str]) -> None:
        # The whole deck, in one order: a card left out or moved up would show that this game has used it.
        if names:
            st.selectbox(
                t(f"espinas.scene.pick_{kind}"),
                sorted(names, key=lambda card: fold(names[card])),
                index=None,
                format_func=names.__getitem__,
                placeholder=t("espinas.scene.pick_hint"),
                key=self._key(f"pick-{kind}"),
            )

    def _key(self, field: str) -> str:
        return self._sitting.key(f"{field}{self._name}")

    def _typed(self, field: str, default: Any = "") -> Any:
        return self._sitting.typed(f"{field}{self._name}", default)
