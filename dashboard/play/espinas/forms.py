"""The forms of Espinas, read as the arguments of its rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from dashboard.play.espinas.afterword import story_boxes
from dashboard.play.espinas.scene_form import SceneForm, boxes, deck_of, tapped_words
from dashboard.play.protocol import Form
from dashboard.play.spec import Arguments, ScreenContext
from db.games import rulings
from engine.actions import Action
from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.cards import NIEVES, Card, is_named, join_terms
from engine.espinas.replay import after
from engine.espinas.setup import known_characters
from engine.espinas.view import View
from engine.text import fold
from engine.words.notes import find_protagonist


class Line:
    """A statement as it is being typed. A retry starts from the words of the statement before it."""

    def __init__(self, ctx: ScreenContext[View]) -> None:
        earlier, self.form = ctx.view.current.statement, _statement_form(ctx.view)
        self.start = earlier.words if earlier else ""
        self.text = (ctx.form["line"] if ctx.form.name == self.form else self.start).strip()
        self.protagonist: int | None = None
        with suppress(VeladaError):
            self.protagonist = (
                find_protagonist(self.text, ctx.view.people, ctx.view.lang) if self.text else None
            )


def _statement_form(seen: View) -> str:
    return f"statement-{seen.current.time}-{seen.current.attempts}"


def undone_form(seen: View, facts: Sequence[f.Fact]) -> tuple[Form, bool]:
    """`seen` is the game without that step."""
    if game := seen.face_up:
        return Form.of_edit("polish_story", story_boxes(game), story_boxes(after(game, facts))), True
    match facts:
        case [f.RegressionNoted(time, note)]:
            return Form(name=f"note-{time}", fields={"note": note}), False
        case [f.SceneTold(scene), *_]:
            # A dealt Scene's cards were never typed, and are for its narrator alone.
            typed = {"note": scene.note} if seen.dealt else boxes(scene)
            fields = {name: text for name, text in typed.items() if text} | tapped_words(seen, scene)
            return Form(name=f"scene-{seen.now}", fields=fields), True
        case [f.Stated(statement), *_]:
            return Form(name=_statement_form(seen), fields={"line": statement.words}), False
        case [f.ThornStruck(_, note), *_] if seen.outcome:
            return Form(name=f"thorn-{seen.outcome.time}", fields={"how": note}), False
    return Form(), False


def suggestions(ctx: ScreenContext[View]) -> dict[str, list[str]]:
    """The whole deck, in one order: a card left out or moved up would show that this game has used it."""
    deck = () if ctx.guest else deck_of(ctx)
    found = {
        "location": {card.title for card in deck if card.kind in ("access", "location")},
        "terms": {join_terms(card.key_terms) for card in deck if card.kind == "event"},
        "name": {card.title for card in known_characters(deck)},
    }
    return {box: sorted(words, key=fold) for box, words in found.items()}


def _character_named(ctx: ScreenContext[View], name: str) -> Card | None:
    return next((card for card in known_characters(deck_of(ctx)) if is_named(card, name)), None)


def _scene(ctx: ScreenContext[View], _: Action) -> Arguments:
    form = SceneForm(ctx)
    if not ctx.view.dealt:
        form.remember_fold()
    nieves = None if ctx.view.told else _character_named(ctx, NIEVES)
    scene = form.arguments()
    complete = bool(scene["event"].text)  # A card of the deck that has its text has all its terms.
    return {**scene, "complete": complete, "following": ctx.form.number("next"), "nieves": nieves}


def _statement(ctx: ScreenContext[View], _: Action) -> Arguments:
    line = ctx.form["line"]
    return {"line": line, "rulings": rulings.remembered(ctx.store, ctx.view.lang) if line else ()}


def _strike(ctx: ScreenContext[View], _: Action) -> Arguments:
    victims = [seat for seat in range(len(ctx.view.seats)) if ctx.form[f"victim-{seat}"]]
    return {"victims": victims, "note": ctx.form["how"]}


def _character(ctx: ScreenContext[View], action: Action) -> Arguments:
    card = ctx.view.seats[action.given["seat"]].character
    form = ctx.form.over({"name": card.title, "ability": card.text, "sharing": card.sharing})
    if is_named(card, form["name"]):
        return form.fields
    known = _character_named(ctx, form["name"])
    if known is None:
        # A new name with a new ability is another card, which has none of the old one's effects.
        return {**form.fields, "known": None if form["ability"] == card.text else Card("character")}
    # Naming a Character of the deck brings its card, but for what was typed with the name.
    boxes = (("ability", card.text, known.text), ("sharing", card.sharing, known.sharing))
    texts = {box: printed if form[box] in ("", was) else form[box] for box, was, printed in boxes}
    return {"name": known.title, **texts, "known": known}


def _note(ctx: ScreenContext[View], _: Action) -> Arguments:
    if ctx.view.outcome is None:
        raise VeladaError("not_now")
    return ctx.form.over({"note": ctx.view.outcome.note}).fields


FORMS: dict[str, Callable[[ScreenContext[View], Action], Arguments]] = {
    "tell_scene": _scene,
    "make_statement": _statement,
    "state_line": _statement,
    "note_regression": _note,
    "strike": _strike,
    "overrule_thorn": _strike,
    "describe_character": _character,
}
HELPERS = {"SceneForm": SceneForm, "Line": Line, "suggestions": suggestions}
