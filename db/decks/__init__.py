"""The group's decks and the built-in ones."""
