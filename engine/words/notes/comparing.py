"""A note's words against what was said. A note is no card: it is typed in haste, and is a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from engine.words.forms import Form, form_of, same_word
from engine.words.heaps import is_heap
from engine.words.language import Language, load, lower
from engine.words.likeness import is_meant
from engine.words.notes.reading import Reading
from engine.words.notes.tokens import Token, tokens
from engine.words.notes.vocabulary import vocabulary
from engine.words.recall import read_statement, recall
from engine.words.terms import Key
from engine.words.verdicts import Reason
from engine.words.word import Word

_SHORTEST_STEM = 3


def compared(note: Reading, own: Sequence[int], said: str) -> list[Reason]:
    """How each of those words of the note fared."""
    language, heard = load(note.lang), tokens(said, note.lang)
    statement = read_statement(said, language)
    spelt = {at: _as_said(note.tokens[at], heard, note.lang, len(own) > 1) for at in own}
    written = {word: note.tokens[at].word.typed for at, word in spelt.items()}
    recalled = recall(Key("; ".join(_terms(note, spelt))), statement, language)
    reasons: list[Reason] = []
    for term in recalled:
        # The words may come back in any arrangement that keeps each colour and number to its thing.
        bound = any(_is_a_count(word) or word.form.roots & language.colours for word in term.term.words)
        for reason in term.reasons:
            if reason.code != "shared" and (bound or reason.code != "apart"):
                read = _as_a_form(reason, heard, language) if len(own) > 1 else reason
                key = written.get(read.key, read.key)
                code = "form" if read.code == "exact" and key != read.key else read.code
                reasons.append(Reason(code, key, read.said))
    matched = {at for term in recalled for at in term.places}
    noted = {root for token in note.tokens for root in token.word.form.roots}
    expected = matched | {at for at, word in enumerate(statement.words) if word.form.roots & noted}
    if matched and is_heap(statement.words, matched, expected, language):
        reasons.append(Reason("heap"))
    return reasons


def _is_a_count(word: Word) -> bool:
    return word.number is not None and not word.number.ordinal


def _terms(note: Reading, spelt: dict[int, str]) -> Iterator[str]:
    """Each run of checked words is a term, so that a compound may be said as one word."""

    def run_of(pair: tuple[int, int]) -> tuple[int, int, bool]:
        token = note.tokens[pair[1]]
        return pair[1] - pair[0], token.clause, token.denied

    for (_, _, denied), run in groupby(enumerate(spelt), run_of):
        term = " ".join(spelt[at] for _, at in run)
        yield f"{vocabulary(note.lang).negation} {term}" if denied else term


def _as_said(token: Token, heard: Sequence[Token], lang: str, in_a_sentence: bool) -> str:
    """The statement's spelling of a word that the note mistyped, or of one of its verbs."""
    own = token.word
    others = [other.word for other in heard if not other.word.is_small]
    if own.number or any(word.form.plain == own.form.plain for word in others):
        return own.typed
    for word in others:
        mistyped = not own.form.real and word.form.real and is_meant(word.form, own.form, load(lang))
        may_act = (
            in_a_sentence and not (own.noun or word.noun) and _has_a_verb(own.form, word.form, load(lang))
        )
        if mistyped or (may_act and _stems(own.form, lang) & _stems(word.form, lang)):
            return word.typed
    return own.typed


def _has_a_verb(one: Form, other: Form, language: Language) -> bool:
    is_verb = any(form.conjugated or form.plain.endswith(language.gerund) for form in (one, other))
    return one.real and other.real and is_verb


def _stems(form: Form, lang: str) -> set[str]:
    """They join "saute" to "sautant". The lexicon gives a form one lemma, which may be a noun's."""
    words = vocabulary(lang)
    stems = {form.plain.removesuffix(ending) for ending in words.endings if form.plain.endswith(ending)}
    stems |= {stem.replace(old, new) for stem in stems for old, new in words.stem_changes}
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def _as_a_form(reason: Reason, heard: Sequence[Token], language: Language) -> Reason:
    """Beside the note's other words, "laughter" may come back as "laughing"."""
    said = next((token for token in heard if token.word.typed == reason.said), None)
    if said is None or said.word.is_small or said.word.number:
        return reason
    ours, theirs = form_of(lower(reason.key), language), said.word.form
    if reason.code == "family":
        opposed = ours.plain[:1] != theirs.plain[:1] or theirs.plain.endswith(tuple(language.lacking))
        alike = not opposed and _has_a_verb(ours, theirs, language)
    else:
        alike = reason.code == "unclear" and (ours.plain == theirs.plain or same_word(ours, theirs, language))
    return replace(reason, code="form") if alike else reason
