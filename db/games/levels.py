"""Drawing a level away from the table. It is a step of the game that won it, where that game has steps."""

from dataclasses import asdict
from functools import partial

from sqlmodel import Session, select

from db.games import journey_steps, journeys, log
from db.games.spirit import SPIRIT
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import LevelRow
from engine.errors import VeladaError
from engine.spirit import levels
from engine.spirit.journey import Journey, Level
from engine.spirit.state import Game


def save(store: Store, journey_id: str, level: Level) -> None:
    """Record the level that a win drew from the box or, given its id, correct one."""
    typed = asdict(levels.tidy(level.chapter, level.ghosts, level.experience, level.helpers))
    with store.write() as session:
        journey = _of_the_box(session, journey_id)
        if level.id is not None:
            row = _find(session, journey_id, level.id)
        elif journey.owes(level.game):
            row = journey_steps.level_of(log.find(session, level.game or ""))
        else:
            raise VeladaError("journey_no_level_owed")
        if not _as_a_step(session, row, partial(levels.record_level, **typed)):
            session.add(row.sqlmodel_update(typed))


def remove(store: Store, journey_id: str, level_id: int) -> None:
    backup.automatic(store.folder, "journey")
    with store.write() as session:
        _of_the_box(session, journey_id)
        row = _find(session, journey_id, level_id)
        if not _as_a_step(session, row, levels.put_back_level):
            session.delete(row)


def draw(store: Store, journey_id: str, game: str | None = None) -> int:
    """Open a built-in Journey's next level, for that win or the oldest owed. Returns its number."""
    with store.write() as session:
        campaign = journeys.read(session, journey_id)
        wins = [stage.ending.game for stage in campaign.journey.owed if game in (None, stage.ending.game)]
        if not campaign.built_in:
            raise VeladaError("journey_with_the_box")
        if not wins:
            raise VeladaError("journey_no_level_owed")
        log.advance(session, SPIRIT, wins[0], lambda saved: log.played(SPIRIT, saved, levels.draw_level))
    return campaign.journey.standing.level + 1


def drawn_after(store: Store, game_id: str) -> list[tuple[str, int, str, int]]:
    """What was recorded of the level that this game won."""
    with store.read() as session:
        rows = session.exec(select(LevelRow).where(LevelRow.game_id == game_id))
        return [(row.chapter, row.ghosts, row.experience, row.helpers) for row in rows]


def _of_the_box(session: Session, journey_id: str) -> Journey:
    campaign = journeys.read(session, journey_id)
    if campaign.built_in:
        raise VeladaError("journey_built_in")
    return campaign.journey


def _as_a_step(session: Session, row: LevelRow, move: log.Move[Game]) -> bool:
    """False for the level of a deleted or an imported game, which has no steps."""
    game = log.find(session, row.game_id) if row.game_id else None
    if game is None or game.origin == "imported":
        return False
    log.advance(session, SPIRIT, game.id, lambda saved: log.played(SPIRIT, saved, move))
    return True


def _find(session: Session, journey_id: str, level_id: int) -> LevelRow:
    row = session.get(LevelRow, level_id)
    if row is None or row.journey_id != journey_id:
        raise VeladaError("journey_moved_on")
    return row
