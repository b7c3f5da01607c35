"""Cards name their effects. Steps may hold those, departures, recounts and longer notes."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for column in ("effect", "sharing_effect"):
        op.add_column("card", sa.Column(column, sa.String(), nullable=False, server_default=""))
