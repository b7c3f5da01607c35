"""A season of ended games, typeset as a book."""
