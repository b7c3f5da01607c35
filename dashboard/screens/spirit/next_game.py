"""What setup says and asks before a game of the built-in Journey."""

from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import language, t
from db.games import built_in
from db.games.journeys import Campaign
from engine.seats import FEWEST, MOST
from engine.spirit.counting import ghosts_needed


def choose_experience(campaign: Campaign) -> str:
    """The one that the last level brought is suggested, until a game has followed it."""
    journey = campaign.journey
    if not journey.experiences:
        return ""
    last = journey.drawings[-1]
    fresh = last.level.experience if last.after == len(journey.stages) else ""
    titles = {name: t(f"experience.{name}.title") for name in journey.experiences}
    options, key = {"": t("spirit.setup.no_experience"), **titles}, f"experience-{campaign.id}-{last.number}"
    return str(ui.choice(t("spirit.setup.experience"), options, key, fresh))


def notes(campaign: Campaign, players: int, experience: str) -> None:
    journey = campaign.journey
    if campaign.open_game:
        ui.say(t("error.journey_game_open"), "warning")
        return
    pieces.owed(campaign)
    for ghost in built_in.places(journey, language())["bonus"]:
        ui.say(t("journey.bonus.waiting", ghost=ghost.title), "ritual")
    if campaign.is_over:
        ui.say(t("journey.told_out" if journey.is_told else "journey.spent"), "warning")
    elif players >= FEWEST and journey.is_short_for(players):
        fitting = [table for table in range(FEWEST, MOST) if not journey.is_short_for(table)]
        short = t("journey.short", n=journey.standing.pile, players=players, needed=ghosts_needed(players))
        ui.say(f"{short} {t('journey.fewer', n=max(fitting))}" if fitting else short, "warning")
    if experience:
        ui.html(pieces.drawn("experience_card")(experience))
