"""One clause of a line, and how far the name of a place runs in it."""

from collections.abc import Collection, Sequence

from engine.words.language import Language
from engine.words.notes.tokens import PLACES, Token

LONGEST_PLACE = 4  # words that count


class Clause:
    """Words go by their index in the whole line. One outside the clause has no role and is in no list."""

    def __init__(
        self, words: Sequence[Token], own: list[int], idle: Collection[int], language: Language
    ) -> None:
        self.words, self.own, self.idle, self.language = words, own, idle, language
        counted = (at for at in own if not words[at].word.is_small or words[at].among(*PLACES))
        self.meant = [at for at in counted if at not in idle and not self.leads(at)]

    def role(self, at: int) -> str:
        return self.words[at].role if self.own[0] <= at <= self.own[-1] else ""

    def among(self, at: int, *lists: str) -> bool:
        return bool(self.role(at)) and self.words[at].among(*lists)

    def has_before(self, at: int, *lists: str) -> bool:
        return any(self.words[one].among(*lists) for one in range(self.own[0], at))

    def before_article(self, at: int) -> int:
        """The word before this one, or before its article."""
        return at - 1 - (self.role(at - 1) == "article")

    def leads(self, at: int) -> bool:
        """Whether it only leads to a place, as "behind" and "at the end of" do."""
        if self.among(at, "positions"):
            return self.role(at + 1) == "link" and self.role(at - 1) != "content"
        return self.among(at, "into", "at") and not self.among(at, *PLACES)

    def joins(self, at: int) -> bool:
        return self.role(at) == "link" or self.among(at, "joins")

    def is_free(self, at: int) -> bool:
        """Whether that word could be part of the name of a place."""
        if at in self.idle or self.among(at, "ends"):
            return False
        return self.role(at) in ("content", "talk") or self.among(at, "qualifiers", "kinds", *PLACES)

    def is_head(self, at: int) -> bool:
        if self.among(at, "verbs") and self.role(at - 1) == "content":
            return False  # "Nieves porte une robe"
        return self.among(at, *PLACES) and not self.among(at, "things") and not self.words[at].word.owner

    def is_plural(self, at: int) -> bool:
        form = self.words[at].word.form
        return form.plain.endswith(self.language.plural) and len(form.roots) > 1

    def start(self, head: int) -> int:
        """The first word of the place whose noun is `head`."""
        lead, start = self.language.describers_lead, head
        if lead and self.among(head, "general") and self.is_free(head - 1):
            start -= 1
        while start > self.own[0] and head - start < LONGEST_PLACE:
            before = self.words[start - 1]
            may_lead = lead or before.word.form.roots & self.language.describers or before.among("qualifiers")
            describes = bool(may_lead or before.word.number) and self._qualifies(start - 1)
            owns = before.word.owner and start - 1 not in self.idle
            if not (self.words[start].continues or owns or describes):
                break
            start -= 1
        return start

    def widened(self, start: int) -> int:
        """In English a preposition shows where a place starts: "in the old coal cellar"."""
        wide = start
        while self.language.describers_lead and start - wide < 2:
            if not self.is_free(wide - 1) or self.leads(wide - 1):
                break
            wide -= 1
        return wide

    def end(self, head: int) -> int:
        """The last word of the place whose noun is `head`."""
        end = head
        while end < self.own[-1] and end - head < 2 * LONGEST_PLACE:
            linked = end + 2 + (self.role(end + 2) == "article")
            if self.words[end + 1].continues or self._is_label(end + 1) or self._follows(end + 1):
                end += 1
            elif self.joins(end + 1) and self._completes(head, linked):
                is_last_noun = self.is_free(linked + 1) and not self.is_free(linked + 2)
                end = linked + (self._qualifies(linked) and is_last_noun)
            else:
                break
        return end

    def _qualifies(self, at: int) -> bool:
        word = self.words[at].word
        is_ordinal = bool(word.number and word.number.ordinal)
        return self.is_free(at) and (
            self.among(at, "qualifiers", "kinds") or word.form.describes or is_ordinal
        )

    def _is_gerund(self, at: int) -> bool:
        return self.words[at].plain.endswith(self.language.gerund) and not self.among(
            at, "qualifiers", "kinds"
        )

    def _completes(self, head: int, linked: int) -> bool:
        """As in "hall of mirrors". But what happens "in the chimney of the hall" happens in the hall."""
        if not self.is_free(linked) or self._is_gerund(linked):
            return False
        in_a_room = self.among(linked, "rooms") or self.among(linked + 1, "rooms")
        return not (in_a_room and self.among(head, "fixtures") and head != self.meant[0])

    def _is_label(self, at: int) -> bool:
        """The end of "Room 905" or "Ward B", but not the "3" of "kitchen 3 rats"."""
        word = self.words[at].word
        if word.sign:
            return True
        if len(word.form.plain) == 1 and word.form.plain.isalpha():
            return at == self.own[-1] or not (word.is_small or word.number)
        if word.is_small or not word.number:
            return False
        counts = self.is_free(at + 1) and self.is_plural(at + 1)
        return self.among(at - 1, "general") or self.words[at - 1].word.sign or not counts

    def _follows(self, at: int) -> bool:
        token = self.words[at]
        if self.language.describers_lead:  # "roof terrace"
            return self.is_free(at) and token.among(*PLACES) and self.among(at - 1, *PLACES)
        if token.role == "article":  # "ala este"
            return token.among("qualifiers") and not self.is_free(at + 1)
        if token.role == "be":  # "aile est"
            return token.among("qualifiers") and at == self.own[-1]
        return self._qualifies(at) and not token.word.number and not self._is_gerund(at)
