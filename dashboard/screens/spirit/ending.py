"""After the Revelation: the verdict with its arithmetic, and what becomes of the cards."""

from markupsafe import Markup

from dashboard.screens.spirit import log, pieces
from dashboard.screens.spirit.level import level_form
from dashboard.screens.spirit.verdict_form import arithmetic, warn_of_repeat
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting, close_panel
from db.games import journeys
from db.games.journeys import Campaign
from engine.spirit.facts import Revealed
from engine.spirit.journey import Level
from engine.spirit.state import Game
from engine.spirit.view import View


def show(sitting: Sitting[Game], seen: View) -> None:
    from dashboard.screens.story import keepsakes  # late: the séance has no use for the exports

    campaign = journeys.load(ui.store(), seen.journey) if seen.journey else None
    verdict = seen.revelation
    if verdict:
        ui.html(_verdict(verdict, seen))
    else:
        ui.heading(t("spirit.ending.abandoned"), t("spirit.ending.bonus_kept") if seen.bonus else "")
    _onwards(sitting, seen, campaign)
    if campaign and verdict:
        warn_of_repeat(campaign, sitting.id, verdict.ghost)
        ui.html(_cards(verdict, campaign, sitting.id))
    log.show(seen)
    with ui.row("spirit-afterwards"):
        sitting.opener(t("spirit.log.remark"), "remark", type="tertiary")
        if verdict:
            sitting.opener(t("spirit.correct.title"), "correct", type="tertiary")
        sitting.opener(t("common.delete"), "delete", type="tertiary")
    keepsakes(sitting.id)


def record_level(sitting: Sitting[Game], seen: View) -> None:
    assert seen.journey
    level_form(seen.journey, Level(sitting.id), close_panel)


def _onwards(sitting: Sitting[Game], seen: View, campaign: Campaign | None) -> None:
    owed = bool(campaign and campaign.journey.owes(sitting.id))
    with ui.row("spirit-onwards"):
        if owed:
            sitting.opener(t("journey.level.record"), "level", primary=True, shortcut="L")
        if ui.button(t("spirit.ending.again"), "again", primary=not owed):
            routes.go("spirit", journey=seen.journey or "alone")
        sitting.opener(t("spirit.log.edit" if seen.log else "spirit.log.write"), "log", shortcut="S")
        if campaign and ui.button(t("spirit.ending.journey"), "to-journey"):
            routes.go("journey", id=campaign.id)


def _verdict(verdict: Revealed, seen: View) -> Markup:
    met = ("none", "half", "both")[verdict.right_card + verdict.listened]
    lead = t(f"spirit.ending.{met}", name=seen.players[seen.spirit])
    experience = t("journey.level.experience_drawn", name=seen.experience) if seen.experience else ""
    margin = verdict.listening - verdict.level
    how = "spare" if margin > 0 else "short" if margin < 0 else "exact"
    card = _condition(
        verdict.right_card,
        t("spirit.ending.right_card" if verdict.right_card else "spirit.ending.wrong_card"),
        t("spirit.ending.found" if verdict.right_card else "spirit.ending.missed"),
        t("spirit.ending.ghost", ghost=verdict.ghost) if verdict.ghost else "",
    )
    listening = _condition(
        verdict.listened,
        t("spirit.ending.against", value=verdict.listening, level=verdict.level),
        arithmetic(verdict.piles, verdict.bonus, verdict.listening),
        t(f"spirit.ending.{how}", n=abs(margin)),
    )
    return Markup(
        '<header class="spirit-verdict {}"><h1 class="heading" tabindex="-1">{}</h1>'
        '<p class="lead">{}</p><p class="quiet">{}</p></header><div class="spirit-conditions">{}{}</div>'
    ).format(
        met,
        t("spirit.ending.won" if verdict.won else "spirit.ending.lost"),
        lead,
        experience,
        card,
        listening,
    )


def _condition(met: bool, title: str, *lines: str) -> Markup:
    body = Markup().join(Markup("<p>{}</p>").format(line) for line in lines if line)
    return pieces.sheet(f"{'✓' if met else '✗'} {title}", body, "met" if met else "missed")


def _cards(verdict: Revealed, campaign: Campaign, game: str) -> Markup:
    steps = t(f"spirit.cards.{verdict.fate}").splitlines()
    if verdict.bonus:
        steps.insert(0, t("spirit.cards.bonus_back"))
    drawn = (pieces.chapter(number, level) for number, level in campaign.journey.levels if level.game == game)
    return pieces.sheet(t(f"spirit.fate.{verdict.fate}"), pieces.checklist(steps) + Markup().join(drawn))
