"""A backup may carry recordings, in a table that only backups have. See db/sqlite/recordings.py."""

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    pass
