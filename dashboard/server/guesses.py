"""A limit on wrong codes, since an invitation's short code has only a million values."""

from collections import Counter
from collections.abc import Sequence
from time import monotonic

EACH, WINDOW = 10, 600  # wrong codes from one client, and the seconds for which they count
IN_ALL = 200  # wrong codes from everyone, after which a short code is no longer tried


class Guesses:
    def __init__(self) -> None:
        self._recent: list[tuple[float, str]] = []
        self._survived: Counter[str] = Counter()  # by short code

    def allows(self, client: str) -> bool:
        self._recent = [(when, who) for when, who in self._recent if monotonic() - when < WINDOW]
        return sum(who == client for _, who in self._recent) < EACH

    def is_spent(self, short_code: str) -> bool:
        return self._survived[short_code] >= IN_ALL

    def count_wrong(self, client: str, short_codes: Sequence[str]) -> None:
        self._recent = [*self._recent[-EACH * IN_ALL :], (monotonic(), client)]
        self._survived.update(short_codes)
