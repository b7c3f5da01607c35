"""A screen with no browser: it reads the play screen's HTML, and sends what a tap on it would."""

import json
from contextlib import suppress
from html.parser import HTMLParser
from uuid import uuid4

from pydantic import ValidationError

from dashboard.play import hub
from dashboard.play.permissions import OWNER, Role
from dashboard.play.protocol import Request
from dashboard.play.session import PlaySession


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.text, self.buttons, self.boxes, self.form, self._in = html, "", [], {}, "", None
        self.draft = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("id") == "play":
            self.root = given
        elif tag == "form":
            self.form, self.draft = given.get("data-form", ""), json.loads(given.get("data-draft", "null"))
        elif tag == "textarea":
            self._in, self.boxes[given["name"]] = given["name"], ""
        elif tag == "input":
            ticked = given.get("type") not in ("radio", "checkbox") or "checked" in given
            self.boxes[given["name"]] = given["value"] if ticked else self.boxes.get(given["name"], "")
        elif "data-name" in given and "data-do" in given:
            self.buttons.append(given)

    def handle_data(self, data):
        self.text += data
        if self._in:
            self.boxes[self._in] += data
        elif self.buttons and data.strip():
            self.buttons[-1].setdefault("label", data.strip())

    def handle_endtag(self, tag):
        self._in = None


class Paper:
    def __init__(self, store, kind, game, panel="", viewer=None):
        role = OWNER if viewer is None else Role(guest=True, seat=viewer)
        self.session, self.typed, self.was = PlaySession(store, kind, game, role), {}, {}
        self.session._rng.seed(0)
        self.game, self.seat, self.awake, self.screen = game, viewer, True, uuid4().hex
        hub.connections.add(self)  # It hears nothing until it catches up.
        self._send({"panel": panel})

    def close(self):
        hub.connections.discard(self)

    def refresh(self):
        pass

    def sleep(self):
        self.awake = False
        return self

    def wake(self):
        self.awake = True
        return self.catch_up()

    def fill(self, **typed):
        for name, text in typed.items():
            self.was.setdefault(name, self.page.boxes[name])
            self.typed[name] = text
        return self

    def tap(self, label):
        found = [each for each in self.page.buttons if each["label"] == label]
        assert len(found) == 1, (label, [each["label"] for each in self.page.buttons])
        [button] = found
        return self.press(button)

    def press(self, button):
        kind, name = button["data-do"], button["data-name"]
        aim = {"panel": name} if kind == "show" else {"name": name}
        discard = "discards" in button.get("class", "")
        return self.send(json.loads(button.get("data-fields", "{}")), kind=kind, discard=discard, **aim)

    def pause(self):
        """Stop typing for long enough that the browser sends its draft."""
        return self.send({}, kind="draft", quiet=True)

    @property
    def shown(self):
        """What its boxes hold."""
        return self.page.boxes | self.typed

    def catch_up(self):
        return self.send({}, quiet=True)

    def send(self, fields, **tap):
        shown = {
            name: self.page.root[f"data-{name.replace('_', '-')}"]
            for name in ("version", "phase_id", "panel")
        }
        form = {"name": self.page.form, "fields": self.page.boxes | self.typed | fields, "was": self.was}
        self._send({**shown, "form": form, **tap})
        return self

    def _send(self, tap):
        with suppress(ValidationError):  # as a Connection ignores it
            self._show(self.session.handle(Request(screen=self.screen, **tap)))

    def _show(self, update):
        self.answer = update.model_dump()
        if update.html:
            before, self.page = getattr(self, "page", None), Page(update.html)
            self.text = self.page.text
            if update.form_saved or update.refill or not before or before.form != self.page.form:
                self.typed, self.was = {}, {}
            draft = self.page.draft or {"fields": {}, "was": {}}
            self.typed, self.was = draft["fields"] | self.typed, draft["was"] | self.was
