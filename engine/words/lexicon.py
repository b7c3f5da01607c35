"""simplemma's list of word forms and their lemmas, searchable with the accents left out."""

from collections.abc import Mapping
from itertools import islice

from engine.text import fold

_ENCODING = "latin-1"  # one byte a letter, so a word stands at the same place with and without accents
_BUCKETS = 2**12
_UNACCENT = bytes(ord(p) if len(p := fold(chr(b))) == 1 and p.isascii() else b for b in range(256))


class Lexicon:
    """Forms are packed into hashed buckets, which take far less memory than a set of strings."""

    def __init__(self, lemmas: Mapping[str, str]) -> None:
        self._lemmas = lemmas
        buckets = [bytearray(b" ") for _ in range(_BUCKETS)]
        forms = filter(str.isalpha, lemmas)
        while batch := " ".join(islice(forms, 5000)):
            packed = batch.lower().replace("œ", "oe").encode(_ENCODING, "replace")
            for form, plain in zip(packed.split(), packed.translate(_UNACCENT).split(), strict=True):
                buckets[hash(plain) % _BUCKETS] += form + b" "
        self._buckets = buckets

    def spellings(self, plain: str) -> list[str]:
        """The real words that read `plain` without their accents."""
        packed = plain.encode(_ENCODING, "replace")
        bucket = self._buckets[hash(packed) % _BUCKETS]
        unaccented, wanted, found, at = bucket.translate(_UNACCENT), b" %b " % packed, [], -1
        while (at := unaccented.find(wanted, at + 1)) >= 0:
            found.append(bucket[at + 1 : at + 1 + len(packed)].decode(_ENCODING))
        return found

    def __contains__(self, plain: str) -> bool:
        packed = plain.encode(_ENCODING, "replace")
        return b" %b " % packed in self._buckets[hash(packed) % _BUCKETS].translate(_UNACCENT)

    def lemma(self, form: str) -> str:
        """The dictionary form, or "" for a word that is not listed in lower case."""
        lemma = self._lemmas.get(form) or self._lemmas.get(form.replace("oe", "œ"), "")
        return lemma.lower().replace("œ", "oe")


def load_lexicon(lang: str) -> Lexicon:
    from simplemma.strategies.dictionaries import StreamDictionaryFactory  # slow, so not at start-up

    return Lexicon(StreamDictionaryFactory().get_dictionary(lang))
