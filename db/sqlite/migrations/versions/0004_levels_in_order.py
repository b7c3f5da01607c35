"""A level keeps its place among the games. A Journey may be built in, and a result names its Ghost."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("journey", sa.Column("built_in", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("result", sa.Column("card", sa.String(), nullable=False, server_default=""))
    op.add_column("level", sa.Column("day", sa.Date(), nullable=False, server_default="0001-01-01"))
    op.add_column("level", sa.Column("place", sa.Integer(), nullable=False, server_default="0"))
    # Where a deleted game stood was not kept, so its level stays after the one recorded before it.
    op.execute(
        """UPDATE level SET (day, place) = (
            SELECT game.day, game.number FROM level AS known JOIN game ON game.id = known.game_id
            WHERE known.journey_id = level.journey_id AND known.id <= level.id ORDER BY known.id DESC LIMIT 1
        ) WHERE id >= (
            SELECT min(id) FROM level AS known WHERE journey_id = level.journey_id AND game_id IS NOT NULL
        )"""
    )
