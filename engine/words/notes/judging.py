"""A statement against a note. Yes needs all that the note says, and no needs the two to share nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.words.heaps import is_heap
from engine.words.language import load
from engine.words.likeness import SURE
from engine.words.notes.reading import Part, Reading
from engine.words.notes.tokens import Token, tokens
from engine.words.notes.vocabulary import vocabulary
from engine.words.recall import read_statement, recall
from engine.words.terms import Key
from engine.words.verdicts import Judgement, Reason, Verdict

BY_NOTE = Reason("note")

_MOST_WORDS = 40  # past this a note is a story, of which nobody repeats every word


def key_text(note: Reading, part: Part) -> str:
    """The checked words of one part, as the verifier or a voter would read them."""
    runs = groupby(enumerate(note.key(part)), lambda pair: pair[1] - pair[0])
    return " ".join(note.quote([at for _, at in run]) for _, run in runs)


def judge_note(note: Reading, part: Part, said: str) -> Judgement:
    own = note.key(part)
    if not own:
        return Judgement("vote", (Reason("no_key"),))
    if len(own) > _MOST_WORDS:
        return Judgement("vote", (BY_NOTE, Reason("note_unclear")))
    reasons = _compared(note, own, said)
    codes = {reason.code for reason in reasons}
    verdict: Verdict = "yes" if codes.issubset(SURE) else "vote"
    if "missing" in codes and not _overlaps(note, own, reasons, said):
        if part in note.sure and _is_about_something_else(note, own, said):
            verdict = "no"
        else:
            reasons.append(Reason("note_unclear"))
    return Judgement(verdict, (BY_NOTE, *dict.fromkeys(reasons)))


def _compared(note: Reading, own: Sequence[int], said: str) -> list[Reason]:
    language = load(note.lang)
    statement = read_statement(said, language)
    recalled = recall(Key("; ".join(_terms(note, own))), statement, language)
    reasons: list[Reason] = []
    for term in recalled:
        # The words may come back in any arrangement that keeps each colour and number to its thing.
        bound = any(word.number or word.form.roots & language.colours for word in term.term.words)
        reasons += [r for r in term.reasons if r.code != "shared" and (bound or r.code != "apart")]
    matched = {at for term in recalled for at in term.places}
    noted = {root for token in note.tokens for root in token.word.form.roots}
    expected = matched | {at for at, word in enumerate(statement.words) if word.form.roots & noted}
    if matched and is_heap(statement.words, matched, expected, language):
        reasons.append(Reason("heap"))
    return reasons


def _terms(note: Reading, own: Sequence[int]) -> Iterator[str]:
    def run_of(pair: tuple[int, int]) -> tuple[int, int, bool]:
        token = note.tokens[pair[1]]
        return pair[1] - pair[0], token.clause, token.denied

    for (_, _, denied), run in groupby(enumerate(own), run_of):
        term = " ".join(note.tokens[at].word.typed for _, at in run)
        yield f"{vocabulary(note.lang).negation} {term}" if denied else term


def _overlaps(note: Reading, own: Sequence[int], reasons: Sequence[Reason], said: str) -> bool:
    """Whether a word that tells things apart was said. "Old" does not, nor the "room" of "music room"."""
    missing = {reason.key for reason in reasons if reason.code == "missing"}
    telling = [note.tokens[at] for at in own if _is_telling(note.tokens[at], note.lang)]
    slight = not any(token.word.is_thing or token.word.number for token in telling)
    vague = not any(_is_telling(token, note.lang) for token in tokens(said, note.lang))
    decisive = [note.tokens[at] for at in own] if slight or vague else telling
    return any(token.word.typed not in missing for token in decisive)


def _is_telling(token: Token, lang: str) -> bool:
    common = token.among("general", "qualifiers") or token.word.form.roots & load(lang).describers
    return not (token.word.is_small or token.role == "side" or common)


def _is_about_something_else(note: Reading, own: Sequence[int], said: str) -> bool:
    """It names something, and nothing that the note has elsewhere, in case the note was misread."""
    heard = [token for token in tokens(said, note.lang) if not token.word.is_small]
    if all(token.among("ignored", "chatter", "remarks") for token in heard):
        return False
    rest = [
        at
        for at, token in enumerate(note.tokens)
        if at not in own
        and at not in note.names
        and _is_telling(token, note.lang)
        and not token.among("ignored", "doing")
    ][:_MOST_WORDS]
    return not rest or not any(reason.said for reason in _compared(note, rest, said))
