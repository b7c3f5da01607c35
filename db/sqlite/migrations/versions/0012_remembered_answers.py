"""The answers to an import's questions are remembered, and so are the games that were deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "answer",
        *(sa.Column(name, sa.String(), primary_key=True) for name in ("scope", "kind", "subject")),
        sa.Column("answer", sa.String(), nullable=False),
    )
