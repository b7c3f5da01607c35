"""What the table's earlier rulings on a key say of a new statement."""

from collections.abc import Collection, Sequence
from itertools import groupby

from engine.words.language import Language
from engine.words.likeness import SURE
from engine.words.reading import CONTENT, Word
from engine.words.recall import Statement, judge, read_statement, recall, says_only, verdict_of
from engine.words.terms import read_key
from engine.words.verdicts import Judgement, Reason, Ruling

_PHRASE = (CONTENT, "link", "side", "be")


def overrule(
    own: Judgement, key: str, statement: Statement, others: str, rulings: Sequence[Ruling], language: Language
) -> Judgement:
    """A ruling on this very wording comes first, then one that carries over. The latest wins."""
    if not rulings or says_only(key, statement):
        return own
    terms = _identity(key, language)
    keys = {other for other in {ruling.key for ruling in rulings} if _identity(other, language) == terms}
    past = [(r, read_statement(r.said, language)) for r in reversed(rulings) if r.key in keys]
    past.sort(key=lambda pair: pair[1].typed != statement.typed)
    doubts = _doubts(own)
    for ruling, earlier in past:
        if (
            _wording(earlier) == _wording(statement)
            and _doubts(judge(key, earlier, others, language)) == doubts
        ):
            return _ruled(ruling)
    hint = own
    for ruling, earlier in past:
        if not ruling.accepted and _repeats(own, judge(key, earlier, others, language)):
            return _ruled(ruling) if own.verdict == "vote" else _recalls(ruling)
        if ruling.accepted and own.verdict != "yes" and (taught := _taught(key, earlier, language)):
            verdict = judge(taught, statement, others, language).verdict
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


def _identity(key: str, language: Language) -> set[tuple[str, ...]]:
    terms = read_key(key, language)
    return {tuple(term.words[at].form.plain for at in term.needed) or (term.typed,) for term in terms}


def _phrases(words: Sequence[Word]) -> list[list[int]]:
    runs = groupby(range(len(words)), lambda at: words[at].role in _PHRASE)
    return [
        phrase for inside, run in runs if inside and (phrase := [at for at in run if not words[at].is_small])
    ]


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
    blamed = ("unclear", "neighbour", "family") if refused.verdict == "vote" else ("form", "typo")
    before, now = (
        {(r.key, r.said.casefold()) for r in j.reasons if r.code in blamed} for j in (refused, own)
    )
    return bool(before) and before <= now and all(code in blamed for code, _ in _doubts(refused))


def _taught(key: str, accepted: Statement, language: Language) -> str:
    """The key as the table let it be said, such as "steel punch", or "" if it only forgave a gap."""
    words, recalled = accepted.words, recall(key, accepted, language)
    matched = {at for term in recalled for at in term.places}
    phrases = [[at for at in phrase if at not in accepted.denied] for phrase in _phrases(words)]
    spare = [phrase for phrase in phrases if phrase and matched.isdisjoint(phrase)]
    terms = []
    for term in recalled:
        if verdict_of(term.reasons) == "yes":
            terms.append(term.term.typed)
            continue
        around = [
            [at for at in p if at in term.places or at not in matched] for p in phrases if term.places & {*p}
        ]
        if verdict_of(term.reasons) == "no" and all(map(matched.issuperset, around)):
            if not spare:
                return ""
            around += spare  # there is no telling which of them stood for the term, so all must be said
        if any(reason.code in ("negated", "choice", "apart") for reason in term.reasons):
            return ""
        terms += [_text(words, phrase, term.places, language) for phrase in around]
    return "; ".join(terms)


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


def _echoes(key: str, taught: str, statement: Statement, language: Language) -> bool:
    """Whether, for each term that falls short, the statement holds at least one of the taught words."""
    short = sum(verdict_of(term.reasons) == "no" for term in recall(key, statement, language))
    known = {word.form.plain for term in read_key(key, language) for word in term.words}
    new = {word.form.plain for term in read_key(taught, language) for word in term.words if word.is_content}
    return len((new - known) & {word.form.plain for word in statement.words}) >= short
