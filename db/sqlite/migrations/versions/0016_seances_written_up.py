"""A new fact gives a séance a title and the table's own account."""

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    pass
