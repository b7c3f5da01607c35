"""The file itself: connecting, its tables and migrations, backups and restoring."""
