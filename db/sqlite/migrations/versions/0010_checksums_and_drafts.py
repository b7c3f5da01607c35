"""Rows have checksums, which db.sqlite.schema.migrate fills in. Half-typed text is kept as drafts."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "checksum",
        sa.Column("owner", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("value", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "draft",
        sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.String(), primary_key=True) for name in ("form", "author", "scope")),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("fields", "was", "at")),
    )
