"""A deck as a spreadsheet: reading it, writing it, and the template to fill in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from db.decks import spirit, spirit_sheet
from db.decks.cards import KINDS, AnyCard, game_of, identity, texts, whole
from db.decks.library import MOST_CARDS
from db.decks.starter import starter_deck
from db.formats import languages, sheets
from db.formats.answers import Answers
from db.formats.columns import Layout, among, key
from db.formats.sheets import Cell, Notes, Row
from engine.errors import VeladaError
from engine.espinas.cards import (
    EFFECTS,
    MOST_HANDS,
    SHARING_EFFECTS,
    Card,
    Colour,
    Who,
    join_terms,
    split_terms,
    stray_wording,
)
from engine.text import LANGUAGES, LINE, NAME, NOTE, TITLE, fold

COLUMNS: dict[str, tuple[str, ...]] = languages.spellings("deck.columns")
EVERY_COLUMN = COLUMNS | languages.spellings("deck.spirit_columns")
_COLUMNS_OF = {"espinas": tuple(COLUMNS), "spirit": spirit_sheet.COLUMNS}
_RARE = ("also", "effect", "sharing_effect", "id")  # few decks have them
_KINDS = languages.spellings("deck.kind")
_COLOURS: dict[Colour, tuple[str, ...]] = languages.spellings("deck.colour")
_WHO: dict[Who, tuple[str, ...]] = languages.spellings("deck.who")
_LANGUAGES = languages.language_names()
LAYOUT = Layout(EVERY_COLUMN, [("kind",)], fits={"kind": among(_KINDS)})


@dataclass(frozen=True)
class DeckFile:
    cards: tuple[AnyCard, ...]
    lang: str
    guessed: bool = False  # the file states no language, so its words decided
    repeats: int = 0  # rows left out because they equal an earlier one
    absent: tuple[str, ...] = ()  # columns that the file lacks, perhaps through a misspelt header
    notes: Notes = field(default_factory=Notes)

    def is_in(self, lang: str) -> bool:
        """Whether these may be cards of that language. A few words that suggest none may be of any."""
        if not self.guessed:
            return self.lang == lang
        signs = _signs(self.cards)
        return signs[lang] == max(signs.values())

    def over(self, old: Iterable[AnyCard]) -> list[AnyCard]:
        """The file's cards, each keeping from its older self whatever its row leaves empty."""
        known, cards = {identity(card): card for card in old}, []
        for card in self.cards:
            stated = {
                part: value for part, value in vars(card).items() if value or (part, value) == ("hands", 0)
            }
            merged = replace(known.get(identity(card), card), **stated)
            cards.append(merged if isinstance(merged, Card) else whole(merged))
        return cards


def read_deck(data: bytes, answers: Answers | None = None) -> DeckFile:
    """Every card of a CSV file or a workbook, or a refusal that names the first row at fault."""
    rows, notes = sheets.read(data, LAYOUT, answers or Answers())
    if not rows:
        raise VeladaError("deck_file_empty")
    if len(rows) > MOST_CARDS:
        raise VeladaError("deck_too_big", limit=MOST_CARDS)
    found: dict[str, tuple[Row, AnyCard]] = {}
    game = game_of(_card(rows[0]))
    for row in rows:
        card = _card(row)
        first, earlier = found.setdefault(identity(card), (row, card))
        if game_of(card) != game:
            raise row.error("deck_two_games", "kind", first=rows[0].place)
        if earlier != card:
            raise row.error("deck_row_twice", _naming_column(card), first=first.place)
    cards = tuple(card for _, card in found.values())
    usual = (column for column in _COLUMNS_OF[game] if column not in _RARE)
    absent = tuple(column for column in usual if all(column not in row.headers for row in rows))
    foreign = (row.headers[c] for row in rows for c in row.headers if row[c] and c not in _COLUMNS_OF[game])
    notes = replace(notes, columns=(*notes.columns, *dict.fromkeys(foreign)))
    stated = _stated_language(rows)
    # Where the cards' words leave it open, the headers and the kinds decide.
    signs, labels = _signs(cards), set(map(key, [*rows[0].headers.values(), *(row["kind"] for row in rows)]))
    lang = stated or max(LANGUAGES, key=lambda lang: (signs[lang], len(labels & _labels(lang))))
    return DeckFile(cards, lang, not stated, len(rows) - len(cards), absent, notes)


def deck_csv(cards: Sequence[AnyCard], lang: str, game: str = "espinas") -> str:
    """`game` gives an empty deck its columns."""
    return sheets.write_csv(
        _COLUMNS_OF[game_of(cards[0]) if cards else game], (_cells(card, lang) for card in cards)
    )


def deck_xlsx(cards: Sequence[AnyCard], lang: str, game: str = "espinas") -> bytes:
    return sheets.write_xlsx(
        _COLUMNS_OF[game_of(cards[0]) if cards else game], (_cells(card, lang) for card in cards)
    )


def template(lang: str, game: str = "espinas") -> bytes:
    """A workbook in that language, with a starter card of each kind and colour as an example."""
    cards: Sequence[AnyCard] = spirit.cards(lang) if game == "spirit" else starter_deck(lang)
    examples = {(card.kind, getattr(card, "colour", "")): card for card in cards}.values()
    rows = [dict(zip(_COLUMNS_OF[game], _cells(card, lang), strict=True)) for card in examples]
    for row in rows:
        for column in row.keys() & {"kind", "colour", "who"}:
            row[column] = row[column] and languages.words_in(lang, f"deck.{column}.{row[column]}")[0]
    tables = {column: "columns" if column in COLUMNS else "spirit_columns" for column in _COLUMNS_OF[game]}
    header = [languages.words_in(lang, f"deck.{table}.{column}")[0] for column, table in tables.items()]
    return sheets.write_xlsx(header, (list(row.values()) for row in rows))


def _cells(card: AnyCard, lang: str) -> list[Cell]:
    if not isinstance(card, Card):
        return spirit_sheet.cells(card, lang)
    values = (getattr(card, column, lang) for column in COLUMNS)
    return [join_terms(value) if isinstance(value, tuple) else value for value in values]


def _card(row: Row) -> AnyCard:
    kind = row.choice("kind", _KINDS)
    if kind is None:
        raise row.error("cell_empty", "kind")
    if kind in KINDS["spirit"]:
        return spirit_sheet.card(row, kind)
    colour = row.choice("colour", _COLOURS) or ""
    hands = row.integer("hands")
    if hands is not None and hands not in range(MOST_HANDS + 1):
        raise row.error("deck_hands", "hands", most=MOST_HANDS)
    card = Card(
        kind=kind,
        colour=colour if kind in ("location", "event") else "",  # the others have one pile each
        title=row.text("title", NAME if kind == "character" else TITLE),
        text=row.text("text", NOTE),
        key_terms=_terms(row, "key_terms") if kind == "event" or _filled(row, "key_terms") else (),
        secondary_terms=_terms(row, "secondary_terms") if _filled(row, "secondary_terms") else (),
        hands=hands if kind == "event" else hands or None,
        who=row.choice("who", _WHO) or "",
        sharing=row.text("sharing", LINE) if kind == "character" or _filled(row, "sharing") else "",
        also=_terms(row, "also", NOTE) if _filled(row, "also") else (),
        effect=_effect(row, "effect", EFFECTS.get(kind, ())),
        sharing_effect=_effect(row, "sharing_effect", SHARING_EFFECTS if kind == "character" else ()),
    )
    if column := _stray_column(card):
        raise row.error("deck_stray_cell", column, kind=row["kind"][:40])
    if not identity(card):
        raise row.error("cell_empty", _naming_column(card))
    if wording := stray_wording(card):
        raise row.error("deck_stray_wording", "also", wording=wording)
    return card


def _filled(row: Row, column: str) -> bool:
    """People put a dash or n/a where a card has nothing."""
    return not sheets.is_blank(row[column])


def _effect(row: Row, column: str, known: Sequence[str]) -> str:
    if not known and _filled(row, column):
        raise row.error("deck_stray_cell", column, kind=row["kind"][:40])
    return row.choice(column, {name: (name,) for name in known}) or ""


def _terms(row: Row, column: str, limit: int = LINE) -> tuple[str, ...]:
    terms = split_terms(row.text(column, limit).replace("\n", ";"))
    if len(join_terms(terms)) > limit:
        raise row.error("cell_too_long", column, limit=limit)
    return terms


def _stray_column(card: Card) -> str | None:
    """A filled cell that this kind of card does not have: the kind is wrong, or the cells have shifted."""
    stray = {
        "key_terms": card.key_terms and card.kind != "event",
        "secondary_terms": card.secondary_terms and card.kind != "event",
        "hands": card.hands and card.kind != "event",
        "who": card.who and card.kind in ("event", "character"),
        "sharing": card.sharing and card.kind != "character",
        "also": card.also and card.kind in ("thorn", "character"),
    }
    return next((column for column, filled in stray.items() if filled), None)


def _naming_column(card: AnyCard) -> str:
    if not isinstance(card, Card):
        return spirit_sheet.NAMED_BY[card.kind]
    if card.kind == "event":
        return "key_terms"
    return "text" if card.kind == "thorn" and card.text and not card.title else "title"


def _stated_language(rows: Sequence[Row]) -> str | None:
    stated = [(row, lang) for row in rows if (lang := row.choice("lang", _LANGUAGES))]
    for row, lang in stated:
        if lang != stated[0][1]:
            raise row.error("deck_two_languages", "lang", first=stated[0][0].place)
    return stated[0][1] if stated else None


def _labels(lang: str) -> set[str]:
    paths = [*(f"deck.columns.{name}" for name in COLUMNS), *(f"deck.kind.{name}" for name in _KINDS)]
    return {key(word) for path in paths for word in languages.words_in(lang, path)}


def _signs(cards: Iterable[AnyCard]) -> dict[str, int]:
    """How many of the words belong to each language and to none of the others."""
    words = _words(cards)
    return {lang: sum(word in _telltale_words()[lang] for word in words) for lang in LANGUAGES}


@cache
def _telltale_words() -> dict[str, set[str]]:
    """The starter decks hold the words of a haunted house, which is what a list of bare titles is made of."""
    known = {lang: set(_words(starter_deck(lang))) for lang in LANGUAGES}
    return {
        lang: known[lang].difference(*(known[other] for other in LANGUAGES if other != lang))
        for lang in LANGUAGES
    }


def _words(cards: Iterable[AnyCard]) -> list[str]:
    """A Character's name is of no language."""
    parts = (part for card in cards for part in texts(card)[card.kind == "character" :])
    return re.findall(r"[^\W\d]{2,}", fold(" ".join(parts)))
