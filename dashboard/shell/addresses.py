"""The pages' addresses. They are public, and the launcher reads them before anything else has loaded."""

PAGES = (
    "home", "espinas", "spirit", "game", "history", "story", "charts", "journey", "decks", "players",
    "rulings", "data", "player", "more",
)  # fmt: skip

PRINTED_TABLE, PAPERS = "/velada/table.pdf", ("a4", "letter")
