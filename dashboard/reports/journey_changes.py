"""What correcting or deleting a game would do to its Journey, in words."""

from dashboard.shell.i18n import t
from db.games.journeys import Campaign
from engine.spirit.journey import Ending


def journey_changes(campaign: Campaign, game: str, ending: Ending | None) -> list[str]:
    """`ending` is the game's corrected ending, or None for a deletion."""
    now, then = campaign.journey, campaign.if_it_ended(game, ending)
    was, fate = (each.ending.fate if each else None for each in (now.stage(game), then.stage(game)))
    if was == fate:
        return [t("journey.changes.none")]
    too_late = fate == "stays" and campaign.successor(game)
    lines = [t(f"journey.changes.to_{'stays_late' if too_late else fate or 'pile'}")]
    for place in ("pile", "bonus", "beyond", "limbo"):
        before, after = getattr(now.standing, place), getattr(then.standing, place)
        if before != after:
            lines.append(
                t("journey.changes.count", place=t(f"journey.place.{place}"), before=before, after=after)
            )
    if fate != "beyond" and now.drawing(game):
        lines.append(t("journey.changes.stays_drawn"))
    if then.owes(game):
        lines.append(t("journey.changes.earns_level"))
    if "stays" in (was, fate) and campaign.successor(game):
        lines.append(t("journey.changes.later_bonus"))
    return lines
