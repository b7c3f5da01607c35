"""A Scene's note in its game: what Velada will check of it, and which cards it matches."""

import re
from collections.abc import Iterable, Sequence

from engine.espinas.cards import HECTOR, NIEVES, Card, join_terms, split_terms
from engine.espinas.facts import Scene
from engine.espinas.state import Game
from engine.text import LINE, STORY, clean, fold
from engine.words import check
from engine.words.notes import NoteWord, Reading, key_text, note_words, read_note
from engine.words.notes.tokens import tokens

_WORD = re.compile(r"[^\W\d_]{3,}")


def people(game: Game) -> list[tuple[str, ...]]:
    """The names that each seat goes by."""
    return [(game.character_name(seat), player) for seat, player in enumerate(game.players)]


def names_in(seats: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """Nieves and Héctor are names even before the table has said who plays them."""
    return tuple(dict.fromkeys((*(name for seat in seats for name in seat), NIEVES, HECTOR)))


def names(game: Game) -> tuple[str, ...]:
    return names_in(people(game))


def words_of(game: Game, note: str, flipped: Iterable[str] = ()) -> list[NoteWord]:
    return note_words(note, game.lang, names(game), flipped)


def kept_flips(game: Game, note: str, flipped: Iterable[str]) -> tuple[str, ...]:
    """Those of words that the note still has."""
    tapped = set(flipped)
    return tuple(sorted(tapped & {word.id for word in words_of(game, note)})) if tapped else ()


def reading(game: Game, scene: Scene) -> Reading:
    return read_note(scene.note, game.lang, names(game), scene.flipped)


def place_of(game: Game, scene: Scene) -> str:
    """What to call the Scene's place in a story: its card's title, else the place of a note of one line."""
    if scene.location.title or not scene.note or len(scene.note) > LINE:
        return scene.location.title
    read = reading(game, scene)
    place = key_text(read, "location") if "location" in read.sure else ""
    return place[:1].upper() + place[1:]


def matching_cards(note: str, lang: str, deck: Sequence[Card]) -> tuple[Card | None, Card | None]:
    """The Location and the Event of the deck whose whole key is in the note, each if one card fits best."""
    read = read_note(clean(note, STORY)[:LINE], lang)  # it runs as the note is typed, so a story is cut short
    locations = [(card, card.title) for card in deck if card.kind in ("access", "location")]
    events = [(card, join_terms(card.key_terms)) for card in deck if card.kind == "event"]
    place = key_text(read, "location") if "location" in read.sure else read.text
    return _best(locations, place, lang), _best(events, read.text, lang)


def _best(cards: Sequence[tuple[Card, str]], text: str, lang: str) -> Card | None:
    """The longest key wins: "Bell Tower" before "Tower"."""
    starts = {root[:2] for token in tokens(text, lang) for root in token.word.form.roots}
    fitting: dict[int, list[Card]] = {}
    for card, key in cards:
        if key and _may_be_in(key, card.also, starts):
            others = join_terms((*card.key_terms, *card.secondary_terms))
            if check(key, text, lang, others=others, also=card.also).verdict == "yes":
                fitting.setdefault(len(key.split()), []).append(card)
    best = fitting[max(fitting)] if fitting else []
    return best[0] if len(best) == 1 else None


def _may_be_in(key: str, also: Sequence[str], starts: set[str]) -> bool:
    """Checking is slow, so each term must first have a word that begins like one of the note's."""
    terms = ({word[:2] for word in _WORD.findall(fold(term))} for term in split_terms(key))
    reworded = {word[:2] for word in _WORD.findall(fold(" ".join(also)))}
    return all(not term or not starts.isdisjoint(term | reworded) for term in terms)
