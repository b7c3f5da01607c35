"""What a screen sends. It says what it was showing, so the server need remember nothing to answer it."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from engine.errors import VeladaError


class Form(BaseModel):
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
        """What is stored, with only this screen's changes. `picked` fields are no text: the last one wins."""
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


class Tap(BaseModel):
    id: str = ""
    game: str = ""
    page: str = ""
    lang: str = ""
    kind: Literal["move", "undo", "redo", "errand", "go", "show"] = "show"
    name: str = ""  # an action's key, an errand, or an address
    version: str = ""
    moment: str = ""
    panel: str = ""
    form: Form = Form()
    quiet: bool = False  # nobody tapped: the screen is catching up, or its form has changed
    again: bool = False  # sent before, over a line that then dropped
    oversize: bool = False  # its form was too large for a guest's line, and was left behind


class Update(BaseModel):
    html: str = ""
    answers: str = ""
    saved: bool = False
    refill: Form | None = None
    go: str = ""
    notice: str = ""
    error: str = ""
    last: bool = False
