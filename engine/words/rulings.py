"""What the table's earlier rulings on a key say of a new statement."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from engine.text import fold
from engine.words.language import Language
from engine.words.likeness import DOUBTFUL, SURE
from engine.words.reading import read
from engine.words.recall import Statement, judge, read_statement, recall, says_only, verdict_of
from engine.words.terms import Key, read_key
from engine.words.verdicts import Judgement, Reason, Ruling
from engine.words.word import CONTENT, Word

_WORD = re.compile(r"\w+")
_PHRASE = (CONTENT, "link", "side", "be")
_MOST_SPARE = 5
_LAPSES = ("negated", "choice", "apart", "shared")


def overrule(
    own: Judgement, key: Key, statement: Statement, rulings: Sequence[Ruling], language: Language
) -> Judgement:
    """A ruling on this very wording comes first, then one that carries over. The latest wins."""
    if not rulings or says_only(key.typed, statement):
        return own
    keys = _same_keys(key.typed, {ruling.key for ruling in rulings}, language)
    past = [(r, read_statement(r.said, language)) for r in reversed(rulings) if r.key in keys]
    past.sort(key=lambda pair: pair[1].typed != statement.typed)
    doubts = _doubts(own)
    for ruling, earlier in past:
        if _wording(earlier) == _wording(statement) and _doubts(judge(key, earlier, language)) == doubts:
            return _ruled(ruling)
    hint = own
    for ruling, earlier in past:
        if not ruling.accepted and _repeats(own, judge(key, earlier, language)):
            return _ruled(ruling) if own.verdict == "vote" else _recalls(ruling)
        if ruling.accepted and own.verdict != "yes" and (taught := _taught(key, earlier, language)):
            verdict = judge(replace(key, typed=taught), statement, language).verdict
            if verdict == "yes":
                return _ruled(ruling)
            if hint.verdict == "no" and (verdict == "vote" or _echoes(key, taught, statement, language)):
                hint = _recalls(ruling)
    return hint


def _ruled(ruling: Ruling) -> Judgement:
    code = "accepted_before" if ruling.accepted else "refused_before"
    return Judgement("yes" if ruling.accepted else "no", (Reason(code, ruling.key, ruling.said),))


def _recalls(ruling: Ruling) -> Judgement:
    return Judgement("vote", (Reason("like_ruling", ruling.key, ruling.said),))


def _same_keys(key: str, keys: set[str], language: Language) -> set[str]:
    """Those with the same terms. Most share no word with this one, and are not worth reading."""
    words, terms = set(_WORD.findall(fold(key))), _identity(key, language)
    likely = (other for other in keys if not (words and words.isdisjoint(_WORD.findall(fold(other)))))
    return {other for other in likely if _identity(other, language) == terms}


def _identity(key: str, language: Language) -> set[tuple[str, ...]]:
    terms = read_key(key, language)
    return {tuple(term.words[at].form.plain for at in term.needed) or (term.typed,) for term in terms}


def _phrases(words: Sequence[Word]) -> list[list[int]]:
    def is_inside(at: int) -> bool:
        if words[at].role != "talk":
            return words[at].role in _PHRASE
        governs = any(word.role == "article" for word in words[at + 1 : at + 2])
        return at > 0 and words[at - 1].role in (CONTENT, "article") and not governs  # "a hand saw"

    runs = (list(run) for inside, run in groupby(range(len(words)), is_inside) if inside)
    return [phrase for run in runs if (phrase := [at for at in run if not words[at].is_small])]


def _wording(statement: Statement) -> object:
    """What was said, whatever its case, order and small words."""
    words = statement.words
    phrases = {
        frozenset((words[at].form.plain, at in statement.denied, at in statement.offered) for at in phrase)
        for phrase in _phrases(words)
    }
    return phrases or statement.typed.casefold()


def _doubts(judgement: Judgement) -> set[tuple[str, str]]:
    return {(reason.code, reason.key) for reason in judgement.reasons if reason.code not in SURE}


def _repeats(own: Judgement, refused: Judgement) -> bool:
    """Whether the statement leans on the very words that the table would not take for the key's."""
    if "no" in (own.verdict, refused.verdict):
        return False
    blamed = DOUBTFUL if refused.verdict == "vote" else ("form", "typo")
    before, now = (
        {(r.key, r.said.casefold()) for r in j.reasons if r.code in blamed} for j in (refused, own)
    )
    return bool(before) and before <= now and all(code in blamed for code, _ in _doubts(refused))


def _taught(key: Key, accepted: Statement, language: Language) -> str:
    """The key as the table let it be said, such as "steel punch", or "" if it only forgave a lapse."""
    words, recalled = accepted.words, recall(key, accepted, language)
    matched = {at for term in recalled for at in term.places}
    phrases = [phrase for phrase in _phrases(words) if accepted.denied.isdisjoint(phrase)]
    spare = [phrase for phrase in phrases if matched.isdisjoint(phrase)]
    terms = []
    for term in recalled:
        verdict = verdict_of(term.reasons)
        if verdict == "yes":
            terms.append(term.term.typed)
            continue
        if any(reason.code in _LAPSES for reason in term.reasons):
            return ""
        own = [phrase for phrase in phrases if not term.places.isdisjoint(phrase)]
        if verdict == "no" and all(map(matched.issuperset, own)):
            if not spare:
                return ""
            own += spare  # there is no telling which of them stood for the term, so all must be said
        elif verdict == "no":  # an afterthought may be the word that counted: "an old punch, in steel"
            own += [phrase for phrase in spare if phrase > own[0] and words[phrase[0] - 1].role != "article"]
        terms += [_text(words, phrase, term.places, language) for phrase in own]
    taught = "; ".join(terms)
    # In a whole narration, any of a hundred words may have been the one.
    return taught if all(terms) and len(recalled) <= len(terms) <= len(recalled) + _MOST_SPARE else ""


def _text(words: Sequence[Word], phrase: Sequence[int], own: Collection[int], language: Language) -> str:
    """The phrase as a key term, less a verb that only leads on: "steel punch (glinting on the floor)"."""
    *start, last = phrase
    if (
        any(at not in own for at in start)
        and last not in own
        and words[last].form.plain.endswith(language.gerund)
    ):
        phrase = start
    kept = (at for at in range(phrase[0], phrase[-1] + 1) if at in phrase or words[at].role == "link")
    return " ".join(words[at].typed for at in kept)


def _echoes(key: Key, taught: str, statement: Statement, language: Language) -> bool:
    """Whether the statement has some of the taught words, and lacks no term that the ruling had."""
    lacking = {
        term.term.typed for term in recall(key, statement, language) if verdict_of(term.reasons) == "no"
    }
    known = {word.form.plain for word in read(key.typed, language)}
    new = {word.form.plain for word in read(taught, language) if word.is_content} - known
    return lacking.isdisjoint(taught.split("; ")) and any(word.form.plain in new for word in statement.words)
