"""What the table says at the Revelation. The same boxes correct it afterwards."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from dashboard.play.protocol import Form
from dashboard.reports.journey_changes import journey_changes
from dashboard.shell.i18n import t
from db.games.journeys import Campaign
from engine.actions import Action
from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.actions import USUAL_LEVELS
from engine.spirit.counting import Count
from engine.spirit.facts import Fact, Piles, Revealed
from engine.spirit.journey import ending_of
from engine.spirit.view import View


class VerdictForm:
    def __init__(self, seen: View, typed: Form, action: Action) -> None:
        self._seen, self._action, self.requirements = seen, action, seen.requirements
        if seen.revelation:
            self.start = _boxes_of(seen, seen.revelation)
        else:
            self.start = _boxes(seen, seen.piles if seen.counted == counting.EXCHANGES else None, seen.bonus)
        cards = seen.face_up.cards if seen.face_up else None
        self.printed_level = cards.ghost.level if cards else None  # A dealt Ghost's level is not asked.
        self.name = _form_name(seen)
        self.now = Form(fields=self.start | (typed.fields if typed.name == self.name else {}))
        if "fulfilled" in typed.fields and typed.name == self.name:
            self.start["fulfilled"] = typed["fulfilled"]
        elif self.now["forgotten"].isdecimal() and not self.start["free"]:
            # Until it has a box of its own, one pile is what the other leaves.
            rest = str(max(0, self.requirements - int(self.now["forgotten"][:9])))
            self.start["fulfilled"] = self.now.fields["fulfilled"] = rest
        self.bonus = int(bool(self.now["bonus"])) if seen.revelation and seen.journey else seen.bonus
        self.values = counting.possible_values(self.requirements, self.bonus)

    @property
    def count(self) -> Count | None:
        """None while it is half typed."""
        with suppress(VeladaError):
            return self._count()
        return None

    @property
    def unusual(self) -> bool:
        return self.count is not None and not counting.is_usual(self.count, self.requirements, self.bonus)

    def arguments(self) -> dict[str, Any]:
        right = self.now["right"]
        said = {"right_card": right == "yes" if right else None, "count": self._count()}
        said["level"] = self.now.number("level") if self.printed_level is None else self.printed_level
        for name, value in said.items():
            if value is None:
                raise VeladaError(f"spirit_say_{name}")
        # Only the very count that was warned of is confirmed by the tap.
        more = {"ghost": self.now["ghost"], "confirmed": self.now["warned"] == str(said["count"])}
        return said | more | ({"bonus": self.bonus} if self._seen.revelation else {})

    def changes(self, campaign: Campaign | None, game_id: str) -> list[str]:
        """What a correction would change. A half-filled form foretells nothing."""
        was = self._seen.revelation
        try:
            [verdict] = self._action.move(Random(), **self.arguments() | {"confirmed": True})(
                self._seen.face_up
            )
        except VeladaError:
            return []
        turn = "stays" if was and was.won == verdict.won else "becomes"
        result = t(f"spirit.correct.{turn}_{'won' if verdict.won else 'lost'}")
        return [
            result,
            *(journey_changes(campaign, game_id, ending_of(game_id, verdict)) if campaign else ()),
        ]

    def _count(self) -> Count | None:
        if self.now["way"] == "left":
            return self.now.number("left")
        fulfilled, forgotten = self.now.number("fulfilled"), self.now.number("forgotten")
        if forgotten is not None and not self.now["free"]:
            fulfilled = self.requirements - forgotten
        return None if fulfilled is None or forgotten is None else Piles(fulfilled, forgotten)


def _form_name(seen: View) -> str:
    """Another count makes another form, so that a choice made for the old count is not kept for it."""
    return (
        "correction"
        if seen.revelation
        else f"verdict-{seen.counted}-{seen.piles.fulfilled}-{seen.requirements}"
    )


def undone_form(seen: View, facts: Sequence[Fact]) -> Form:
    verdicts = [fact for fact in facts if isinstance(fact, Revealed) and seen.phase == "revelation"]
    boxes = _boxes_of(seen, verdicts[0]) if verdicts else {}
    return Form(name=_form_name(seen), fields={name: text for name, text in boxes.items() if text})


def _boxes(seen: View, count: Count | None, bonus: int) -> dict[str, str]:
    piles = count if isinstance(count, Piles) else None
    return {
        **dict.fromkeys(("right", "level", "ghost"), ""),
        "way": "piles" if piles else "left",
        "free": "yes" if count is not None and not counting.is_usual(count, seen.requirements, bonus) else "",
        "left": "" if count is None else str(counting.listening_value(count, bonus)),
        "fulfilled": str(piles.fulfilled) if piles else "",
        "forgotten": str(piles.forgotten) if piles else "",
        "bonus": "yes" if bonus else "",
    }


def _boxes_of(seen: View, verdict: Revealed) -> dict[str, str]:
    boxes = _boxes(seen, verdict.piles or verdict.listening, verdict.bonus)
    boxes |= {
        "right": "yes" if verdict.right_card else "no",
        "level": str(verdict.level),
        "ghost": verdict.ghost,
    }
    return boxes | ({} if verdict.level in USUAL_LEVELS else {"free": "yes"})
