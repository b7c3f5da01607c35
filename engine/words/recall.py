"""A statement against its key, by the words alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from engine.text import fold
from engine.words import scope
from engine.words.alternatives import alternatives
from engine.words.attachment import attached, reverses_compound
from engine.words.dates import dated
from engine.words.dictation import dictated
from engine.words.heaps import is_heap
from engine.words.language import Language, lower
from engine.words.likeness import SURE
from engine.words.matching import RANKS, Match, candidates, typed
from engine.words.reading import read
from engine.words.terms import Key, Term, read_key
from engine.words.verdicts import Judgement, Reason, Verdict
from engine.words.word import Word
from engine.words.wordings import accepted, near_synonyms

_MOST_TRIES = 6  # mentions of a term's noun to try, which keeps repetition cheap


@dataclass(frozen=True)
class Statement:
    typed: str
    words: tuple[Word, ...]
    denied: frozenset[int]
    offered: frozenset[int]


@dataclass(frozen=True)
class Recalled:
    """How one term fared, and the places in the statement that were taken for it."""

    term: Term
    places: frozenset[int]
    reasons: tuple[Reason, ...]


@lru_cache(maxsize=128)  # one statement is judged for several terms
def read_statement(said: str, language: Language) -> Statement:
    words = read(said, language)
    return Statement(
        said, tuple(words), frozenset(scope.denied(words, language)), frozenset(scope.offered(words))
    )


def judge(key: Key, statement: Statement, language: Language) -> Judgement:
    if says_only(key.typed, statement):
        return Judgement("yes", (Reason("exact", key.typed, statement.typed),))
    recalled = recall(key, statement, language)
    reasons = [reason for term in recalled for reason in term.reasons]
    if verdict_of(reasons) != "no":
        matched = {at for term in recalled for at in term.places}
        others = recall(replace(key, typed=key.others), statement, language)  # these are no guesses
        expected = matched.union(*(term.places for term in others))
        if is_heap(statement.words, matched, expected, language):
            reasons.append(Reason("heap"))
    return Judgement(verdict_of(reasons), tuple(dict.fromkeys(reasons)))


def says_only(key: str, statement: Statement) -> bool:
    """Whether the statement is the key itself, case and accents aside. An ñ is a letter, not an accent."""
    ours, theirs = (fold(lower(text).replace("ñ", "n~")) for text in (key, statement.typed))
    return bool(key) and ours == theirs


def verdict_of(reasons: Collection[Reason]) -> Verdict:
    codes = {reason.code for reason in reasons}
    return "no" if "missing" in codes else "yes" if codes.issubset(SURE) else "vote"


def recall(key: Key, statement: Statement, language: Language) -> list[Recalled]:
    terms, words = read_key(key.typed, language), statement.words
    recalled: dict[str, Recalled] = {}
    taken: set[int] = set()

    def attempt(term: Term) -> Recalled:
        found = [*candidates(term, words, language), *dictated(term, words, language)]
        found += [*dated(term, words, language), *accepted(term, terms, key.also, words, language)]
        tried = _recall_term(term, found, statement, taken, language)
        if verdict_of(tried.reasons) == "no" and (near := near_synonyms(term, words, language)):
            return _recall_term(term, [*found, *near], statement, taken, language)
        return tried

    for term in sorted(terms, key=lambda term: -len(term.needed)):  # "burnt doll" picks before "doll"
        best = attempt(term)
        for text, sure in alternatives(term.typed, language):
            if verdict_of(best.reasons) == "yes":
                break
            tried = attempt(read_key(text, language)[0])
            said = typed(words, range(min(tried.places, default=0), max(tried.places, default=-1) + 1))
            reasons = tried.reasons if sure else (*tried.reasons, Reason("unclear", term.typed, said))
            if verdict_of(reasons) != "no" and _badness(reasons) < _badness(best.reasons):
                best = Recalled(term, tried.places, reasons)
        recalled[term.typed] = best
        taken |= best.places
    return [recalled[term.typed] for term in terms]


def _recall_term(
    term: Term, matches: Sequence[Match], statement: Statement, taken: Collection[int], language: Language
) -> Recalled:
    if not term.needed:
        return Recalled(term, frozenset(), (_symbols(term.typed, statement.typed),))
    found: dict[int, list[Match]] = {at: [] for at in term.needed}
    for match in matches:
        for at in found.keys() & match.key:
            found[at].append(match)
    noun = term.bonds[0].head if term.bonds else term.needed[0]

    def flaws(match: Match) -> tuple[bool, bool, bool]:
        return match.code not in SURE, match.said[0] in taken, _withheld(term, match, statement) is not None

    def around(anchor: Match | None) -> Recalled:
        chosen = dict.fromkeys(anchor.key, anchor) if anchor else {}
        for at in term.needed:
            used = {place for match in chosen.values() for place in match.said}
            free = [m for m in found[at] if used.isdisjoint(m.said) and chosen.keys().isdisjoint(m.key)]
            if free:
                aim = anchor.said[0] + (at - noun) * 0.9 if anchor else 0  # ties go to the key's order
                best = min(free, key=lambda match: (flaws(match), -len(match.key), abs(match.said[0] - aim)))
                chosen |= dict.fromkeys(best.key, best)
        return _assess(term, chosen, found, statement, taken, language)

    mentions = [{match.said[0] for match in found[at]} for at in found]

    def promise(match: Match) -> tuple[object, ...]:
        """A long story may name many rooms before Room 905."""
        close = range(match.said[0] - len(term.words), match.said[0] + len(term.words) + 1)
        return flaws(match), sum(places.isdisjoint(close) for places in mentions), RANKS.index(match.code)

    anchors = sorted(found[noun], key=promise)[:_MOST_TRIES]
    return min(map(around, anchors), key=lambda tried: _badness(tried.reasons)) if anchors else around(None)


def _badness(reasons: Sequence[Reason]) -> tuple[int, int]:
    return sum(r.code == "missing" for r in reasons), sum(r.code not in SURE for r in reasons)


def _assess(
    term: Term,
    chosen: dict[int, Match],
    found: dict[int, list[Match]],
    statement: Statement,
    taken: Collection[int],
    language: Language,
) -> Recalled:
    words, reasons = statement.words, []
    places = frozenset(place for match in chosen.values() for place in match.said)
    for at in term.needed:
        if (match := chosen.get(at)) is None:
            # One word may stand for two: "bloodstained" for "blood stain".
            within = next((m for m in found[at] if m.code == "family"), None)
            said = typed(words, within.said) if within and within.said[0] not in _sure(chosen) else ""
            reasons.append(Reason("family" if said else "missing", term.words[at].typed, said))
            continue
        key, said = typed(term.words, match.key), typed(words, match.said)
        reasons.append(Reason(match.code, key, said))
        if code := _withheld(term, match, statement) or ("shared" if match.said[0] in taken else None):
            reasons.append(Reason(code, key, said))
    shifts = {match.said[0] - at for at, match in chosen.items()}
    verbatim = len(shifts) == 1 and all(
        words[at + min(shifts)].role == term.words[at].role for at in range(min(chosen), max(chosen))
    )
    for bond in () if verbatim else term.bonds:
        head, other = chosen.get(bond.head), chosen.get(bond.other)
        if (
            head
            and other
            and head != other
            and not attached(bond, head.said[0], other.said[0], words, places, language)
        ):
            reasons.append(Reason("apart", term.typed))
    if any(
        reverses_compound(term.words, at, chosen[at].said[0], chosen[at + 1].said[0], words, language)
        for at in chosen
        if at + 1 in chosen
    ):
        reasons.append(Reason("apart", term.typed))
    numbers = [(at, chosen[at].said[0]) for at in sorted(chosen) if term.words[at].number]
    if any(two == one + 1 and second < first for (one, first), (two, second) in pairwise(numbers)):
        reasons.append(Reason("apart", term.typed))  # 12/5 is not 5/12
    return Recalled(term, places, tuple(reasons))


def _sure(chosen: dict[int, Match]) -> set[int]:
    return {place for match in chosen.values() if match.code in SURE for place in match.said}


def _withheld(term: Term, match: Match, statement: Statement) -> str | None:
    """Why a word that was said does not count as asserted."""
    if (match.said[0] in statement.denied) != (match.key[-1] in term.denied):
        return "negated"
    if statement.words[match.said[0]].prefixed and not term.words[match.key[0]].prefixed:
        return "negated"
    if match.said[0] in statement.offered and not any(word.role == "or" for word in term.words):
        return "choice"
    return None


def _symbols(term: str, said: str) -> Reason:
    """A term with no words must be there as it is."""
    if not term:
        return Reason("no_key")
    wanted, heard = ("".join(text.replace("\ufe0f", "").split()) for text in (term, said))
    return Reason("exact", term, term) if wanted and wanted in heard else Reason("missing", term)
