"""What correcting or deleting a game would do to its Journey, in words."""

from dashboard.shell.i18n import t
from db.games.journeys import Campaign
from engine.spirit.journey import Ending


def journey_changes(campaign: Campaign, game: str, ending: Ending | None) -> list[str]:
    """`ending` is the game's corrected ending, or None for a deletion."""
    now, then = campaign.journey, campaign.if_it_ended(game, ending)
    stage = now.stage(game)
    was, fate = stage.ending.fate if stage else None, ending.fate if ending else None
    if was == fate:
        return [t("journey.changes.none")]
    lines = [t(f"journey.changes.to_{fate or 'pile'}")]
    for place in ("pile", "bonus", "beyond", "limbo"):
        before, after = getattr(now.standing, place), getattr(then.standing, place)
        if before != after:
            lines.append(
                t("journey.changes.count", place=t(f"journey.place.{place}"), before=before, after=after)
            )
    if was == "beyond" and not now.owes(game):
        lines.append(t("journey.changes.stays_drawn"))
    if then.owes(game):
        lines.append(t("journey.changes.earns_level"))
    if "stays" in (was, fate) and (stage not in now.stages[-1:] or campaign.open_game):
        lines.append(t("journey.changes.later_bonus"))
    return lines
