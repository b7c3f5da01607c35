"""An ended game of Espinas, told: the night, what was remembered, the dawn, and only then the numbers."""

from collections.abc import Iterator
from itertools import groupby

from dashboard.shell.i18n import t
from dashboard.stories import deeds, outcome
from dashboard.stories.regressions import fifteen_years_later
from dashboard.stories.tale import (
    Line,
    Part,
    Passage,
    Tale,
    dotted,
    own_words,
    paragraphs,
    remark,
    sentences,
    text_part,
)
from dashboard.stories.wording import Teller
from db.archive.history import Entry
from engine.espinas.ending import PER_SCENE
from engine.espinas.exploration import colour_at
from engine.espinas.facts import Scene
from engine.espinas.notes import place_of
from engine.espinas.state import Game
from engine.text import fold

WRITTEN_UP = 160  # characters, from which a note can stand for its Scene


def tale(game: Game, entry: Entry, kicker: str, title: str) -> Tale:
    game.expect("ended")
    tell = Teller(entry.number)
    return Tale(
        kicker,
        title,
        tell("night.lead", game.players),
        (
            Part("", tuple(_cast(game)), "cast"),
            Part(t("tale.night.heading"), tuple(_night(game, tell)), "text"),
            Part(t("tale.later.heading"), tuple(fifteen_years_later(game, tell)), "text"),
            text_part(
                "" if game.result == "abandoned" else t("tale.dawn.heading"), _dawn(game, tell), "plain"
            ),
            text_part(t("tale.epilogue"), game.epilogue),
            remark(game.notes),
            *_reckoning(game),
        ),
    )


def _cast(game: Game) -> Iterator[Passage]:
    """Only who played whom. What became of them is for the story to say."""
    for seat, player in enumerate(game.players):
        if (name := game.character_name(seat)) != player:
            yield Passage(name, (Line(t("tale.played_by", name=player), "aside"),))


def _night(game: Game, tell: Teller) -> Iterator[Passage]:
    yield Passage("", (Line(tell("night.opening", deeds.names(game, range(len(game.seats))))),))
    places = [place_of(game, scene) for scene in game.scenes]
    # Scenes of which only the narrator is known run on into paragraphs.
    runs = groupby(range(len(game.scenes)), lambda at: (_is_bare(game.scenes[at]), colour_at(game, at)))
    for (bare, _), run in runs:
        for told in paragraphs(list(run), 4 if bare else 1):
            span = " – ".join(dict.fromkeys((game.times[told[0]], game.times[told[-1]])))
            heading = places[told[0]] or (span if any(places) else "")
            leads = sentences(*(_lead(game, at, tell) for at in told))
            yield Passage(heading, _scene(game, told[0], leads, tell))
    if len(game.scenes) == len(game.times):
        yield Passage("", (Line(tell("night.closing")),))


def _is_bare(scene: Scene) -> bool:
    return not (scene.note or scene.location.title or scene.event.text or scene.event.key_terms)


def _lead(game: Game, position: int, tell: Teller) -> str:
    name = game.character_name(game.scenes[position].narrator)
    return tell(f"night.{_handover(game, position)}", name=name, time=game.times[position])


def _handover(game: Game, position: int) -> str:
    """What there is to say of a Scene from its narrator alone."""
    if position in (0, len(game.times) - 1):
        return "last" if position else "first"
    if colour_at(game, position) == "black":
        return "worse" if colour_at(game, position - 1) == "black" else "black"
    *_, previous = earlier = [scene.narrator for scene in game.scenes[:position]]
    narrator = game.scenes[position].narrator
    return "same" if narrator == previous else "again" if narrator in earlier else "new"


def _scene(game: Game, position: int, lead: str, tell: Teller) -> tuple[Line, ...]:
    scene = game.scenes[position]
    event, name = scene.event, game.character_name(scene.narrator)
    if len(scene.note) >= WRITTEN_UP:  # the narrator's own words, with the cards as their epigraph
        byline = Line(dotted(game.times[position], name), "aside")
        return byline, Line(sentences(scene.location.text, event.text), "card"), own_words(scene.note)
    if not event.text and any(fold(term) not in fold(scene.note) for term in event.key_terms):
        terms = "… ".join(term.rstrip(".…") for term in (*event.key_terms, *event.secondary_terms))
        lead = sentences(lead, tell("night.glimpse", name=name, terms=terms))
    return Line(lead), Line(sentences(scene.location.text, event.text), "card"), own_words(scene.note)


def _dawn(game: Game, tell: Teller) -> str:
    if game.result != "won":
        return tell(f"dawn.{game.result}")
    living = deeds.names(game, game.living)
    dead = deeds.names(game, (at for at, seat in enumerate(game.seats) if not seat.alive))
    return (
        sentences(tell("dawn.some", living), tell("dawn.stayed", dead)) if dead else tell("dawn.all", living)
    )


def _reckoning(game: Game) -> tuple[Part, Part]:
    assert game.result and game.score
    score, fates = game.score, deeds.fates(game)
    cast = tuple(
        Passage(game.character_name(at), (Line(fates[at]),), tone="plain" if seat.alive else "bad")
        for at, seat in enumerate(game.seats)
        if fates[at]
    )
    best = t("tale.reckoning.best", best=PER_SCENE * len(game.times)) if game.result == "won" else ""
    numbers = (Line(outcome.toll(score.resolved, score.thorns, score.dead)), Line(best, "aside"))
    heading = t("tale.reckoning.heading")
    return (
        Part(heading, cast, "cast"),
        Part(
            "" if cast else heading, (Passage(outcome.result(game.result, score.total), numbers),), "numbers"
        ),
    )
