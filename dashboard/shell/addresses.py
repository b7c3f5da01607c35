"""The pages' addresses. They are public, and the launcher reads them before anything else has loaded."""

PAGES = (
    "home", "espinas", "spirit", "game", "history", "story", "charts", "journey", "decks", "players",
    "rulings", "data", "player", "more",
)  # fmt: skip

WEBSOCKET = "/velada/live"
STORY_FILES = ("/velada/story.html", "/velada/story.md", "/velada/story.png")
PRINTED_TABLE, PAPERS = "/velada/table.pdf", ("a4", "letter")
RECORDER, VOICE_TAKE, VOICE_FILE = "/velada/recorder", "/velada/take", "/velada/voices.html"
