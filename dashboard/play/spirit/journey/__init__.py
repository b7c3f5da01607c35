"""A game's Journey, as its table shows it."""

from collections.abc import Callable, Mapping
from typing import Any

from dashboard.play.spec import ScreenContext
from dashboard.stories.experiences import experience_title, experience_told
from db.games import built_in, journeys, log
from db.games.journeys import Campaign
from db.games.spirit import SPIRIT
from engine.actions import Action
from engine.spirit.journey import Level
from engine.spirit.view import View


def campaign_of(ctx: ScreenContext[View]) -> Campaign | None:
    return journeys.load(ctx.store, ctx.view.journey) if ctx.view.journey else None


def next_bonus(ctx: ScreenContext[View], campaign: Campaign) -> int | None:
    """The bonus that the next game really had. None until there is a next game."""
    later = campaign.successor(ctx.id)
    if later is None:
        return None
    if later.result:
        return (later.ending and later.ending.bonus) or 0
    return log.load(ctx.store, SPIRIT, later.id).state.bonus


def unlocked_here(ctx: ScreenContext[View]) -> built_in.Unlocked | None:
    """The level of the built-in Journey that this game opened, in its cards' language."""
    campaign = campaign_of(ctx)
    if campaign and campaign.built_in and (drawing := campaign.journey.drawing(ctx.id)):
        return built_in.unlocked(campaign.journey, ctx.view.lang)[drawing.number]
    return None


def level_boxes(ctx: ScreenContext[View]) -> dict[str, str]:
    campaign = campaign_of(ctx)
    drawing = campaign.journey.drawing(ctx.id) if campaign else None
    level = drawing.level if drawing else Level(ctx.id)
    return {name: str(getattr(level, name) or "") for name in ("chapter", "ghosts", "experience", "helpers")}


def _level(ctx: ScreenContext[View], _: Action) -> Mapping[str, Any]:
    form = ctx.form.over(level_boxes(ctx), picked=("ghosts", "helpers"))
    return {**form.fields, "ghosts": form.number("ghosts") or 0, "helpers": form.number("helpers") or 0}


FORMS: dict[str, Callable[[ScreenContext[View], Action], Mapping[str, Any]]] = {"record_level": _level}
HELPERS = {
    "campaign_of": campaign_of,
    "next_bonus": next_bonus,
    "level_boxes": level_boxes,
    "unlocked_here": unlocked_here,
    "experience_title": experience_title,
    "experience_told": experience_told,
}
