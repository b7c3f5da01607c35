"""Which words of a line say where it happened."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.words.language import Language
from engine.words.notes.tokens import PLACES, Token

# How a place is brought in, most telling first.
ALONE, OPENING, LED, BARE, UNLISTED = range(5)

_LONGEST = 4  # words that count, in the name of a place
_INDEFINITE = ("a", "an", "un", "una", "une", "unos", "unas", "des")


@dataclass(frozen=True)
class Place:
    span: range
    head: int
    rank: int
    sure: bool  # it can hardly be anything but the place


def places(words: Sequence[Token], idle: Collection[int], language: Language) -> list[Place]:
    """Each stretch that may be the place, likeliest first. `idle` are the names and other unchecked words."""
    clauses = [list(run) for _, run in groupby(range(len(words)), lambda at: words[at].clause)]
    clauses = [clause for clause in clauses if any(_counts(words[at]) and at not in idle for at in clause)]
    found: list[Place] = []
    for clause in clauses:
        found += _Clause(words, clause, idle, language, len(clauses) == 1).places(clause is clauses[0])
    return sorted(found, key=lambda place: (not place.sure, place.rank, not words[place.head].among("rooms")))


def _counts(token: Token) -> bool:
    return not token.word.is_small or token.among(*PLACES)


class _Clause:
    def __init__(
        self, words: Sequence[Token], own: list[int], idle: Collection[int], language: Language, only: bool
    ) -> None:
        self.words, self.own, self.idle, self.language, self.only = words, own, idle, language, only
        self.meant = [at for at in own if _counts(words[at]) and at not in idle and not self._leads(at)]

    def places(self, first: bool) -> Iterator[Place]:
        end, found = -1, False
        for at in self.meant:
            if at > end and self._is_head(at) and (place := self._around(at, first)):
                end, found = place.span[-1], True
                yield place
        if not found and self.meant and (place := self._unlisted(first)):
            yield place

    def _leads(self, at: int) -> bool:
        """Whether it only leads to a place, as "behind" and "at the end of" do."""
        token = self.words[at]
        if token.among("positions"):
            return self._role(at + 1) == "link" and self._role(at - 1) != "content"
        return token.among("into", "at") and not token.among(*PLACES)

    def _role(self, at: int) -> str:
        return self.words[at].role if self.own[0] <= at <= self.own[-1] else ""

    def _is_head(self, at: int) -> bool:
        token = self.words[at]
        return token.among(*PLACES) and not token.among("things") and not token.word.owner

    def _is_free(self, at: int) -> bool:
        """Whether that word could be part of the name of a place."""
        if not self._role(at) or at in self.idle or self.words[at].among("ends"):
            return False
        return self.words[at].role in ("content", "talk") or self.words[at].among("qualifiers", *PLACES)

    def _qualifies(self, at: int) -> bool:
        token = self.words[at]
        counted = token.word.number is not None and bool(token.word.number.ordinal)
        return self._is_free(at) and (token.among("qualifiers") or token.word.form.describes or counted)

    def _around(self, head: int, first: bool) -> Place | None:
        start, end = self._start(head), self._end(head)
        if self.language.describers_lead:
            head = max(at for at in range(head, end + 1) if at == head or self._is_compound(head, at))
        room = any(self.words[at].among("rooms") for at in range(start, end + 1))
        if whole := self._whole(head, start, end, room):
            return whole
        wide = self._wide(start)
        if leader := self._leader(wide):
            if not (room or leader.among("at") or self.meant[0] >= wide):
                return None
            sure = (room or self.meant[0] >= wide) and self.words[wide - 1].plain not in _INDEFINITE
            return Place(range(wide, end + 1), head, OPENING if self.meant[0] >= wide else LED, sure)
        return self._bare(head, start, end, room) if first or self.meant[-1] == end else None

    def _is_compound(self, head: int, at: int) -> bool:
        return all(self.words[one].among(*PLACES) and self._is_free(one) for one in range(head, at + 1))

    def _start(self, head: int) -> int:
        start = head
        if self.language.describers_lead and self.words[head].among("general") and self._is_free(head - 1):
            start -= 1
        while start > self.own[0] and head - start < _LONGEST:
            before = self.words[start - 1]
            leading = self.language.describers_lead or before.plain in self.language.describers
            leading = leading or before.among("qualifiers") or before.word.number is not None
            owns = before.word.owner and start - 1 not in self.idle
            if not (self.words[start].continues or owns or (leading and self._qualifies(start - 1))):
                break
            start -= 1
        return start

    def _wide(self, start: int) -> int:
        """In English, all that stands between a preposition and the place: "in the old coal cellar"."""
        wide = start
        while self.language.describers_lead and start - wide < 2 and self._is_free(wide - 1):
            if self._leads(wide - 1):
                break
            wide -= 1
        return wide

    def _end(self, head: int) -> int:
        end = head
        while end < self.own[-1] and end - head < 2 * _LONGEST:
            following = self.words[end + 1]
            if following.continues or self._is_label(end + 1) or self._follows(end + 1):
                end += 1
            elif following.role == "link" or following.plain in ("des", "aux"):
                linked = end + 2 + (self._role(end + 2) == "article")
                if not self._is_free(linked):
                    break
                end = linked + (self._qualifies(linked) and self._is_last_noun(linked + 1))
            else:
                break
        return end

    def _is_last_noun(self, at: int) -> bool:
        return self._is_free(at) and not self._is_free(at + 1)

    def _is_label(self, at: int) -> bool:
        """The end of "Room 905" or "Ward B", but not the "3" of "kitchen 3 rats"."""
        token, general = self.words[at], self.words[at - 1].among("general") or self.words[at - 1].word.sign
        if token.word.sign:
            return True
        if len(token.plain) == 1 and token.plain.isalpha():
            return at == self.own[-1] or (not token.word.is_small and token.word.number is None)
        number = None if token.word.is_small else token.word.number
        return number is not None and (general or not self._is_free(at + 1) or (number.value or 0) > 9)

    def _follows(self, at: int) -> bool:
        token = self.words[at]
        if self.language.describers_lead:
            return self._is_free(at) and token.among(*PLACES) and self.words[at - 1].among(*PLACES)
        if token.role == "article":  # "ala este"
            return token.among("qualifiers") and not self._is_free(at + 1)
        if token.role == "be":  # "aile est"
            return token.among("qualifiers") and at == self.own[-1]
        return self._qualifies(at) and token.word.number is None

    def _leader(self, start: int) -> Token | None:
        """The preposition that brings the place in, if any."""
        at = start - 1 - (self._role(start - 1) == "article")
        if not self._role(at):
            return None
        if self.words[at].among("into", "at"):
            return self.words[at]
        linked = self.words[at].role == "link" or self.words[at].plain == "des"
        if linked and self._role(at - 1) and self.words[at - 1].among("parts", "positions"):
            return self.words[at - 1]
        return None

    def _whole(self, head: int, start: int, end: int, room: bool) -> Place | None:
        """A clause that is nothing but the place."""
        first, last = self.meant[0], self.meant[-1]
        if self.language.describers_lead:
            fits = last <= end and all(map(self._is_free, range(first, start))) and start - first < 3
        else:
            fits = first >= start and all(map(self._is_free, range(end + 1, last + 1))) and last - end < 2
            fits = fits and not (last > end and self.words[last].word.form.conjugated)
        if not fits or (self.only and (first < start or last > end)):
            return None
        span = range(min(first, start), max(last, end) + 1)
        before = [self.words[at] for at in self.own if at < span[0]]
        led = any(token.among("into", "at") for token in before)
        found = not led and any(token.among("ignored") or token.plain in _INDEFINITE for token in before)
        if found and not room:  # "Nieves finds a trapdoor"
            return None
        return Place(span, head, ALONE, not found)

    def _bare(self, head: int, start: int, end: int, room: bool) -> Place | None:
        """The first or last words of a note without commas: "kitchen rats in the soup"."""
        first = self.meant[0]
        if first < start and self.language.describers_lead and first == start - 1 and end < self.meant[-1]:
            start = first  # "coal chute black hand"
        if first >= start:
            opened = [self.words[at] for at in self.own if at < start]
            if any(token.plain in _INDEFINITE or token.among("ignored") for token in opened):
                return None
            parted = end + 1 in self.idle or self._role(end + 1) == "article"
            if not (room or parted) and (opened or not self._is_free(end + 1) or self._is_verb(end + 1)):
                return None
            return Place(range(start, end + 1), head, BARE, room or parted)
        if end == self.meant[-1] and (self._is_free(start - 1) or start - 1 in self.idle):
            return Place(range(start, end + 1), head, BARE, room)
        return None

    def _is_verb(self, at: int) -> bool:
        form = self.words[at].word.form
        return (form.conjugated or form.plain.endswith("s")) and not self._is_free(at + 1)

    def _unlisted(self, first: bool) -> Place | None:
        """A place that no list has is known only by how the note sets it apart."""
        start = end = self.meant[0]
        while self._is_free(end + 1) or (self._role(end + 1) == "link" and self._role(end + 2)):
            end += 1 if self._is_free(end + 1) else 2
        before = [self.words[at] for at in self.own if at < start]
        led = any(token.among("into", "at") for token in before)
        alone = end >= self.meant[-1] and not self.only
        if sum(at <= end for at in self.meant) >= _LONGEST or any(
            token.plain in _INDEFINITE for token in before
        ):
            return None
        span = range(start, end + 1)
        things = [at for at in span if self.words[at].word.is_thing] or [start]
        head = things[-1 if self.language.describers_lead else 0]
        if led and (alone or (first and end < self.meant[-1])):
            return Place(span, head, UNLISTED, False)
        if not (first and alone) or any(token.among("ignored", "doing") for token in before):
            return None
        following = self.words[self.own[-1] + 1].gap if self.own[-1] + 1 < len(self.words) else ""
        return Place(span, head, UNLISTED, not before and any(mark in following for mark in ":-–—"))
