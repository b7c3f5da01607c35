"""What the table says at the Revelation. The same fields correct it afterwards."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games import journeys
from db.games.journeys import Campaign
from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.counting import Count
from engine.spirit.facts import Piles
from engine.spirit.state import Game
from engine.spirit.view import View

LEVELS_OFFERED = range(10)


class VerdictForm:
    def __init__(self, sitting: Sitting[Game], seen: View, bonus: int) -> None:
        self._sitting, self._players, self._bonus = sitting, len(seen.players), bonus
        self._requirements = counting.requirements_in_a_game(self._players)
        self._journey = seen.journey
        self._was = was = seen.revelation
        self._known: Count | None = None
        if was:
            self._known = was.piles or was.listening
        elif seen.counted == counting.EXCHANGES:
            self._known = seen.piles
        self._warned_of: Count | None = None

    def draw(self) -> None:
        key, was, known = self._sitting.key, self._was, self._known
        answers = {True: t("common.yes"), False: t("common.no")}
        ui.choice(
            t("spirit.form.right_card"), answers, key("right"), was.right_card if was else None, required=True
        )
        with ui.row("spirit-ways"):
            ways = {"left": t("spirit.form.by_left"), "piles": t("spirit.form.by_piles")}
            way = ui.choice(
                t("spirit.form.way"), ways, key("way"), "piles" if isinstance(known, Piles) else "left"
            )
            odd = known is not None and not counting.is_usual(known, self._players, self._bonus)
            odd = odd or bool(was and was.level not in LEVELS_OFFERED)
            free = st.checkbox(t("spirit.other_numbers"), odd, key=key("free"))
        if way == "left":
            left = None if known is None else counting.listening_value(known, self._bonus)
            self._number("left", left, counting.possible_values(self._players, self._bonus), free)
        else:
            piles = known if isinstance(known, Piles) else None
            with ui.row():
                if free:
                    tapped = self._sitting.typed("forgotten-False", None)
                    piles = piles if tapped is None else Piles(self._requirements - tapped, tapped)
                    self._number("fulfilled", piles.fulfilled if piles else None, [], free)
                self._number(
                    "forgotten", piles.forgotten if piles else None, [*range(self._requirements + 1)], free
                )
        self._number("level", was.level if was else None, [*LEVELS_OFFERED], free)
        ui.field(t("spirit.form.ghost"), key("ghost"), was.ghost if was else "")
        count = self._count()
        if count is not None and not counting.is_usual(count, self._players, self._bonus):
            self._warned_of = count

    def submit(self, label: str, move: Callable[..., Any]) -> None:
        label = t("spirit.form.confirm") if self._warned_of is not None else label
        self._sitting.button(label, "verdict", move, self.values, primary=True, shortcut="V")

    def remarks(self) -> None:
        """These come and go as the table types, so they belong below the button, where they move nothing."""
        if self._warned_of is not None:
            ui.say(t("error.spirit_unusual_count"), "warning")
        if self._journey and (ghost := self._sitting.typed("ghost")):
            warn_of_repeat(journeys.load(ui.store(), self._journey), self._sitting.id, ghost)
        if isinstance(count := self._count(), Piles):
            ui.say(arithmetic(count, self._bonus, counting.listening_value(count, self._bonus)), "quiet")

    def values(self) -> dict[str, Any]:
        right_card, count, level = self._sitting.typed("right", None), self._count(), self._typed("level")
        for name, value in (("right_card", right_card), ("count", count), ("level", level)):
            if value is None:
                raise VeladaError(f"spirit_say_{name}")
        ghost = self._sitting.typed("ghost")
        # Only the very count that was warned of is confirmed by the tap.
        confirmed = count == self._warned_of
        return {
            "right_card": right_card,
            "count": count,
            "level": level,
            "ghost": ghost,
            "confirmed": confirmed,
        }

    def _count(self) -> Count | None:
        if self._sitting.typed("way") == "left":
            return self._typed("left")
        fulfilled, forgotten = self._typed("fulfilled"), self._typed("forgotten")
        if forgotten is not None and not self._sitting.typed("free"):
            fulfilled = self._requirements - forgotten
        return None if fulfilled is None or forgotten is None else Piles(fulfilled, forgotten)

    def _number(self, name: str, value: int | None, usual: list[int], free: bool) -> None:
        label, key = t(f"spirit.{name}"), self._sitting.key(f"{name}-{free}")
        if free:
            tapped = self._sitting.typed(f"{name}-False", None)
            pieces.cards(label, key, value if tapped is None else tapped)
        else:
            ui.choice(
                label, {n: str(n) for n in usual}, key, value if value in usual else None, required=True
            )

    def _typed(self, name: str) -> int | None:
        value = self._sitting.typed(f"{name}-{bool(self._sitting.typed('free'))}", None)
        return None if value is None else int(value)


def arithmetic(piles: Piles | None, bonus: int, listening: int) -> str:
    if piles is None:
        return t("spirit.sum.left_with_bonus" if bonus and listening else "spirit.sum.left", n=listening)
    terms = t("spirit.sum.fulfilled", n=piles.fulfilled) + (" + " + t("spirit.sum.bonus") if bonus else "")
    floored = piles.fulfilled + bonus < piles.forgotten
    forgotten = t("spirit.sum.forgotten", n=piles.forgotten)
    return t(
        "spirit.sum.floor" if floored else "spirit.sum.equals", terms=f"{terms} − {forgotten}", n=listening
    )


def warn_of_repeat(campaign: Campaign, game: str, ghost: str) -> None:
    if place := campaign.journey.whereabouts(ghost, game):
        ui.say(t(f"spirit.repeat.{place}", ghost=ghost.strip()), "warning")
