"""The schema. A change here needs a migration, since every released database must keep opening."""

from datetime import date

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class JourneyRow(SQLModel, table=True):
    """A Journey's name and where it stood when Velada met it. The rest is derived from its games."""

    __tablename__ = "journey"

    id: str = Field(primary_key=True)
    name: str
    day: date
    finished: bool = False
    level: int = 0
    beyond: int = 0
    limbo: int = 0
    added: int = 0
    bonus: bool = False
    bonus_ghost: str = ""
    built_in: bool = False  # played with Velada's own cards


class GameRow(SQLModel, table=True):
    __tablename__ = "game"
    __table_args__ = (Index("ix_game_order", "day", "number"), Index("ix_game_kind", "kind", "day", "number"))

    number: int | None = Field(default=None, primary_key=True)  # orders the games of one day
    id: str = Field(unique=True)
    kind: str  # the name of its GameType
    origin: str  # played, simulated or imported; an imported game has a result and no steps
    day: date  # local, when it began
    began_at: str = ""  # ISO 8601 with its offset, when known
    table_key: str = Field(default="", index=True)  # equal for games of the same players
    journey_id: str | None = Field(default=None, foreign_key="journey.id", index=True)
    step: int = 0
    ended: bool = Field(default=False, index=True)


class SeatRow(SQLModel, table=True):
    """Who played. A renamed player changes here, while the steps keep the name as first typed."""

    __tablename__ = "seat"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    name: str
    name_key: str = Field(index=True)


class FormerNameRow(SQLModel, table=True):
    """What a player was called before a rename or a merge, as files kept elsewhere still call them."""

    __tablename__ = "former_name"

    name_key: str = Field(primary_key=True)
    name: str  # today's


class SightingRow(SQLModel, table=True):
    """A record in some file that was taken for this game. See db.archive.matching."""

    __tablename__ = "sighting"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    source: str = Field(primary_key=True)
    label: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    settled: bool


class AnswerRow(SQLModel, table=True):
    """An answer that an import need not ask for again. See db.formats.answers.

    The kind "deleted_game" has an id or a digest of one as its subject, so that no file brings it back.
    """

    __tablename__ = "answer"

    scope: str = Field(primary_key=True)  # a digest of a sheet's headers, or of a whole file
    kind: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    answer: str


class StepRow(SQLModel, table=True):
    __tablename__ = "step"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    move: str  # the move's name, or undo or redo
    facts: str  # JSON
    at: str
    author: int | None = None  # the seat whose phone made it; None for a shared screen or a script


# The next five exist only for ended games, so reading them cannot spoil one. The steps can rebuild them.


class ResultRow(SQLModel, table=True):
    __tablename__ = "result"
    __table_args__ = (Index("ix_result_ranking", "mode", "starter", "score"),)

    game_id: str = Field(default="", primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    result: str  # won, lost or abandoned
    title: str = ""
    notes: str = ""
    # Espinas
    mode: str = ""
    starter: bool = False
    score: int | None = None
    resolved: int | None = None
    thorns: int | None = None
    dead: int | None = None
    looks: int | None = None
    retries: int | None = None
    saves: int | None = None
    gifts: int | None = None
    unspent: int | None = None
    # Spirit
    spirit: int | None = None  # a seat
    fulfilled: int | None = None
    forgotten: int | None = None
    bonus: int | None = None
    listening: int | None = None
    level: int | None = None
    right_card: bool | None = None
    fate: str = ""
    ghost: str = ""
    card: str = ""  # the Ghost's id, when Velada dealt it


class CharacterRow(SQLModel, table=True):
    __tablename__ = "character"

    game_id: str = Field(default="", primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    name: str  # empty if never typed
    died: bool
    ability_used: bool = False
    went_home: bool = False


class SceneRow(SQLModel, table=True):
    __tablename__ = "scene"
    __table_args__ = (Index("ix_scene_recall", "game_id", "recaller", "narrator", "resolved", "time"),)

    game_id: str = Field(default="", primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    time: str = Field(primary_key=True)
    narrator: int
    location: str
    event: str
    key_terms: str
    secondary_terms: str
    hands: int | None
    note: str
    recaller: int | None
    resolved: bool | None  # None if its regression never came, or never finished
    attempts: int


class StatementRow(SQLModel, table=True):
    __tablename__ = "statement"

    game_id: str = Field(default="", primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    time: str = Field(primary_key=True)
    attempt: int = Field(primary_key=True)  # from 1
    # The last word on each detail, or None if it never had one.
    location_right: bool | None
    protagonist_right: bool | None
    event_right: bool | None
    protagonist: int  # the seat that was named
    location: str  # empty if it was said aloud
    event: str


class ExchangeRow(SQLModel, table=True):
    __tablename__ = "exchange"

    game_id: str = Field(default="", primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)  # from 1
    medium: int | None
    refused: bool
    fulfilled: int | None
    forgotten: int | None
    question: str
    answer: str


Detail = CharacterRow | SceneRow | StatementRow | ExchangeRow
RESULT_TABLES = (ResultRow, CharacterRow, SceneRow, StatementRow, ExchangeRow)


class LevelRow(SQLModel, table=True):
    """A level of Between-Worlds, written with its step. It outlives that game, and keeps its place."""

    __tablename__ = "level"

    id: int | None = Field(default=None, primary_key=True)
    journey_id: str = Field(foreign_key="journey.id", ondelete="CASCADE", index=True)
    game_id: str | None = Field(default=None, foreign_key="game.id", ondelete="SET NULL", index=True)
    chapter: str = ""
    ghosts: int = 0
    experience: str = ""
    helpers: int = 0
    # Its game's `day` and `number`.
    day: date = date.min
    place: int = 0


class DeckRow(SQLModel, table=True):
    __tablename__ = "deck"

    id: str = Field(primary_key=True)
    name: str
    name_key: str = Field(unique=True)
    lang: str
    game: str = "espinas"


class CardRow(SQLModel, table=True):
    __tablename__ = "card"

    id: int | None = Field(default=None, primary_key=True)
    deck_id: str = Field(foreign_key="deck.id", ondelete="CASCADE", index=True)
    kind: str
    colour: str = ""
    title: str = ""
    text: str = ""
    key_terms: str = ""
    secondary_terms: str = ""
    hands: int | None = None
    who: str = ""
    sharing: str = ""
    also: str = ""
    effect: str = ""
    sharing_effect: str = ""
    # Only for Spirit.
    vision: str = ""
    requirement: str = ""
    level: int = 0
    given_id: str = ""  # the `id` of its spreadsheet, or of the built-in card that it was copied from
    # The game it was typed in, until someone edits it. Reopening that game takes the card back out.
    learned_from: str | None = Field(default=None, foreign_key="game.id", ondelete="SET NULL", index=True)


class RulingRow(SQLModel, table=True):
    __tablename__ = "ruling"

    lang: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    said: str = Field(primary_key=True)
    accepted: bool


class DraftRow(SQLModel, table=True):
    """Half-typed text. It has no checksum, and writing it calls for no backup."""

    __tablename__ = "draft"

    game_id: str = Field(primary_key=True, foreign_key="game.id", ondelete="CASCADE")
    form: str = Field(primary_key=True)
    author: str = Field(primary_key=True)
    scope: str = Field(primary_key=True)
    fields: str  # JSON
    was: str  # JSON
    at: str


class ChecksumRow(SQLModel, table=True):
    """The checksum of the rows that one game, Journey or deck has in one table. See db.sqlite.checksums."""

    __tablename__ = "checksum"
    __table_args__ = ({"sqlite_with_rowid": False},)

    owner: str = Field(primary_key=True)
    name: str = Field(primary_key=True)  # the table's
    value: int
