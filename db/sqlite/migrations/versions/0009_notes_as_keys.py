"""A Scene holds the words tapped in its note and whether its Event is complete, and a statement its line."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
