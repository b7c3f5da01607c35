"""Ended games: history, search, statistics, players and imports."""
