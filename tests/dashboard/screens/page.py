"""An ordinary page run by Streamlit's AppTest, with the same verbs as the browser tests' Screen.

It runs the real app on a real database, at a small part of a browser's cost. It cannot show layout,
drawn charts, the Back button or the play screen: test those in tests/browser.
"""

import html
import re
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tests.reading import found_in

APP = Path(__file__).parents[3] / "dashboard" / "app.py"
BOXES = ("text_input", "text_area", "number_input")


def plain(label):
    """A label without the code spans that `ui.literal` puts round it."""
    return re.sub(r"(`+) (.*?) \1(?!`)", r"\2", label)


def text_of(markup):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup, flags=re.DOTALL))


class Page:
    def __init__(self, locale="en-GB"):
        self.locale = locale
        self.sent = []

    def open(self, address="/"):
        """In a new session, as when a browser loads the address."""
        self.app = AppTest.from_file(APP, default_timeout=60)
        self.app.context = {"locale": self.locale}
        parts = urlsplit(address)
        return self._go(parts.path.strip("/"), parts.query)

    def refresh(self):
        return self.open(self.address())

    def address(self):
        (name,) = re.findall(r'id="drawn"[^>]* data-page="(\w+)"', self.markup())
        return f"/{name}?{urlencode(self.app.query_params, doseq=True)}".rstrip("?")

    def _go(self, name, query):
        # AppTest.switch_page knows only pages that are files, and Velada's are functions.
        self.app._page_hash = calc_hash(name or "home")
        self.app.query_params = dict(parse_qsl(query))
        return self._run()

    def _run(self):
        with patch.object(st, "download_button", wraps=st.download_button) as offered:
            self.app.run()
        self._files = {plain(call.args[0]): call.args[1] for call in offered.call_args_list}
        self.sent += [element.proto.SerializeToString() for element in self.app.main if element.proto]
        assert not self.app.exception, [(each.message, each.stack_trace) for each in self.app.exception]
        return self

    def _elements(self, *types):
        return [element for element in self.app.main if element.type in types]

    def _labelled(self, label, *types):
        (found,) = (element for element in self._elements(*types) if plain(element.label) == label)
        return found

    def buttons(self, name):
        """The buttons, links, pills and radio options with that whole label, or that match that pattern."""
        labels = [(each, each.proto.label) for each in self._elements("button", "page_link")]
        labels += [
            (each, option) for each in self._elements("button_group", "radio") for option in each.options
        ]
        matches = name.search if isinstance(name, re.Pattern) else name.__eq__
        return [(element, label) for element, label in labels if matches(plain(label))]

    def tap(self, name, nth=None):
        found = self.buttons(name)
        assert len(found) == 1 or (found and nth is not None), f"{len(found)} of {name!r} in: {self.text()}"
        element, label = found[nth or 0]
        if element.type == "page_link":
            return self._go(element.proto.page, element.proto.query_string)
        if element.type == "button":
            element.click()
        elif element.type == "button_group" and label in element.formatted_values:
            element.set_value(label if element.proto.required else None)  # a second tap lets go of a pill
        else:
            element.set_value(label)
        return self._changed(element)

    def _changed(self, element):
        """A form sends its values only with its button."""
        return self if element.form_id and element.type != "button" else self._run()

    def field(self, label):
        return self._labelled(label, *BOXES)

    def fill(self, label, value):
        return self._changed(self.field(label).set_value(value))

    def select(self, label, option):
        box = self._labelled(label, "selectbox")
        return self._changed(box.select_index(box.options.index(option)))

    def upload(self, data, name="file.csv"):
        (box,) = self.app.file_uploader
        return self._changed(box.set_value((name, data, "application/octet-stream")))

    def download(self, label):
        return self._files[label]()

    def markup(self):
        return "\n".join(element.value for element in self._elements("html"))

    def text(self):
        """What the page says: its HTML's text, and its widgets' labels and options."""
        lines = []
        for element in self.app.main:
            if element.type == "html":
                lines.append(text_of(element.value))
            elif label := getattr(element.proto, "label", ""):
                lines += map(plain, (label, *getattr(element, "options", ())))
        return "\n".join(lines)

    def sees(self, text):
        assert text in self.text()
        return self

    def leaked(self, words):
        """Which of these words are in anything that was sent so far, whether or not it showed."""
        return found_in(b"".join(self.sent).decode(errors="ignore"), words)
