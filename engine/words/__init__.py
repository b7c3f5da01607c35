"""The two word checkers: a statement against its key, and an Answer against a Ghost card."""

from collections.abc import Sequence

from engine.text import LINE, STORY, clean
from engine.words.kin import kinship
from engine.words.language import load
from engine.words.recall import judge, read_statement
from engine.words.rulings import overrule
from engine.words.terms import Key
from engine.words.verdicts import Judgement, Kinship, Reason, Ruling, Verdict

__all__ = ["Judgement", "Kinship", "Reason", "Ruling", "Verdict", "check", "family", "prepare"]


def prepare(lang: str) -> None:
    """Load one language ahead of its first use. Any thread may call it, at any time."""
    load(lang)


def check(
    key: str,
    said: str,
    lang: str = "en",
    rulings: Sequence[Ruling] = (),
    *,
    others: str = "",
    also: Sequence[str] = (),
) -> Judgement:
    """Whether the statement holds every term of the key, where `;` separates terms.

    `others` holds the card's other terms, so that listing them too is never taken for a heap of guesses.
    `also` holds the wordings that the card accepts: "torch = flashlight", or one for a whole term.
    """
    wanted, said = Key(clean(key, LINE), clean(others, STORY), tuple(also)), clean(said, STORY)
    language = load(lang)
    statement = read_statement(said, language)
    return overrule(judge(wanted, statement, language), wanted, statement, rulings, language)


def family(card_text: str, answer: str, lang: str = "en") -> Kinship:
    """Whether the Answer is of the same family as a word on the card."""
    return kinship(clean(card_text, STORY), clean(answer, LINE), load(lang))
