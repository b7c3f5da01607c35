"""Makes a book. Typst needs about 3 MB for each page that it holds, so it is given a few games at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from dashboard.art import night
from dashboard.book import journeys, season
from dashboard.book.binding import Binding
from dashboard.book.honours import honours
from dashboard.book.tales import Data, Tales
from dashboard.shell.i18n import language, t
from dashboard.stories import ended, titles
from dashboard.stories.tale import dotted
from dashboard.typesetting.compiler import PAPERS, typeset
from db.archive.history import Entry
from db.sqlite.store import Store

TEMPLATES = Path(__file__).with_name("templates")
WORDS = ("contents", "page", "ranking", "honours", "honours_lead", "pictures")
STORIES_AT_ONCE, IMPORTS_AT_ONCE = 8, 80


def make(store: Store, entries: Sequence[Entry], paper: str, progress: Callable[[int], None]) -> bytes:
    """In the current language. `progress` is told the percentage that is done."""
    binding, pages = Binding(), dict[str, int]()
    title = " ".join(t("book.title").split())
    words = {key: t(f"book.{key}") for key in WORDS} | {"title": title, "span": season.span(entries)}
    ornaments = {f"{name}.svg": night.drawing(name) for name in ("sprig", "dawn")}

    def piece(template: str, data: Data, tales: Tales, first: int) -> bytes:
        data |= {"lang": language(), "paper": PAPERS[paper], "words": words, "first": first, "pages": pages}
        return typeset(TEMPLATES / template, data, ornaments | tales.drawings, "pdf")

    progress(0)
    for batch in _batches(entries):
        tales, games = Tales(), []
        for entry in batch:
            games.append(_game(store, entry, tales))
            progress(45 * (2 * len(pages) + len(games)) // len(entries))  # Reading is half the work.
        data = {"games": games, "brief": _is_brief(batch[0])}
        starts = binding.add(piece("games.typ", data, tales, binding.next_page))
        pages.update(zip((entry.id for entry in batch), starts, strict=True))
        progress(90 * len(pages) // len(entries))

    tales = Tales()
    back = _back(store, entries, tales)
    sections = [(path["title"], t("book.journey")) for path in back["journeys"]]
    sections += [(words[name], "") for name in ("ranking", "honours") if back[name]]
    starts = binding.add(piece("back.typ", back, tales, binding.next_page)) if sections else []
    progress(95)

    contents = [
        [(str(number), titles.title(e), titles.day(e), pages[e.id]) for number, e in enumerate(entries, 1)],
        [("", *section, page) for section, page in zip(sections, starts, strict=True)],
    ]
    front = piece("front.typ", _cover(entries) | {"contents": contents}, Tales(), 1)
    book = binding.finish(front, title, language())
    progress(100)
    return book


def _is_brief(entry: Entry) -> bool:
    """An imported play has only its result, so several share a page."""
    return entry.origin == "imported"


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    for brief, group in groupby(entries, _is_brief):
        run, size = list(group), IMPORTS_AT_ONCE if brief else STORIES_AT_ONCE
        yield from (run[at : at + size] for at in range(0, len(run), size))


def _game(store: Store, entry: Entry, tales: Tales) -> Data:
    """Its cards and notes are hyphenated in the language in which it was played."""
    lang = language() if _is_brief(entry) else ended.state(store, entry).lang
    return tales.tale(ended.tale(store, entry.id)) | {"lang": lang}


def _back(store: Store, entries: Sequence[Entry], tales: Tales) -> Data:
    return {
        "journeys": [
            tales.tale(tale) | {"stops": [tales.passage(stop) | {"game": game} for stop, game in stops]}
            for tale, stops in journeys.paths(store, entries)
        ],
        "ranking": list(season.rankings(entries)),
        "honours": [asdict(honour) | {"key": key} for key, honour in honours(entries).items()],
    }


def _cover(entries: Sequence[Entry]) -> Data:
    kinds = sorted({entry.kind for entry in entries})
    return {
        "games": dotted(*(t(f"page.{kind}") for kind in kinds)),
        "scenery": "espinas" in kinds,
        "title": t("book.title"),
        "players": season.players(entries),
        "tally": season.tally(entries),
        "colophon": t("tale.colophon"),
    }
