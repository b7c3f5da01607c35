"""Half-typed text: which screen gets a draft back in its boxes, and which is only told that there is one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from threading import RLock

from dashboard.play import hub
from dashboard.play.protocol import Form
from db.games import drafts
from db.games.drafts import UNDONE, Draft
from db.sqlite.store import Store
from engine.actions import TABLE, Viewer

MOST = 200  # drafts of one game. Past that, the oldest make room.
DRAFT_COMMANDS = ("show_draft", "discard_draft")
_lock = RLock()


@lru_cache(maxsize=16)
def _of_game(store: Store, game_id: str) -> list[Draft]:
    """Read once and then kept in step with the database, so that a tap needs no query for it."""
    return drafts.load(store, game_id)


def as_form(draft: Draft) -> Form:
    return Form(name=draft.form, fields=draft.fields, was=draft.was)


class Drafts:
    """One game's drafts, as one screen may use them."""

    def __init__(
        self, store: Store, game_id: str, seat: Viewer, screen: str, phone_forms: tuple[str, ...] = ()
    ) -> None:
        """For `phone_forms`, see GameUI."""
        self._phone_forms = phone_forms
        self.store, self.game_id, self._seat = store, game_id, seat
        self._screen = screen if seat is TABLE else ""

    def all(self) -> list[Draft]:
        with _lock:
            return list(_of_game(self.store, self.game_id))

    def own(self, form: str) -> Draft | None:
        """It goes back into the boxes unasked. A shared screen inherits from one that has been closed."""
        open_screens = hub.screens(self.game_id)
        mine = [
            each
            for each in self.all()
            if (each.form, each.seat) == (form, self._seat) and each.screen != UNDONE
        ]
        left = [each for each in mine if each.screen not in open_screens]
        return next((each for each in mine if each.screen == self._screen), left[-1] if left else None)

    def face_down(self, form: str) -> Draft | None:
        """Words of an undone Scene, or from a player's phone. They are shown only after a warning."""
        from_phones = self._seat is TABLE and form.startswith(self._phone_forms)
        for each in reversed(self.all()):
            if each.form == form and (each.screen == UNDONE if each.seat == self._seat else from_phones):
                return each
        return None

    def leftovers(self) -> list[str]:
        """Words that no step took, for the ending to offer. A choice such as "yes" or "2" is no word."""
        texts = (
            text.strip() for each in self.all() if each.screen != UNDONE for text in each.fields.values()
        )
        return list(
            dict.fromkeys(text for text in texts if text not in ("", "yes", "no") and not text.isdecimal())
        )

    def keep(self, form: Form) -> None:
        changed = form.changes()
        new = Draft(form.name, self._seat, self._screen, changed, {name: form.was[name] for name in changed})
        with _lock:
            if (old := self.own(form.name)) != new and (old or changed):
                self.replace([old] if old else [], [new] if changed else [])

    def with_face_down(self, form: Form) -> Form:
        """With its face-down words, unless others were typed in their place."""
        found = self.face_down(form.name)
        if not found or form.changes().keys() & found.fields.keys():
            return form
        return Form(name=form.name, fields=form.fields | found.fields, was=form.was | found.was)

    def discard(self, form: str, from_phones: bool = True) -> None:
        """This screen's draft, the words of an undone step and, with `from_phones`, a phone's words."""
        found, other = [self.own(form)], self.face_down(form)
        found.append(other if other and (from_phones or other.screen == UNDONE) else None)
        if any(found):
            self.replace(filter(None, found))

    def turn_face_up(self, form: str) -> None:
        if found := self.face_down(form):
            own = self.own(form)
            self.replace(
                [found, *([own] if own else [])], [replace(found, seat=self._seat, screen=self._screen)]
            )

    def keep_undone(self, form: Form, face_down: bool, author: Viewer) -> None:
        """An undone step's words wait for its form, however long that takes to come back."""
        if any(form.fields.values()):
            # A box with no old value is given a different one, so that it counts as edited.
            was = {name: "" if text else "yes" for name, text in form.fields.items()} | form.was
            new = Draft(form.name, author, UNDONE if face_down else "", form.fields, was)
            # Writing that is undone bit by bit keeps its fullest text.
            for each in self.all():
                if form.was and each.key == new.key:
                    new = replace(new, fields=new.fields | each.fields, was=each.was | new.was)
            # Another screen's draft of this Scene is renamed, so that only the ending shows it.
            late = [
                each for each in self.all() if face_down and each.form == form.name and each.screen != UNDONE
            ]
            self.replace(late, [*(replace(each, form=f"{each.form}, too late") for each in late), new])

    def drop_undone(self, form: str) -> None:
        if found := [each for each in self.all() if each.form == form and each.screen in (UNDONE, "")]:
            self.replace(found)

    def replace(self, old: Iterable[Draft], new: Iterable[Draft] = ()) -> None:
        with _lock:
            held, new = _of_game(self.store, self.game_id), list(new)
            gone = {each.key for each in (*old, *new, *held[: max(0, len(held) + len(new) - MOST)])}
            drafts.change(self.store, self.game_id, [each for each in held if each.key in gone], new)
            held[:] = [*(each for each in held if each.key not in gone), *new]
