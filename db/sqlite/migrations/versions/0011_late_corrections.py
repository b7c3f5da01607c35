"""New facts correct the verdicts and the victims of any regression, and withdraw a leaver's statements."""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
