"""Whether two words of a term were said of the same thing: not so in "an old punch and a metal hammer"."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from engine.words.language import Language
from engine.words.terms import Bond
from engine.words.word import COMMA, CONTENT, STOP, Word

_BREAKS = frozenset({COMMA, STOP, "and", "or", "turn"})
_PLACES = frozenset({"place", "near", "side", "without"})
_SEPARATORS = _BREAKS | _PLACES | {"article"}
_FURTHEST = 14


def attached(
    bond: Bond, head: int, other: int, words: Sequence[Word], own: Collection[int], language: Language
) -> bool:
    """`head` and `other` are where the bond's words were said, and `own` where all the term's were."""
    first, last = sorted((head, other))
    gap = [at for at in range(first + 1, last) if at not in own or words[at].role == "side"]
    if len(gap) > _FURTHEST or _relation_differs(bond, other < head, [words[at] for at in gap]):
        return False
    things = [at for at in gap if words[at].is_thing]
    roles = [words[at].role for at in gap]
    is_predicate = _is_predicate(roles, bool(things)) and (head < other or not things)
    if (is_predicate or other == head + 1) and words[other].form.plain.endswith(
        language.gerund
    ):  # "the tap was dripping water"
        return True
    if bond.tight and _is_claimed(head, other, roles, words, own, language):
        return False
    if is_predicate or not gap:
        return True
    if _starts_anew(words, first, last):
        return False
    if not bond.tight:  # no whole other thing in between: "a hole in the floor by the wall"
        separators = [at for at in gap if words[at].role in _SEPARATORS]
        return not any(separators[0] < at < separators[-1] for at in things if separators)
    is_material = not language.materials.isdisjoint(words[other].form.roots)
    if is_material and "place" in roles and "article" in roles:  # "a horse in the woods"
        return False
    if head < other:  # "una muñeca de trapo quemada"
        return all(words[at - 1].role == "link" for at in things)
    # "a silver heart locket", but not "a dead man's bird"
    compound = language.describers_lead and things == [head - 1] and not words[head - 1].owner
    return _PLACES.isdisjoint(roles) and (compound or not things)


def reverses_compound(
    key: Sequence[Word], at: int, first: int, second: int, words: Sequence[Word], language: Language
) -> bool:
    """Whether the compound that begins at `at` in the key was said as another thing.

    `first` and `second` are where its two words were said: "a boat house" is no "house boat".
    """
    one, two = key[at], key[at + 1]
    if two.tied:
        return second - first not in (0, 1)
    if not all(word.is_thing and language.materials.isdisjoint(word.form.roots) for word in (one, two)):
        return False
    between = {word.role for word in words[min(first, second) + 1 : max(first, second)]} - {"article"}
    if between == {"link"}:  # "the dog of the house", "la espada del pez"
        return (first < second) == language.describers_lead
    return second < first and not between


def _is_claimed(
    head: int,
    other: int,
    roles: Sequence[str],
    words: Sequence[Word],
    own: Collection[int],
    language: Language,
) -> bool:
    """Whether the describing word has another noun on its far side: "a locket on a silver tray"."""
    if head < other:
        may_lead = (
            language.describers_lead or "article" in roles or bool(words[other].number and "place" in roles)
        )
        return may_lead and _names_another(words, range(other + 1, len(words)), own, (CONTENT,))
    may_follow = not _BREAKS.isdisjoint(roles) or not (language.describers_lead or roles)
    return may_follow and _names_another(words, range(other - 1, -1, -1), own, (CONTENT, "link", "be"))


def _relation_differs(bond: Bond, reversed_: bool, gap: Sequence[Word]) -> bool:
    """The key is "in the box" and it was put under it, or beside it, or the box was put in the key."""
    prepositions = {word.form.plain for word in bond.between if word.role in _PLACES | {"link"}}
    if reversed_ and any(word.form.plain in prepositions for word in gap):
        return True
    wanted, said = {word.role for word in bond.between}, {word.role for word in gap}
    return bool((said - wanted) & {"side", "near"}) or ("near" in wanted - said and "place" in said)


def _is_predicate(roles: Sequence[str], has_things: bool) -> bool:
    """As in "the doll on the bed was burnt", or "a punch, and it was metal"."""
    last = next((role for role in reversed(roles) if role not in (CONTENT, "filler", "talk", "link")), "")
    if last != "be":
        return False
    return not has_things or _BREAKS.isdisjoint([*roles[: roles.index("be")], *roles[-2:]])


def _starts_anew(words: Sequence[Word], first: int, last: int) -> bool:
    """As in "a hole and a wall", but not "in the wall, a hole" or "a punch, a metal one"."""
    before = [word.role for word in words[max(first - 2, 0) : first]]
    after = [word.role for word in words[last + 1 : last + 2]]
    return any(
        one.role in _BREAKS
        and two.role == "article"
        and (one.role != COMMA or not ("place" in before or "talk" in after))
        for one, two in pairwise(words[first:last])
    )


def _names_another(
    words: Sequence[Word], onwards: Iterable[int], own: Collection[int], through: Collection[str]
) -> bool:
    """Whether the next thing named in that direction is not of the term."""
    for at in onwards:
        if words[at].is_thing:
            return at not in own
        if words[at].role not in through:
            break
    return False
