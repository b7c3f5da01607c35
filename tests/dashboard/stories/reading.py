"""What a reader gets from a story: its text, and the elements it is made of."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.pieces = set(), set(), []
        self.feed(str(html))
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.pieces.append(data)

    def in_order(self, *phrases):
        at = 0
        for phrase in phrases:
            assert phrase in self.text[at:], f"{phrase!r} is not in {self.text[at:]!r}"
            at = self.text.index(phrase, at) + len(phrase)


def rendered(markdown):
    return Read(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
