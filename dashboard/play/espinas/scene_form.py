"""A Scene's form: its note, the words of it that Velada will check, and its cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from dashboard.play.protocol import Form
from dashboard.play.spec import Arguments, ScreenContext
from db.decks import library
from db.sqlite import preferences
from engine.espinas import notes
from engine.espinas.cards import MOST_HANDS, Card, identity, join_terms, split_terms
from engine.espinas.facts import Scene
from engine.espinas.reveals import Secret
from engine.espinas.view import View
from engine.text import STORY, fold
from engine.words.notes import PARTS, NoteWord, note_words

CARD_BOXES = ("location", "terms", "secondary", "hands")
TYPES_CARDS = "types_cards"  # the preference that keeps the fold open
WORD = "word-"  # before a word's id, in the name of its checkbox


def boxes(scene: Scene | Secret | None = None) -> dict[str, str]:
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


def tapped_words(seen: View, scene: Scene) -> dict[str, str]:
    """The checkboxes of a saved Scene's words that its narrator tapped."""
    words = (
        note_words(scene.note, seen.lang, notes.names_in(seen.people), scene.flipped) if scene.flipped else []
    )
    return {WORD + word.id: "yes" if word.checked else "" for word in words if word.id in scene.flipped}


def deck_of(ctx: ScreenContext[View]) -> Sequence[Card]:
    return library.cards(ctx.store, ctx.view.deck) if ctx.view.deck else ()


class SceneForm:
    """For a new Scene or, in the panel "correct", for a saved one."""

    hands = range(MOST_HANDS + 1)

    def __init__(self, ctx: ScreenContext[View]) -> None:
        correcting = list(ctx.panel[:1]) == ["correct"]
        self._ctx, self._old = ctx, ctx.view.secret if correcting else None
        self.start = boxes(self._old)
        # Until this form has been drawn, the screen sends that of the panel before.
        own = ctx.form.name == (f"correct-{ctx.panel[1]}" if correcting else f"scene-{ctx.view.now}")
        self.now = ctx.form if own else Form(fields=self.start)

    @property
    def unfolded(self) -> bool:
        return self._typed_cards or preferences.get(self._ctx.store.folder, TYPES_CARDS)

    @property
    def words(self) -> dict[str, list[NoteWord]]:
        """By detail, for each detail that has no card. A word that is said twice is listed once."""
        # A name is left out, where it would be mistaken for the button that saves the Scene.
        names = notes.names_in(self._ctx.view.people)
        read = (
            word
            for word in self._read(self._flipped)
            if word.checked or not (word.small or word.text in names)
        )
        found = {word.id: word for word in read}.values()
        location, event = self._cards
        noted = [part for part, key in zip(PARTS, (location.title, event.key_terms), strict=True) if not key]
        return {part: [word for word in found if word.part == part] for part in noted} if found else {}

    @property
    def offer(self) -> list[str]:
        """The names of the deck's cards that the note matches."""
        return [
            card.title if card.kind != "event" else join_terms(card.key_terms)
            for card in self._matches
            if card
        ]

    def arguments(self) -> Arguments:
        location, event = self._cards
        return {"note": self.now["note"], "flipped": self._flipped, "location": location, "event": event}

    def remember_fold(self) -> None:
        if self._typed_cards or self.now["note"]:
            preferences.put(self._ctx.store.folder, TYPES_CARDS, self._typed_cards)

    @property
    def _typed_cards(self) -> bool:
        return any(self.now[name] for name in CARD_BOXES)

    @property
    def _note(self) -> str:
        return self.now["note"][:STORY]  # Saving refuses a longer one, and says why.

    def _read(self, flipped: Sequence[str]) -> list[NoteWord]:
        view = self._ctx.view
        return (
            note_words(self._note, view.lang, notes.names_in(view.people), flipped)
            if self._note.strip()
            else []
        )

    @cached_property
    def _flipped(self) -> list[str]:
        """The words whose checkbox was tapped away from what Velada would choose."""
        before = self._old.flipped if self._old else ()
        return [
            word.id
            for word in self._read(())
            if (
                bool(self.now[WORD + word.id]) != word.checked
                if WORD + word.id in self.now.was
                else word.id in before
            )
        ]

    @cached_property
    def _deck(self) -> Sequence[Card]:
        return deck_of(self._ctx)

    @cached_property
    def _matches(self) -> tuple[Card | None, Card | None]:
        """A guest sees nothing of the group's deck."""
        if self._ctx.guest or self._ctx.view.dealt or not self._note.strip():
            return None, None
        location, event = notes.matching_cards(self._note, self._ctx.view.lang, self._deck)
        return None if self.now["location"] else location, None if self.now["terms"] else event

    @cached_property
    def _cards(self) -> tuple[Card, Card]:
        old, deck = self._old, self._deck if self.now["location"] or self.now["terms"] else ()
        location = _location(self.now, (old and old.location) or Card("location"), deck)
        event = _event(self.now, (old and old.event) or Card("event"), deck)
        offered = self._matches if self.now["offer"] else (None, None)
        return offered[0] or location, offered[1] or event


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
