"""Looking for words in what was sent, however it was written."""

import html
import re


def found_in(sent, words):
    """A card's text counts also when `<mark>` cuts it up, and when JSON or HTML has escaped it."""
    sent = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), sent).replace('\\"', '"')
    plain = html.unescape(re.sub(r"</?mark\b[^>]*>", "", sent)).lower()
    return [word for word in words if word.lower() in plain]
