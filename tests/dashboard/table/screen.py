"""A screen with no browser: it reads the table's HTML, and sends what a tap on it would."""

import json
from contextlib import suppress
from html.parser import HTMLParser

from pydantic import ValidationError

from dashboard.table import news
from dashboard.table.sitting import Sitting
from dashboard.table.tap import Tap


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.text, self.buttons, self.boxes, self.form, self._in = html, "", [], {}, "", None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("id") == "table":
            self.root = given
        elif tag == "form":
            self.form = given["data-form"]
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
        elif self.buttons:
            self.buttons[-1].setdefault("label", data)

    def handle_endtag(self, tag):
        self._in = None


class Paper:
    def __init__(self, store, kind, game, page="", **options):
        self.sitting, self.typed, self.was = Sitting(store, kind, game, page, **options), {}, {}
        self.sitting._rng.seed(0)
        self.game, self.seat, self.awake = game, self.sitting.viewer, True
        if self.seat is not None:
            news.lines.add(self)  # a connected phone, which hears nothing until it catches up
        self._send({})

    say = refresh = lambda *_: None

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
        [button] = [each for each in self.page.buttons if each["label"] == label]
        return self.press(button)

    def press(self, button):
        kind, name = button["data-do"], button["data-name"]
        aim = {"panel": name} if kind == "show" else {"name": name}
        return self.send(json.loads(button.get("data-fields", "{}")), kind=kind, **aim)

    def catch_up(self):
        return self.send({}, quiet=True)

    def send(self, fields, **tap):
        shown = {name: self.page.root[f"data-{name}"] for name in ("version", "moment", "panel")}
        form = {"name": self.page.form, "fields": self.page.boxes | self.typed | fields, "was": self.was}
        self._send({**shown, "form": form, **tap})
        if self.answer.get("saved") or self.page.root["data-moment"] != shown["moment"]:
            self.typed, self.was = {}, {}
        return self

    def _send(self, tap):
        with suppress(ValidationError):  # as a Connection ignores it
            self._show(self.sitting.handle(Tap(**tap)))

    def _show(self, update):
        self.answer = update.model_dump()
        if update.html:
            self.page = Page(update.html)
            self.text = self.page.text
