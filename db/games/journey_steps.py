"""What a step of one of its games does to a Journey, which may refuse it."""

from dataclasses import asdict

from sqlmodel import Session, col, select

from db.games import built_in, journeys
from db.sqlite.tables import GameRow, JourneyRow, LevelRow
from engine.errors import VeladaError
from engine.spirit.state import Game


def keep(session: Session, row: GameRow, before: Game | None, game: Game) -> None:
    if not game.result and (before is None or before.result):  # begun, or its ending undone
        _check_may_open(session, row, game)
    was, drawn = before.level_drawn if before else None, game.level_drawn
    if was == drawn:
        return
    level = session.exec(select(LevelRow).where(LevelRow.game_id == row.id)).first()
    if drawn and game.cards:
        session.add(_unlock(session, row))
    elif drawn:
        session.add((level or level_of(row)).sqlmodel_update(asdict(drawn)))
    elif level:
        if game.cards:
            _check_may_lock(session, row, level)
        session.delete(level)


def level_of(game: GameRow) -> LevelRow:
    assert game.journey_id and game.number
    return LevelRow(journey_id=game.journey_id, game_id=game.id, day=game.day, place=game.number)


def _check_may_open(session: Session, row: GameRow, game: Game) -> None:
    journey = session.get_one(JourneyRow, row.journey_id)
    if journey.finished:
        raise VeladaError("journey_finished", name=journey.name)
    if game.cards and not journey.built_in:
        raise VeladaError("journey_with_the_box")
    unfinished = select(GameRow.id).where(GameRow.journey_id == journey.id, col(GameRow.ended).is_(False))
    if session.exec(unfinished.where(GameRow.id != row.id)).first():
        raise VeladaError("journey_game_open")


def _unlock(session: Session, row: GameRow) -> LevelRow:
    """Chapters come in their own order, so one that an old game earns late goes at the end of the path."""
    journey, level = journeys.read(session, row.journey_id or "").journey, level_of(row)
    if not journey.owes(row.id):
        raise VeladaError("journey_no_level_owed")
    games = select(col(GameRow.day), col(GameRow.number)).where(
        GameRow.journey_id == row.journey_id, GameRow.ended
    )
    levels = select(col(LevelRow.day), col(LevelRow.place)).where(LevelRow.journey_id == row.journey_id)
    day, place = max(map(tuple, (*session.exec(games), *session.exec(levels))))
    return level.sqlmodel_update({**asdict(built_in.next_level(journey)), "day": day, "place": place})


def _check_may_lock(session: Session, row: GameRow, level: LevelRow) -> None:
    """A later game may have been dealt its Ghosts, and a later chapter follows from it."""
    games = select(GameRow.id).where(GameRow.journey_id == row.journey_id, GameRow.origin != "imported")
    last_game = session.exec(games.order_by(col(GameRow.number).desc())).first()
    if last_game != row.id or journeys.read(session, level.journey_id).levels[-1].id != level.id:
        raise VeladaError("journey_level_stays")
