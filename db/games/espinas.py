"""How a game of Espinas is stored."""

from sqlmodel import Session

from db.decks import library
from db.games.game_type import GameType, Results
from db.sqlite.tables import CharacterRow, GameRow, ResultRow, SceneRow, StatementRow
from engine.espinas.actions import MOVES
from engine.espinas.cards import join_terms
from engine.espinas.facts import Fact
from engine.espinas.replay import after, replay
from engine.espinas.state import Game


def _results(game: Game) -> Results:
    assert game.result and game.score
    result = ResultRow(
        result=game.result,
        title=game.title,
        notes=game.notes,
        mode=game.mode,
        starter=game.starter,
        score=game.score.total,
        resolved=game.score.resolved,
        thorns=game.score.thorns,
        dead=game.score.dead,
        looks=game.spent.count("look"),
        retries=game.spent.count("retry"),
        saves=game.spent.count("save"),
        gifts=game.given,
        unspent=sum(seat.truces for seat in game.seats),
    )
    cast = [
        CharacterRow(
            seat=at, name=s.character.title, died=not s.alive, ability_used=s.ability_used, went_home=s.left
        )
        for at, s in enumerate(game.seats)
    ]
    scenes = [_scene(game, time) for time in game.times[: len(game.scenes)]]
    words = [game.epilogue, *(character.name for character in cast)]
    for scene in game.scenes:
        words += [scene.note, scene.location.title, scene.location.text, scene.event.text]
        words += [*scene.event.key_terms, *scene.event.secondary_terms]
    for regression in game.regressions:
        for said in (attempt.statement for attempt in regression.attempts):
            words += [said.line] if said.line else [said.location, said.event]
        words.append(regression.note)
        if thorn := regression.thorn:
            words += [thorn.note, *((thorn.card.title, thorn.card.text) if thorn.card else ())]
    return Results(result, [*cast, *scenes, *_statements(game)], words)


def _statements(game: Game) -> list[StatementRow]:
    return [
        StatementRow(
            time=regression.time,
            attempt=number,
            location_right=attempt.answer("location"),
            protagonist_right=attempt.answer("protagonist"),
            event_right=attempt.answer("event"),
            protagonist=attempt.statement.protagonist,
            location=attempt.statement.location,
            event=attempt.statement.event,
        )
        for regression in game.regressions
        for number, attempt in enumerate(regression.attempts, 1)
    ]


def _scene(game: Game, time: str) -> SceneRow:
    scene = game.scene(time)
    regression = next((r for r in game.regressions if r.time == time and (r.resolved or r.thorn)), None)
    return SceneRow(
        time=time,
        narrator=scene.narrator,
        location=scene.location.title,
        event=scene.event.text,
        key_terms=join_terms(scene.event.key_terms),
        secondary_terms=join_terms(scene.event.secondary_terms),
        hands=scene.event.hands,
        note=scene.note,
        recaller=regression.seat if regression else None,
        resolved=regression.resolved if regression else None,
        attempts=len(regression.attempts) if regression else 0,
    )


def _keep_cards(session: Session, row: GameRow, before: Game | None, game: Game) -> None:
    """Characters are public, so they join the deck at once. Other cards wait until they can spoil nothing."""
    if row.origin != "played" or game.starter:
        return
    known = [seat.character for seat in before.seats] if before else []
    if described := [seat.character for seat in game.seats if seat.character not in known]:
        library.remember_characters(session, game.deck, game.lang, described)
    was_over = bool(before and before.result)
    if game.result and not was_over and not game.deal:
        typed = [card for scene in game.scenes for card in (scene.location, scene.event)]
        library.learn(session, game.deck, game.lang, typed, row.id)
    elif was_over and not game.result:
        library.unlearn(session, row.id)


ESPINAS = GameType[Game]("espinas", Fact, MOVES, replay, after, _results, _keep_cards)
