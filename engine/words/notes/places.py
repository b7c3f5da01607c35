"""Which words of a line say where it happened."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from engine.words.language import Language
from engine.words.notes.clauses import LONGEST_PLACE, Clause
from engine.words.notes.tokens import PLACES, Token, by_clause

# How a place is brought in, most telling first: in a clause of its own, by a preposition that opens its
# clause or by a later one, by nothing, or as a word that no list has.
ALONE, OPENING, LED, BARE, UNLISTED = range(5)


@dataclass(frozen=True)
class Place:
    span: range
    head: int
    rank: int
    sure: bool  # it can hardly be anything but the place


def places(words: Sequence[Token], idle: Collection[int], language: Language) -> list[Place]:
    """Each stretch that may be the place, likeliest first. `idle` are the names and other unchecked words."""
    clauses = [clause for own in by_clause(words) if (clause := Clause(words, own, idle, language)).meant]
    found: list[Place] = []
    for clause in clauses:
        first, only = clause is clauses[0], len(clauses) == 1
        found += list(_listed(clause, first, only)) or _unlisted(clause, first, only)
    return sorted(found, key=lambda place: (not place.sure, place.rank, not words[place.head].among("rooms")))


def _listed(clause: Clause, first: bool, only: bool) -> Iterator[Place]:
    end = -1
    for head in clause.meant:
        if head <= end or not clause.is_head(head):
            continue
        span = range(clause.start(head), clause.end(head) + 1)
        while clause.language.describers_lead and head + 1 in span and clause.among(head + 1, *PLACES):
            head += 1  # a roof terrace is a terrace
        room = any(clause.among(at, "rooms") for at in span)
        place = _alone(clause, head, span, room, only)
        if not place and (leader := _leader(clause, clause.widened(span[0]))):
            place = _led(clause, head, span, room or leader.among("at"), room)
        elif not place and (first or span[-1] == clause.meant[-1]):
            place = _bare(clause, head, span, room)
        if place:
            end = place.span[-1]
            yield place


def _alone(clause: Clause, head: int, span: range, room: bool, only: bool) -> Place | None:
    """A clause that is nothing but the place."""
    start, end, first, last = span[0], span[-1], clause.meant[0], clause.meant[-1]
    if room and not only and last == end + 2 and clause.role(end + 1) == "without":
        end = last  # "Couloir sans fin, ..."
    if clause.language.describers_lead:
        fits = last <= end and start - first < 3 and all(map(clause.is_free, range(first, start)))
    else:
        fits = first >= start and last - end < 2 and all(map(clause.is_free, range(end + 1, last + 1)))
        fits = fits and (room or last <= end or not clause.words[last].word.form.conjugated)
    if not fits or (only and _tells_more(clause, span, room)):
        return None
    start = min(first, start)
    found = clause.has_before(start, "ignored", "indefinite") and not clause.has_before(start, "into", "at")
    if found and not room:  # "Nieves finds a trapdoor"
        return None
    return Place(range(start, max(last, end) + 1), head, ALONE, not found)


def _tells_more(clause: Clause, span: range, room: bool) -> bool:
    """Whether a note of one clause has an Event too, as "rats kitchen" has and "Sun Terrace" has not."""
    rest = [at for at in clause.meant if at not in span]
    if len(rest) > 1 or (not room and len(clause.meant) > 2):
        return True
    owners = [at - 1 for at in span if clause.words[at].gap.strip() in ("'", "’")]  # "Nuns' Dormitory"
    return any(clause.among(at, "nowhere") or clause.is_plural(at) for at in rest if at not in owners)


def _leader(clause: Clause, start: int) -> Token | None:
    """The word that brings the place in, if any."""
    at, words = clause.before_article(start), clause.words
    if clause.among(at, "into", "at"):
        return words[at]
    if clause.among(at, "towards"):
        return None if at - 1 in clause.meant and words[at - 1].word.is_thing else words[at]
    if not clause.joins(at):
        return None
    if clause.among(at - 1, "parts", "positions", "fixtures"):
        return words[at - 1]
    outer = clause.before_article(at - 1)  # "in the mirror of the bathroom"
    is_definite = start > at + 1 or clause.among(at, "of_the")
    return words[outer] if is_definite and clause.among(outer, "into") else None


def _led(clause: Clause, head: int, span: range, likely: bool, room: bool) -> Place | None:
    """A room after any preposition. A window only after "at" or the like, or at the start of a clause."""
    start = clause.widened(span[0])
    opening = clause.meant[0] >= start
    if not (likely or opening):
        return None
    sure = (room or opening) and not clause.among(start - 1, "indefinite")
    return Place(range(start, span.stop), head, OPENING if opening else LED, sure)


def _bare(clause: Clause, head: int, span: range, room: bool) -> Place | None:
    """The first or last words of a note without commas: "kitchen rats in the soup"."""
    start, after = span[0], span.stop
    if clause.language.describers_lead and clause.meant[0] == start - 1 and after <= clause.meant[-1]:
        start -= 1  # "coal chute black hand"
    if clause.meant[0] < start:
        is_last = after > clause.meant[-1] and (clause.is_free(start - 1) or start - 1 in clause.idle)
        return Place(span, head, BARE, room) if is_last else None
    sure = room or after in clause.idle or clause.role(after) == "article"
    if clause.has_before(start, "ignored", "indefinite") or not (sure or _opens_a_thing(clause, after)):
        return None
    return Place(range(start, after), head, BARE, sure)


def _opens_a_thing(clause: Clause, at: int) -> bool:
    """As after the place in "window burnt doll", and not in "door slams"."""
    if not clause.is_free(at):
        return False
    return clause.is_free(at + 1) or not (clause.words[at].word.form.conjugated or clause.is_plural(at))


def _unlisted(clause: Clause, first: bool, only: bool) -> list[Place]:
    """A place that no list has is known only by how the note sets it apart."""
    start = end = clause.meant[0]
    while clause.is_free(end + 1) or (clause.joins(end + 1) and clause.role(end + 2)):
        end += 1 if clause.is_free(end + 1) else 2
    span = range(start, end + 1)
    things = [at for at in span if clause.words[at].word.is_thing] or [start]
    head = things[-1 if clause.language.describers_lead else 0]
    too_long = sum(at in span for at in clause.meant) >= LONGEST_PLACE
    if too_long or clause.has_before(start, "indefinite") or clause.among(head, "nowhere"):
        return []
    alone = end >= clause.meant[-1] and not only
    if clause.has_before(start, "into", "at") and (alone or (first and end < clause.meant[-1])):
        return [Place(span, head, UNLISTED, False)]
    if not (first and alone) or clause.has_before(start, "ignored", "doing"):
        return []
    return [Place(span, head, UNLISTED, start == clause.own[0] and _is_a_heading(clause))]


def _is_a_heading(clause: Clause) -> bool:
    """ "Apse: a dead bee" names a place, but "Teddy bear - hanging from a wire" goes on about a thing."""
    following = clause.words[clause.own[-1] + 1]
    anew = following.role == "article" or following.word.is_thing
    return anew and any(mark in following.gap for mark in ":-–—")
