"""A deal of Espinas holds spare cards and the themes left out, and a new fact puts a card back."""

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    pass
