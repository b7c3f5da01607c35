"""The play screen of each game."""
