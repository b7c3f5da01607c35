"""What a player types behind their screen: jottings, and an Answer to be checked."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from operator import itemgetter
from typing import Any

from dashboard.play.drafts import Drafts
from dashboard.play.protocol import Form
from dashboard.play.spec import Done, Notice, ScreenContext
from dashboard.shell.i18n import explain, t
from engine.actions import Action
from engine.errors import VeladaError
from engine.spirit.answer import advise
from engine.spirit.experiences import check_word
from engine.spirit.facts import Fact, Jotted
from engine.spirit.view import View
from engine.text import NOTE, clean, fold

CARD = "card-words"  # a form, and its one box


def jottings(ctx: ScreenContext[View], action: Action) -> Mapping[str, Any]:
    """Only the boxes that this screen changed, in the hand of the seat that acts."""
    hand = ctx.view.hand
    if hand is None or hand.seat != action.given["seat"]:
        return {}
    stored = {f"jot-{number}": note.jotting for number, note in enumerate(hand.notes)}
    # Nobody else writes in a seat's boxes, so the later text is simply the right one.
    form = ctx.form.over(stored, picked=tuple(stored))
    return {"jottings": {number: form[name] for number, name in enumerate(stored)}}


def undone_form(seen: View, facts: Sequence[Fact]) -> Form | None:
    """Undo hands a jotting back on its own phone, and never on the shared screen."""
    seat = seen.hand.seat if seen.hand else None
    own = {f"jot-{f.exchange}": f.text for f in facts if isinstance(f, Jotted) and f.seat == seat}
    return Form(name=f"jot seat={seat}", fields=own) if own else None


def advice(ctx: ScreenContext[View]) -> Notice | None:
    """On the word as it is typed. A dealt Ghost's words are known, but not what its picture shows."""
    seen, form = ctx.view, ctx.form
    word, ghost = form[f"jot-{len(seen.past)}"], seen.hand.ghost if seen.hand else None
    words = f"{ghost.title}. {ghost.text}" if ghost else card_words(ctx)
    return _advice(word, words, seen.lang, seen.signs.shut) if word.strip() else None


def card_words(ctx: ScreenContext[View]) -> str:
    """What the Spirit has typed of a card from the box. It is their draft, so only their phone is sent it."""
    draft = _spirits_drafts(ctx).own(CARD)
    return draft.fields.get(CARD, "") if draft else ""


def _spirits_drafts(ctx: ScreenContext[View]) -> Drafts:
    return Drafts(ctx.store, ctx.id, ctx.view.spirit, "")


def check_answer(ctx: ScreenContext[View], _: str) -> Done:
    """On the shared screen, with the box. The Answer is not stored, and the advice takes itself away."""
    if list(ctx.panel) != ["answer"]:  # Otherwise a Medium's phone could ask about the card's words.
        raise VeladaError("not_now")
    words = " ".join(dict.fromkeys(f"{card_words(ctx)} {ctx.form[CARD]}".split()))
    _spirits_drafts(ctx).keep(Form(name=CARD, fields={CARD: clean(words, NOTE)}, was={CARD: ""}))
    said = _advice(ctx.form["answer"], words, ctx.view.lang)
    return Done(Notice(said.text, f"{said.style} fleeting"), panel="answer")


def _advice(word: str, words: str, lang: str, shut: str = "") -> Notice:
    try:
        check_word(word, shut)
        found = advise(word, words, lang)
    except VeladaError as error:  # it may quote what was typed, so it is as private as any advice
        return Notice(explain(error), "warning")
    fine = found.one_word and (found.kinship is None or found.kinship.verdict == "clear")
    # Good news about its length must not open a warning about its family.
    lines = [t("spirit.answer.one_word")] if fine else []
    lines += [] if found.one_word else [t("spirit.answer.several_words")]
    if found.kinship:
        lines.append(t(f"spirit.answer.{found.kinship.verdict}", word=found.kinship.word))
    lines += [] if fine else [t("spirit.answer.your_call")]
    return Notice(" ".join(lines), "done" if fine else "warning")


def letters_meant(reading: str, meant: str) -> list[tuple[str, bool]]:
    """A reading in parts, each saying whether it came from the word meant."""
    read, spelt = ([fold(letter) for letter in word] for word in (reading, meant))
    blocks = SequenceMatcher(None, read, spelt, autojunk=False).get_matching_blocks()
    shared = {at for block in blocks for at in range(block.a, block.a + block.size)}
    marked = ((letter, at in shared) for at, letter in enumerate(reading))
    return [("".join(letter for letter, _ in run), same) for same, run in groupby(marked, itemgetter(1))]
