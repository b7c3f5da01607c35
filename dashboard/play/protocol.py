"""What a play screen and the server send each other."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from engine.errors import VeladaError


class Form(BaseModel):
    """The boxes on the screen when a request was sent."""

    name: str = ""
    fields: dict[str, str] = {}
    was: dict[str, str] = {}  # what each box that was touched held before

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int | None:
        text = self[name].strip()
        if text and not (text.isdecimal() and len(text) < 10):
            raise VeladaError("not_a_count", text=text[:20])
        return int(text) if text else None

    def over(self, stored: Mapping[str, str], picked: tuple[str, ...] = ()) -> "Form":
        """The stored values with this screen's changes. For `picked` fields, the later change simply wins."""
        changed = {name: self[name] for name in stored if self.was.get(name, self[name]) != self[name]}
        both = {
            name: f"{stored[name]}\n{text}".strip()
            for name, text in changed.items()
            if name not in picked and stored[name] not in ("", self.was[name], text.strip())
        }
        if both:
            raise Clash(Form(name=self.name, fields=both))
        return Form(name=self.name, fields={**stored, **changed})


class Clash(VeladaError):
    """Two screens wrote in one box. Neither text is dropped: both go back into it."""

    def __init__(self, both: Form) -> None:
        super().__init__("written_twice")
        self.both = both


class Request(BaseModel):
    """It says what the screen was showing, so that the server can refuse one that is out of date."""

    id: str = ""
    game: str = ""
    lang: str = ""
    kind: Literal["move", "undo", "redo", "command", "go", "show"] = "show"
    name: str = ""  # an action's key, a command, or an address
    version: str = ""
    phase_id: str = ""
    panel: str = ""  # its name and what it is about, such as "characters/2"
    form: Form = Form()
    quiet: bool = False  # Nobody tapped: the screen is catching up, or its form has changed.
    again: bool = False  # It was sent before, on a connection that then dropped.
    oversize: bool = False  # Its form was too large for a guest to send, and was left out.


class Update(BaseModel):
    html: str = ""
    answers: str = ""  # the id of the request, or nothing if another screen caused this update
    saved: bool = False  # The request's form is stored now.
    refill: Form | None = None  # text to put back into boxes
    go: str = ""  # an address to open instead
    notice: str = ""  # to show at that address
    error: str = ""  # why the game cannot be shown
    last: bool = False  # The invitation has closed, so the guest should not reconnect.
