"""Which words exist, what each is a form of, and how common it is. Accents may be left out."""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import islice

from engine.text import fold

_ENCODING = "latin-1"  # one byte a letter, so a word stands at the same place with and without accents
_BUCKETS = 2**13
_UNACCENT = bytes(ord(p) if len(p := fold(chr(b))) == 1 and p.isascii() else b for b in range(256))
_UNCOUNTED = 50  # the count that pyspellchecker gives to a word too rare to count


class WordList:
    """Words packed into hashed buckets, which take far less memory than a set of strings."""

    def __init__(self) -> None:
        self._buckets = [bytearray(b" ") for _ in range(_BUCKETS)]

    def add(self, words: Iterable[str]) -> None:
        buckets, forms = self._buckets, filter(str.isalpha, words)
        while batch := " ".join(islice(forms, 5000)):
            packed = batch.lower().replace("œ", "oe").encode(_ENCODING, "replace")
            for form, plain in zip(packed.split(), packed.translate(_UNACCENT).split(), strict=True):
                buckets[hash(plain) % _BUCKETS] += form + b" "

    def spellings(self, plain: str) -> list[str]:
        """The words that read `plain` without their accents."""
        packed = plain.encode(_ENCODING, "replace")
        bucket = self._buckets[hash(packed) % _BUCKETS]
        unaccented, wanted, found, at = bucket.translate(_UNACCENT), b" %b " % packed, set(), -1
        while (at := unaccented.find(wanted, at + 1)) >= 0:
            found.add(bucket[at + 1 : at + 1 + len(packed)].decode(_ENCODING))
        return sorted(found)

    def __contains__(self, plain: str) -> bool:
        packed = plain.encode(_ENCODING, "replace")
        return b" %b " % packed in self._buckets[hash(packed) % _BUCKETS].translate(_UNACCENT)


class Lexicon(WordList):
    """simplemma's forms and lemmas, with the words of pyspellchecker's frequency list."""

    def __init__(self, lang: str) -> None:
        from simplemma.strategies.dictionaries import StreamDictionaryFactory  # slow, so not at start-up

        super().__init__()
        self._lemmas: Mapping[str, str] = StreamDictionaryFactory().get_dictionary(lang)
        self.common = WordList()
        self.add(self._lemmas)
        for counts in _counts(lang):
            self.add(counts)
            self.common.add(word for word, count in counts.items() if count > _UNCOUNTED)

    def lemma(self, form: str) -> str:
        """The dictionary form, or "" for a word that is not listed in lower case."""
        lemma = self._lemmas.get(form, "")
        if not lemma and "oe" in form:
            lemma = self._lemmas.get(form.replace("oe", "œ"), "")
        return lemma.lower().replace("œ", "oe")


def _counts(lang: str) -> Iterator[dict[str, int]]:
    """A few thousand lines at a time: the package's own reader would hold every word as a string."""
    packed = files("spellchecker").joinpath("resources", f"{lang}.json.gz")
    with packed.open("rb") as file, gzip.open(file, "rt", encoding="utf-8") as text:
        while lines := text.readlines(2**16):
            yield json.loads("{{{}}}".format("".join(lines).strip("{},\n")))
