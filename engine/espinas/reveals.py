"""The only ways to see a face-down card, and how much each shows."""

from dataclasses import dataclass
from typing import Literal

from engine.actions import TABLE, Viewer
from engine.errors import VeladaError
from engine.espinas import notes
from engine.espinas.ballots import open_poll
from engine.espinas.cards import Card
from engine.espinas.checker import card_key, key_of
from engine.espinas.exploration import dealt_cards, named_narrator, narrators, unheard
from engine.espinas.facts import Scene, Statement
from engine.espinas.regression import contestable, suggested_verifier
from engine.espinas.state import DETAILS, Game, Poll
from engine.espinas.verdicts import judged_times, statements
from engine.words.likeness import SURE
from engine.words.notes import PARTS, Part, Piece, marked, without_names


@dataclass(frozen=True)
class Reveal:
    what: Literal["narrate", "key", "vote", "doubt", "correct", "verdicts"]
    of: str = ""  # the narrator's seat, the detail voted on, or the Time to correct


@dataclass(frozen=True)
class Said:
    """A statement with its yes or no for each detail, and without the reasons."""

    statement: Statement | None  # None if the Scene was given up without one
    answers: dict[str, bool | None]


@dataclass(frozen=True)
class Secret:
    location: Card | None = None
    event: Card | None = None
    narrator: int | None = None
    note: str = ""
    unheard: tuple[int, ...] = ()  # for a narrator who chooses the next
    terms: tuple[str, ...] = ()  # all that a ballot shows of a card, or a vote of a note
    flipped: tuple[str, ...] = ()  # for a correction
    said: tuple[Said, ...] = ()  # these two are for a correction of the verdicts
    paid: int | None = None
    marked_note: tuple[Piece, ...] = ()  # these two are for the verifier
    marked_statement: tuple[Piece, ...] = ()


def reveals(game: Game, viewer: Viewer) -> tuple[Reveal, ...]:
    """The table may ask for any seat's, after a warning. A seat has only its own."""
    table, found = viewer is TABLE, []
    if game.stage == "exploration" and game.deal:
        seats = (seat for seat in narrators(game) if table or seat == viewer == named_narrator(game))
        found += [Reveal("narrate", str(seat)) for seat in seats]
    if game.stage in ("verify", "reward", "wrong") and viewer in (
        TABLE,
        suggested_verifier(game, game.regression.seat),
    ):
        found.append(Reveal("key"))
    if table and contestable(game):
        found += [Reveal("vote", detail) for detail in DETAILS]
    if open_poll(game) and viewer in (TABLE, *game.present) and viewer != game.regression.seat:
        found.append(Reveal("doubt"))
    if table and not game.result:
        found += [Reveal("correct", time) for time in game.times[: len(game.scenes)]]
        found += [Reveal("verdicts", time) for time in judged_times(game)]
    return tuple(found)


def in_hand(game: Game, viewer: Viewer) -> Reveal | None:
    """What a seat is shown unasked. The key of a statement already judged wrong waits to be asked for."""
    if viewer is TABLE:
        return None
    shown = ("doubt",) if open_poll(game) else () if game.stage == "wrong" else ("narrate", "key")
    return next((reveal for reveal in reveals(game, viewer) if reveal.what in shown), None)


def secret(game: Game, viewer: Viewer, reveal: Reveal) -> Secret:
    if reveal not in reveals(game, viewer):
        raise VeladaError("not_now")
    if reveal.what == "narrate":
        location, event = dealt_cards(game)
        waiting = tuple(seat for seat in unheard(game) if str(seat) != reveal.of)
        return Secret(location, event, unheard=waiting if location.who in ("", "chosen") else ())
    if reveal.what == "correct":
        scene = game.scene(reveal.of)
        return Secret(scene.location, scene.event, scene.narrator, scene.note, flipped=scene.flipped)
    if reveal.what == "verdicts" and (regression := game.regression_at(reveal.of)):
        attempts = statements(game, regression)
        said = (
            Said(each.statement if regression.attempts else None, {d: each.answer(d) for d in DETAILS})
            for each in attempts
        )
        return Secret(said=tuple(said), paid=regression.paid)
    scene = game.scene(game.regression.time)
    if reveal.what == "key":
        return _key(game, scene)
    if reveal.what == "doubt" and game.poll:
        return _in_doubt(game, scene, game.poll)
    return {
        "location": Secret(location=scene.location, terms=_noted(game, scene, "location")),
        "protagonist": Secret(narrator=scene.narrator),
        "event": Secret(event=scene.event, terms=_noted(game, scene, "event")),
    }[reveal.of]


def _key(game: Game, scene: Scene) -> Secret:
    """The note is shown only if it stands in for a card, and its names only once the protagonist is known."""
    attempt, note = game.regression.attempts[-1], ""
    if scene.note and not all(card_key(scene, part) for part in PARTS):
        note = scene.note if attempt.answer("protagonist") else without_names(notes.reading(game, scene))
    reasons = (reason for verdict in attempt.verdicts for reason in verdict.reasons)
    matches = [reason for reason in reasons if reason.said and reason.code in SURE]
    return Secret(
        scene.location,
        scene.event,
        note=note,
        marked_note=marked(note, (match.key for match in matches)),
        marked_statement=marked(attempt.statement.words, (match.said for match in matches)),
    )


def _noted(game: Game, scene: Scene, part: Part) -> tuple[str, ...]:
    """What the note says of a detail whose card was not typed."""
    key = "" if card_key(scene, part) else key_of(game, scene, part)
    return (key,) if key else ()


def _in_doubt(game: Game, scene: Scene, poll: Poll) -> Secret:
    if poll.detail == "protagonist":
        return Secret(narrator=scene.narrator)
    if noted := _noted(game, scene, poll.detail):
        return Secret(terms=noted)
    keys = scene.event.key_terms if poll.detail == "event" else (scene.location.title,)
    return Secret(terms=tuple(term for term in keys if term in poll.terms) or tuple(filter(None, keys)))
