"""The two word checkers: a statement against its key, and an Answer against a Ghost card."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from engine.text import LINE, NOTE, clean, fold, language
from engine.words.verdicts import Judgement, Kinship, Reason, Ruling, Verdict

__all__ = ["Judgement", "Kinship", "Reason", "Ruling", "Verdict", "check", "family", "prepare"]


def prepare(lang: str) -> None:
    language(lang)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text)) or text.split()


def check(key: str, said: str, lang: str = "en", rulings: Sequence[Ruling] = ()) -> Judgement:
    prepare(lang)
    wanted, heard = _words(clean(key, LINE)), _words(clean(said, NOTE))
    for ruling in reversed(rulings):
        if (_words(ruling.key), _words(ruling.said)) == (wanted, heard):
            code = "accepted_before" if ruling.accepted else "refused_before"
            return Judgement("yes" if ruling.accepted else "no", (Reason(code, key, ruling.said),))
    missing = [word for word in wanted if word not in heard]
    if not missing:
        return Judgement("yes", (Reason("exact", key),))
    close = all(any(OSA.distance(word, other) < 2 for other in heard) for word in missing)
    return Judgement("vote" if close else "no", tuple(Reason("missing", word) for word in missing))


def family(card_text: str, answer: str, lang: str = "en") -> Kinship:
    prepare(lang)
    for word in re.findall(r"\w+", clean(card_text, NOTE)):
        if fold(word)[:5] == fold(clean(answer, LINE))[:5]:
            return Kinship("related" if fold(word) == fold(answer) else "maybe", word)
    return Kinship("clear", "")
