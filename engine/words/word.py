"""One word or punctuation mark, with its part in the sentence."""

from dataclasses import dataclass

from engine.words.forms import Form
from engine.words.numerals import Number

# Roles besides those in the languages' files.
CONTENT, COMMA, STOP = "content", "comma", "stop"


@dataclass(frozen=True)
class Word:
    typed: str
    form: Form
    role: str
    number: Number | None = None
    noun: bool = False  # by its place after an article, whatever its shape
    owner: bool = False  # the nurse in "nurse's cap"
    prefixed: bool = False  # perhaps: the "visible" in "in visible"
    sign: bool = False  # the "No." in "Cell No. 4"
    tied: bool = False  # to the word before: the "souris" in "chauve-souris", the 31 in "10/31"

    @property
    def is_content(self) -> bool:
        return self.role == CONTENT

    @property
    def is_small(self) -> bool:
        """Grammar or punctuation. Talk is not: "saw" and "can" mean nothing in passing, but may be a key."""
        return self.role not in (CONTENT, "talk", "side")

    @property
    def is_thing(self) -> bool:
        return (
            self.is_content
            and self.number is None
            and (self.noun or not (self.form.describes or self.form.conjugated))
        )
