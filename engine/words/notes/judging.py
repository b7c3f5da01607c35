"""A statement against a note. Yes needs all that the note says, and no needs the two to share nothing."""

from collections.abc import Sequence
from itertools import groupby

from engine.words.language import load
from engine.words.likeness import SURE
from engine.words.notes.comparing import compared
from engine.words.notes.places import UNLISTED
from engine.words.notes.reading import Part, Reading
from engine.words.notes.tokens import Token, tokens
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
    reasons = compared(note, own, said)
    if part == "event" and "location" not in note.sure and any(reason.code in SURE for reason in reasons):
        # A place that was not recognised was read as part of the Event.
        together = compared(note, own, f"{said}. {beside}")
        reasons = together if all(reason.code in SURE for reason in together) else reasons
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
    return [reason for reason in compared(note, place, f"{said}. {beside}") if reason.code not in SURE]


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
    return not rest or not any(reason.code in (*SURE, "synonym") for reason in compared(note, rest, said))
