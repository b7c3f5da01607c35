"""Former names, and the records that each game has been matched with. No name reverses the text after it."""

import json
import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_DIRECTION = "[\u202a-\u202e\u2066-\u2069]"


def upgrade() -> None:
    op.create_table(
        "former_name",
        sa.Column("name_key", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
    )
    op.create_table(
        "sighting",
        sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("source", sa.String(), primary_key=True),
        sa.Column("label", sa.String(), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("settled", sa.Boolean(), nullable=False),
    )
    _straighten_names()


def _straighten_names() -> None:
    sql = op.get_bind().exec_driver_sql
    for (game,) in sql("SELECT DISTINCT game_id FROM seat WHERE name GLOB ?", (f"*{_DIRECTION}*",)).all():
        given = sql("SELECT name FROM seat WHERE game_id = ? ORDER BY seat", (game,)).scalars()
        names = [" ".join(re.sub(_DIRECTION, "", name).split()) or "?" for name in given]
        keys = [" ".join(unicodedata.normalize("NFKC", name).casefold().split()) for name in names]
        if len(set(keys)) == len(keys):  # else only those marks tell two seats apart
            seats = [
                (name, key, game, seat) for seat, (name, key) in enumerate(zip(names, keys, strict=True))
            ]
            sql("UPDATE seat SET name = ?, name_key = ? WHERE game_id = ? AND seat = ?", seats)
            table = json.dumps(sorted(keys), ensure_ascii=False)
            sql("UPDATE game SET table_key = ? WHERE id = ?", (table, game))
