"""One language's facts, read from its files in languages/, with its lexicon."""

import re
import threading
import tomllib
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from math import dist
from typing import Any

from engine.text import fold, language
from engine.words.lexicon import Lexicon

Rewrites = tuple[tuple[re.Pattern[str], str], ...]
Changes = tuple[tuple[str, str], ...]
Groups = dict[str, frozenset[str]]

_loaded: dict[str, "Language"] = {}
_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class Language:
    """Words are held without accents, except in `roles`, `subjects`, `without_enye` and most endings."""

    lexicon: Lexicon
    describers_lead: bool
    roles: dict[tuple[str, ...], str]
    joiners: frozenset[str]
    ordinal_marks: frozenset[str]
    cardinals: dict[str, int]
    ordinals: dict[str, int]
    signs: frozenset[str]
    hours: dict[str, int]
    fractions: dict[str, int]
    phrases: tuple[tuple[str, ...], ...]  # longest first
    unlisted: frozenset[str]
    same: Groups
    apart: Groups
    homophones: Groups
    reversing: frozenset[str]
    never_alone: frozenset[str]
    lacking: frozenset[str]
    synonyms: dict[str, list[tuple[str, str]]]  # by first word: a wording, and its group
    materials: frozenset[str]
    colours: frozenset[str]
    rooms: frozenset[str]
    describers: frozenset[str]
    subjects: frozenset[str]
    actions: frozenset[str]
    sequence: frozenset[str]
    motion: frozenset[str]
    months: tuple[str, ...]
    weekdays: tuple[str, ...]
    without_enye: frozenset[str]
    alike: Groups
    next_keys: Groups
    variants: Rewrites
    built: Rewrites
    sounds: Rewrites
    spoken: Rewrites
    stems: Rewrites
    plural: tuple[str, ...]
    gerund: tuple[str, ...]
    infinitive: tuple[str, ...]
    optional: frozenset[str]
    inflections: Changes
    agreements: Changes
    shortest_stem: int
    describing: tuple[str, ...]
    describing_if: Changes
    suffixes: frozenset[str]
    prefixes: tuple[str, ...]
    irregular: Groups
    unrelated: Groups


def load(lang: str) -> Language:
    if language(lang) not in _loaded:
        with _loading:
            if lang not in _loaded:
                _loaded[lang] = _read(lang)
    return _loaded[lang]


def lower(text: str) -> str:
    """Lower case with the accents kept, each letter written in one way."""
    return unicodedata.normalize("NFKC", text).casefold().replace("œ", "oe").replace("æ", "ae")


def first_word(wording: str) -> str:
    return fold(re.split("[ '-]", wording)[0])


def rewrite(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def _read(lang: str) -> Language:
    facts = _file(lang)
    numbers, words, endings, kin = facts["numbers"], facts["words"], facts["endings"], facts["family"]
    patterns = {
        name: tuple((re.compile(old), new) for old, new in rules) for name, rules in facts["patterns"].items()
    }
    return Language(
        lexicon=Lexicon(lang),
        describers_lead=facts["describers_lead"],
        roles=_roles(facts["roles"]),
        joiners=_plain(numbers["joiners"]),
        ordinal_marks=_plain(numbers["ordinal_marks"]),
        cardinals=_values(numbers["cardinals"]),
        ordinals=_values(numbers["ordinals"]),
        signs=_plain(numbers["signs"]),
        hours=_values(numbers["hours"]),
        fractions=_values(numbers["fractions"]),
        phrases=tuple(sorted((tuple(p.split("_")) for p in numbers["phrases"].split()), key=len)[::-1]),
        unlisted=_plain(words["unlisted"]),
        same=_groups(words["same"]),
        apart=_groups(words["apart"]),
        homophones=_groups(words["homophones"]),
        reversing=_plain(words["reversing"]),
        never_alone=_plain(words["never_alone"]),
        lacking=_plain(words["lacking"]),
        synonyms=_synonyms(" ".join(_file(f"{lang}.synonyms").values())),
        materials=_plain(words["materials"]),
        colours=_plain(words["colours"]),
        rooms=_plain(words["rooms"]),
        describers=_plain(f"{words['describers']} {words['colours']}"),
        subjects=frozenset(lower(words["subjects"]).split()),
        actions=_plain(words["actions"]),
        sequence=_plain(words["sequence"]),
        motion=_plain(words["motion"]),
        months=tuple(fold(numbers["months"]).split()),
        weekdays=tuple(fold(numbers["weekdays"]).split()),
        without_enye=frozenset(words["without_enye"].split()),
        alike=_groups(facts["letters"]["alike"]),
        next_keys=_next_keys(facts["letters"]["keyboard"]),
        variants=patterns["variants"],
        built=patterns["built"],
        sounds=patterns["sounds"],
        spoken=patterns["spoken"],
        stems=patterns["stems"],
        plural=tuple(endings["plural"].split()),
        gerund=tuple(endings["gerund"].split()),
        infinitive=tuple(endings["infinitive"].split()),
        optional=_plain(endings["optional"]),
        inflections=_changes(endings["inflections"]),
        agreements=_changes(endings["agreements"]),
        shortest_stem=endings["shortest_stem"],
        describing=tuple(endings["describing"].split()),
        describing_if=_changes(endings["describing_if"]),
        suffixes=_plain(kin["suffixes"]),
        prefixes=tuple(sorted(_plain(kin["prefixes"]))),
        irregular=_groups(kin["irregular"]),
        unrelated=_groups(kin["unrelated"]),
    )


def _file(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("languages", f"{name}.toml").read_text("utf-8"))


def _plain(entries: str) -> frozenset[str]:
    return frozenset(fold(entries).split())


def _changes(entries: str) -> Changes:
    return tuple((old, new) for old, _, new in (entry.partition(">") for entry in entries.split()))


def _values(entries: str) -> dict[str, int]:
    rows = (entry.split("=") for entry in fold(entries).split())
    return {name: int(value) for value, *names in rows for name in names}


def _groups(entries: str) -> Groups:
    """For each word, the others that share an entry with it."""
    groups: Groups = {}
    for group in (frozenset(entry.split("=")) for entry in fold(entries).split()):
        for word in group:
            groups[word] = groups.get(word, frozenset()) | group - {word}
    return groups


def _synonyms(entries: str) -> dict[str, list[tuple[str, str]]]:
    index: dict[str, list[tuple[str, str]]] = {}
    for group in (entry.replace("_", " ") for entry in entries.split()):
        for wording in group.split("="):
            index.setdefault(first_word(wording), []).append((wording, group))
    return index


def _next_keys(keyboard: str) -> Groups:
    """Each row of keys lies half a key to the right of the one above."""
    keys = {key: (x + y / 2, y) for y, row in enumerate(keyboard.split()) for x, key in enumerate(row)}
    return {
        key: frozenset(other for other in keys if 0 < dist(at, keys[other]) < 1.2) for key, at in keys.items()
    }


def _roles(table: dict[str, str]) -> dict[tuple[str, ...], str]:
    """A phrase has its role without accents too, unless that spells another: "où" and "ou"."""
    listed = {
        tuple(re.split("[_'-]", phrase)): role
        for role, entries in table.items()
        for phrase in lower(entries).split()
    }
    return {tuple(map(fold, phrase)): role for phrase, role in listed.items()} | listed
