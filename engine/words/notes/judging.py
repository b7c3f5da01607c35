"""A statement against a note. Yes needs all that the note says, and no needs the two to share nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rapidfuzz.distance import Prefix

from engine.words.forms import Form
from engine.words.heaps import is_heap
from engine.words.language import load
from engine.words.likeness import SURE, is_meant
from engine.words.notes.places import UNLISTED
from engine.words.notes.reading import Part, Reading
from engine.words.notes.tokens import Token, tokens
from engine.words.notes.vocabulary import vocabulary
from engine.words.recall import read_statement, recall
from engine.words.terms import Key
from engine.words.verdicts import Judgement, Reason, Verdict

BY_NOTE, NOTE_UNCLEAR = Reason("note"), Reason("note_unclear")

_MOST_WORDS = 40  # past this a note is a story, of which nobody repeats every word


def key_text(note: Reading, part: Part) -> str:
    """What the note says of one part, for a voter to read: its checked words, and the small ones between."""
    own = note.key(part)
    between = range(own[0], own[-1] + 1) if own else ()
    shown = [at for at in between if at in own or (note.tokens[at].word.is_small and at not in note.names)]
    runs = groupby(enumerate(shown), lambda pair: pair[1] - pair[0])
    return " ".join(note.quote([at for _, at in run]) for _, run in runs)


def judge_note(note: Reading, part: Part, said: str, beside: str = "") -> Judgement:
    """`beside` is what the statement says of the other part."""
    own = note.key(part)
    if not own:
        return Judgement("vote", (Reason("no_key"),))
    if len(own) > _MOST_WORDS:
        return Judgement("vote", (BY_NOTE, NOTE_UNCLEAR))
    reasons = _compared(note, own, said)
    codes = {reason.code for reason in reasons}
    verdict: Verdict = "yes" if codes.issubset(SURE) else "vote"
    if verdict == "yes" and (doubts := _if_misread(note, part, said, beside)):
        verdict, reasons = "vote", [*reasons, *doubts]
    elif "missing" in codes and not _overlaps(note, own, reasons, said):
        if part in note.sure and _is_about_something_else(note, own, said):
            verdict = "no"
        else:
            reasons.append(NOTE_UNCLEAR)
    return Judgement(verdict, (BY_NOTE, *dict.fromkeys(reasons)))


def _if_misread(note: Reading, part: Part, said: str, beside: str) -> list[Reason]:
    """What opens "Black cat, two tails" was only guessed to be a place, and may belong to the Event."""
    place = note.key("location")
    if part == "location" or not place or note.places[0].rank != UNLISTED or "location" in note.sure:
        return []
    return [reason for reason in _compared(note, place, f"{said}. {beside}") if reason.code not in SURE]


def _compared(note: Reading, own: Sequence[int], said: str) -> list[Reason]:
    language, heard = load(note.lang), tokens(said, note.lang)
    statement = read_statement(said, language)
    spelt = {at: _as_said(note.tokens[at], heard, note.lang) for at in own}
    written = {word: note.tokens[at].word.typed for at, word in spelt.items()}
    recalled = recall(Key("; ".join(_terms(note, spelt))), statement, language)
    reasons: list[Reason] = []
    for term in recalled:
        # The words may come back in any arrangement that keeps each colour and number to its thing.
        bound = any(word.number or word.form.roots & language.colours for word in term.term.words)
        for reason in term.reasons:
            if reason.code != "shared" and (bound or reason.code != "apart"):
                key = written.get(reason.key, reason.key)
                code = "form" if reason.code == "exact" and key != reason.key else reason.code
                reasons.append(Reason(code, key, reason.said))
    matched = {at for term in recalled for at in term.places}
    noted = {root for token in note.tokens for root in token.word.form.roots}
    expected = matched | {at for at, word in enumerate(statement.words) if word.form.roots & noted}
    if matched and is_heap(statement.words, matched, expected, language):
        reasons.append(Reason("heap"))
    return reasons


def _as_said(token: Token, heard: Sequence[Token], lang: str) -> str:
    """A note is typed in haste, so the slip may be its own. Its verbs come back in any shape."""
    form = token.word.form
    others = [other.word for other in heard if not other.word.is_small]
    if token.word.number or any(word.form.plain == form.plain for word in others):
        return token.word.typed
    for word in others:
        mistyped = not form.real and word.form.real and is_meant(word.form, form, load(lang))
        if mistyped or (not (token.word.noun or word.noun) and _is_one_verb(form, word.form, lang)):
            return word.typed
    return token.word.typed


def _is_one_verb(one: Form, other: Form, lang: str) -> bool:
    """ "Saute" and "sautant": the lexicon gives a form one lemma, which may be a noun's."""
    if not (
        one.real
        and other.real
        and any(form.plain.endswith(load(lang).gerund) or form.conjugated for form in (one, other))
    ):
        return False
    stem = Prefix.similarity(one.plain, other.plain)
    endings = vocabulary(lang).endings
    cuts = range(max(stem - 2, 3), stem + 1)
    return any(one.plain[cut:] in endings and other.plain[cut:] in endings for cut in cuts)


def _terms(note: Reading, spelt: dict[int, str]) -> Iterator[str]:
    def run_of(pair: tuple[int, int]) -> tuple[int, int, bool]:
        token = note.tokens[pair[1]]
        return pair[1] - pair[0], token.clause, token.denied

    for (_, _, denied), run in groupby(enumerate(spelt), run_of):
        term = " ".join(spelt[at] for _, at in run)
        yield f"{vocabulary(note.lang).negation} {term}" if denied else term


def _overlaps(note: Reading, own: Sequence[int], reasons: Sequence[Reason], said: str) -> bool:
    """Whether a word that tells things apart was said. "Old" does not, nor the "room" of "music room"."""
    missing = {reason.key for reason in reasons if reason.code == "missing"}
    telling = [note.tokens[at] for at in own if _is_telling(note.tokens[at], note.lang)]
    vague = not any(_is_telling(token, note.lang) for token in tokens(said, note.lang))
    decisive = telling if telling and not vague else [note.tokens[at] for at in own]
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
