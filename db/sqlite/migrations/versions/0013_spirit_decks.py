"""A deck may be Spirit's. Steps may hold the harder deal, and Velada's Journey may begin with 56 Ghosts."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("deck", sa.Column("game", sa.String(), nullable=False, server_default="espinas"))
    op.add_column("card", sa.Column("level", sa.Integer(), nullable=False, server_default="0"))
    for column in ("vision", "requirement", "given_id"):
        op.add_column("card", sa.Column(column, sa.String(), nullable=False, server_default=""))
