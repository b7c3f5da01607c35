"""The two word checkers, as `velada check` and `velada family` run them."""

from dashboard.notebook.refusals import in_words
from engine import words


@in_words
def check(key: str, said: str, *, lang: str = "en") -> str:
    """Whether `said` recalls `key`, whose terms are separated by `;`: "yes", "vote" or "no"."""
    return words.check(key, said, lang).verdict


@in_words
def family(card_text: str, answer: str, *, lang: str = "en") -> str:
    """Whether an Answer is of the family of a word on the Ghost card: "related", "maybe" or "clear"."""
    return words.family(card_text, answer, lang).verdict
