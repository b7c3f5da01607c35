"""What a play screen and the server send each other."""

from collections.abc import Mapping
from typing import Literal
from unicodedata import normalize

from pydantic import BaseModel, Field

from engine.errors import VeladaError


class Form(BaseModel):
    """The boxes on the screen when a request was sent."""

    name: str = Field(default="", max_length=100)
    fields: dict[str, str] = {}
    was: dict[str, str] = {}  # what each box that was touched held before

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int | None:
        text = self[name].strip()
        if text and not (text.isdecimal() and len(text) < 10):
            raise VeladaError("not_a_count", text=text[:20])
        return int(text) if text else None

    @staticmethod
    def of_edit(name: str, before: Mapping[str, str], after: Mapping[str, str]) -> "Form":
        """The boxes that differ, as if they had just been typed."""
        fields = {box: text for box, text in after.items() if text != before.get(box, "")}
        return Form(name=name, fields=fields, was={box: before.get(box, "") for box in fields})

    def changes(self) -> dict[str, str]:
        return {
            name: self[name] for name, was in self.was.items() if name in self.fields and self[name] != was
        }

    def over(self, stored: Mapping[str, str], picked: tuple[str, ...] = ()) -> "Form":
        """The stored values with this screen's changes. For `picked` fields, the later change simply wins."""
        changed = {name: text for name, text in self.changes().items() if name in stored}
        both = {
            name: f"{stored[name]}\n{text}".strip()
            for name, text in changed.items()
            if name not in picked and _words(stored[name]) not in ([], _words(self.was[name]), _words(text))
        }
        if both:
            raise Clash(
                Form(name=self.name, fields=changed | both, was=self.was | {n: stored[n] for n in both})
            )
        return Form(name=self.name, fields={**stored, **changed})


def _words(text: str) -> list[str]:
    """The rules tidy a text as they store it, which does not make it another text."""
    return normalize("NFC", text).split()


class Clash(VeladaError):
    """Two screens wrote in one box. Neither text is dropped: both go back into it."""

    def __init__(self, both: Form) -> None:
        super().__init__("written_twice")
        self.both = both


class Request(BaseModel):
    """It says what the screen was showing, so that the server can refuse one that is out of date."""

    id: str = ""
    game: str = ""
    screen: str = Field(default="", max_length=40)  # a random name that a browser tab keeps
    shown: list[str] = Field(
        default=[], max_length=5
    )  # the games that this tab showed last, the latest first
    lang: str = ""
    kind: Literal["move", "undo", "redo", "command", "go", "show", "draft"] = "show"
    name: str = ""  # an action's key, a command, or an address
    version: str = ""
    phase_id: str = ""
    panel: str = ""  # its name and its arguments, such as "characters/2"
    form: Form = Form()
    discard: bool = False  # Its button was Cancel.
    quiet: bool = False  # Nobody tapped: the screen is catching up, or its form has changed.
    again: bool = False  # It was sent before, on a connection that then dropped.
    oversize: bool = False  # Its form was too large for a guest to send, and was left out.


class Update(BaseModel):
    html: str = ""
    answers: str = ""  # the id of the request, or nothing if another screen caused this update
    form_saved: bool = False  # The request's form is part of the game now.
    draft_kept: bool = False  # The request's form is kept as a draft.
    refill: bool = False  # The draft in the HTML replaces what the screen has typed.
    go: str = ""  # an address to open instead
    notice: str = ""  # to show at that address
    error: str = ""  # why the game cannot be shown
    last: bool = False  # The invitation has closed, so the guest should not reconnect.
