"""Cards list other accepted wordings. Steps may hold those, long statements, and reasons for synonyms."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("card", sa.Column("also", sa.String(), nullable=False, server_default=""))
