"""How likely one spelling is as a slip for another. Each cost is near 1 for an edit; lower is likelier."""

from engine.words.language import Language

_DOUBLING = 0.5
_ALIKE = 0.6  # letters that stand for one sound, or a silent one
_SWAP = 0.7
_OMISSION = 0.8
_VOWEL = 0.8
_NEXT_KEY = 1.0
_INSERTION = 0.8
_SYLLABLE = 1.1  # two letters in a row left out
_ANY_LETTER = 1.3
_FIRST_LETTER = 0.6  # added: people seldom get it wrong

_VOWELS = frozenset("aeiouy")


def cost(meant: str, typed: str, language: Language) -> float:
    """An edit distance in which the slips that people make are cheap."""
    missed = [_gap(meant, at, _OMISSION) for at in range(len(meant))]
    added = [_gap(typed, at, _INSERTION) for at in range(len(typed))]
    rows = [[sum(added[:end]) for end in range(len(typed) + 1)]]
    for i, letter in enumerate(meant):
        above, row = rows[-1], [rows[-1][0] + missed[i]]
        for j, other in enumerate(typed):
            change = 0 if letter == other else _change(letter, other, i == 0, language)
            best = min(above[j] + change, above[j + 1] + missed[i], row[j] + added[j])
            if i and j and letter == typed[j - 1] and other == meant[i - 1]:
                best = min(best, rows[-2][j - 1] + _SWAP)
            if i > 1:
                best = min(best, rows[-2][j + 1] + _pair(meant, i, _SYLLABLE))
            if j > 1:
                best = min(best, row[j - 1] + _pair(typed, j, 2 * _INSERTION))
            row.append(best)
        rows.append(row)
    return rows[-1][-1]


def _gap(word: str, at: int, usual: float) -> float:
    if at and word[at] == word[at - 1]:
        return _DOUBLING
    if word[at] == "h":
        return _ALIKE
    return usual + _FIRST_LETTER * (at == 0)


def _pair(word: str, end: int, usual: float) -> float:
    return _SWAP if word[end - 1 : end + 1] == word[max(end - 3, 0) : end - 1] else usual


def _change(letter: str, other: str, first: bool, language: Language) -> float:
    if other in language.alike.get(letter, ()):
        return _ALIKE
    if letter in _VOWELS and other in _VOWELS:
        return _VOWEL
    return (_NEXT_KEY if other in language.next_keys.get(letter, ()) else _ANY_LETTER) + _FIRST_LETTER * first
