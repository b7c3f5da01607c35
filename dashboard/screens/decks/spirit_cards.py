"""A Ghost or a Question on the Decks page: its face, and its form."""

from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from dashboard.play.templates import macro
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.decks import spirit
from db.decks.cards import AnyCard
from db.decks.spirit.own import LISTENING_LEVELS, USUAL_LEVEL
from engine.spirit import requirements
from engine.spirit.cards import Ghost, Question

BLANK: dict[str, Ghost | Question] = {
    Ghost.kind: Ghost("", "", "", "", "", USUAL_LEVEL),
    Question.kind: Question("", ""),
}


def face(card: Ghost | Question) -> Markup:
    if isinstance(card, Question):
        return Markup('<div class="deck-face question"><p class="wording">{}</p></div>').format(card.text)
    if spirit.is_drawn(card):
        vision = macro("spirit/journey/pieces.html", "face")(card)
    else:
        vision = Markup('<p class="wording">{}</p>').format(card.vision)
    requirement = (
        t(f"requirement.{card.requirement}.title") if card.requirement else t("decks.card.any_requirement")
    )
    return Markup(
        '<div class="deck-face ghost">{}<h2>{}</h2><p>{}</p><footer><b>{} {}</b> {}</footer></div>'
    ).format(vision, card.title, card.text, t("seance.card.level"), card.level or USUAL_LEVEL, requirement)


def fields(kind: str, old: AnyCard | None, added: int) -> dict[str, str]:
    """Draw the fields of this kind of card, and return the key of each."""
    card = _starting_from(kind, old)
    if isinstance(card, Question):
        st.text_area(t("decks.card.question"), card.text, 68, key=f"card-question-{added}")
        return {"text": f"card-question-{added}"}
    keys = {part: f"card-{part}-{added}" for part in ("title", "text", "vision", "requirement", "level")}
    ui.field(t("decks.card.name"), keys["title"], card.title)
    for part, label in (("text", "reason"), ("vision", "vision")):
        hint = t(f"decks.card.{label}_hint")
        st.text_area(t(f"decks.card.{label}"), getattr(card, part), 68, key=keys[part], placeholder=hint)
    names = filter(None, (*requirements.BASE, card.requirement))
    options = {"": t("decks.card.any_requirement"), **{name: t(f"requirement.{name}.text") for name in names}}
    ui.select(
        t("decks.card.requirement"), options, keys["requirement"], index=list(options).index(card.requirement)
    )
    ui.choice(t("seance.card.level"), {n: str(n) for n in LISTENING_LEVELS}, keys["level"], card.level)
    return keys


def typed(kind: str, keys: dict[str, str], old: AnyCard | None) -> Ghost | Question:
    return replace(_starting_from(kind, old), **{part: st.session_state[key] for part, key in keys.items()})


def _starting_from(kind: str, old: AnyCard | None) -> Ghost | Question:
    return old if isinstance(old, Ghost | Question) and old.kind == kind else BLANK[kind]
