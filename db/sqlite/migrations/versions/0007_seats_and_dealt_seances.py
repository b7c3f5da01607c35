"""Steps may hold ballots and a dealt séance, with its Triangle's paths. No table changes."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
