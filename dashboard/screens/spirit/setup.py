"""Before a game of Spirit: who plays, who is the Spirit, in which Journey, and what to lay out."""

from random import Random

import streamlit as st

from dashboard.reports.deck_text import spirit_lacks
from dashboard.screens import open_games, seating, setup_layout
from dashboard.screens.spirit import next_game, pieces
from dashboard.shell import routes, ui
from dashboard.shell.addresses import PRINTED_TABLE
from dashboard.shell.i18n import language, t
from db.decks import library
from db.decks.library import Deck
from db.games import journeys, spirit
from db.games.journeys import Campaign
from engine.seats import FEWEST, MOST
from engine.spirit import counting
from engine.spirit.rules import suggest_spirit
from engine.spirit.state import Cards
from engine.spirit.ways import carried

ALONE = ""
CHOSEN, EXPERIENCE = "chosen-spirit", "experience"


def show() -> None:
    last = seating.last_state("spirit")
    last_journey, last_cards = (last.journey, last.cards) if last else (None, None)
    dealt = bool(last_cards)
    if st.query_params.get("box") == "no" and not dealt:
        last_journey, dealt = None, True
    page = setup_layout.lay_out(t("spirit.setup.title"), t("spirit.setup.to_win"))
    with page.questions:
        with st.container():  # always one element, so that the choice below keeps its place
            players = seating.seats("spirit")
        seat = _choose_spirit(players)
    with page.options:
        campaign = _choose_journey(st.query_params.get("journey") or last_journey)
        dealt = campaign.built_in if campaign else setup_layout.choose_dealt("spirit-dealt", dealt)
        lang = setup_layout.choose_language("spirit-lang", setup_layout.last_language())
        with st.container():  # always there, so that the boxes below keep their place
            deck = _choose_deck(lang, last_cards) if dealt and not campaign else None
            own_deck = deck if deck and not deck.starter else None
            harder = dealt and not own_deck and _choose_harder(last_cards)
        experience = _choose_experience(campaign) if campaign else ""
    with page.summary:
        setup_layout.summarise(
            dealt,
            lang,
            _journey_summary(campaign, experience) if campaign else "",
            t("espinas.setup.with_deck", name=own_deck.name) if own_deck else "",
            t("seance.setup.harder") if harder else "",
        )
    with page.instructions:
        if campaign and campaign.built_in:
            next_game.notes(campaign, len(players), experience)
        elif campaign:
            _journey_notes(campaign, len(players))
        if dealt:
            _offer_the_sheet()
            ui.checklist(t("seance.setup.title"), _how_it_goes(own_deck))
        else:
            ui.checklist(t("spirit.setup.lay_out"), _checklist(players, seat))
        ui.wake_warning()
    with page.open_game:
        open_games.offer("spirit", unless=campaign.open_game if campaign else None)
    with page.begin:
        if campaign and campaign.open_game:
            if ui.button(t("journey.resume"), "spirit-resume", primary=True):
                routes.go("game", id=campaign.open_game)
        elif own_deck and (
            lacks := spirit_lacks(library.any_cards(ui.store(), own_deck.id), max(len(players), FEWEST))
        ):
            ui.say(lacks, "warning")
        elif ui.button(t("spirit.setup.begin"), "spirit-start", primary=True):
            journey, bonus = (campaign.id, _bonus_shown(campaign)) if campaign else (None, 0)
            with ui.refusals():
                deal = spirit.shuffled_deck(ui.store(), deck, Random(), harder) if deck else None
                now, way = ui.table_time(), carried(last, len(players))
                game = spirit.start(
                    ui.store(),
                    players,
                    seat,
                    lang,
                    journey,
                    bonus,
                    experience,
                    now,
                    deal,
                    way=way,
                    harder=harder,
                )
                seating.begun()
                st.session_state.pop(CHOSEN, None)
                ui.saved(EXPERIENCE)
                routes.go("game", id=game)
    if campaign:
        st.session_state[f"bonus-shown-{campaign.id}"] = campaign.journey.standing.bonus


def _bonus_shown(campaign: Campaign) -> int:
    """What the table was last told to lay, which another screen's game may since have changed."""
    return int(st.session_state.get(f"bonus-shown-{campaign.id}", campaign.journey.standing.bonus))


def _choose_spirit(players: list[str]) -> int:
    if len(players) < FEWEST:
        return 0
    key = f"spirit-is-{players}"

    def remember() -> None:
        st.session_state[CHOSEN] = (players[st.session_state[key]], st.session_state[key])

    # The choice follows its player to another seat, and stays with the seat when the name is mended.
    name, seat = st.session_state.get(CHOSEN, ("", MOST))
    if name in players:
        seat = players.index(name)
    elif seat >= len(players):
        seat = suggest_spirit(players, spirit.times_as_spirit(ui.store()))
    return int(ui.choice(t("spirit.setup.who"), dict(enumerate(players)), key, seat, on_change=remember))


def _choose_deck(lang: str, last: Cards | None) -> Deck:
    """The last game's, or else Velada's own cards."""
    decks = [deck for deck in library.decks(ui.store(), "spirit") if deck.lang == lang]
    decks.sort(key=lambda deck: (not (last and deck.id == last.deck), not deck.starter))
    if len(decks) == 1:
        return decks[0]
    names = {deck: t("espinas.setup.starter") if deck.starter else deck.name for deck in decks}
    chosen: Deck = ui.select(t("espinas.setup.deck"), names, f"spirit-deck-{lang}")
    return chosen


def _choose_harder(last: Cards | None) -> bool:
    deals = {False: t("seance.setup.any_six"), True: t("seance.setup.alike")}
    return bool(ui.choice(t("seance.setup.six"), deals, "spirit-harder", bool(last and last.lookalikes)))


def _how_it_goes(own_deck: Deck | None) -> list[str]:
    points = t("seance.setup.how").splitlines()
    return points if own_deck else [*points[:-1], f"{points[-1]} {t('seance.setup.unofficial')}"]


def _offer_the_sheet() -> None:
    with ui.row("sheet-print"):
        ui.say(t("seance.setup.needs"))
        st.link_button(
            ui.literal(t("seance.setup.print")), f"{PRINTED_TABLE}?lang={language()}&paper={pieces.paper()}"
        )


def _journey_summary(campaign: Campaign, experience: str) -> str:
    """The built-in Journey shows its Mystic Experience as a card instead."""
    if experience.strip() and not campaign.built_in:
        return t("spirit.setup.with_experience", name=campaign.name, experience=experience)
    return t("spirit.setup.in_journey", name=campaign.name)


def _choose_journey(wanted: str | None) -> Campaign | None:
    names = {each.id: each.name for each in journeys.listing(ui.store()) if not each.finished}
    with ui.row("spirit-within"):
        options = {ALONE: t("spirit.setup.alone"), **names}
        chosen = ui.choice(
            t("spirit.setup.within"), options, "spirit-journey", wanted if wanted in names else ALONE
        )
        if ui.button(t("journey.new"), "new-journey"):
            routes.go("journey", do="new", box="no" if st.session_state.get("spirit-dealt") else "yes")
    return journeys.load(ui.store(), chosen) if chosen in names else None


def _choose_experience(campaign: Campaign) -> str:
    """One that a level brought, or one typed: a group may have unlocked some before it met Velada."""
    if campaign.built_in:
        return next_game.choose_experience(campaign)
    key, known = f"experience-{campaign.id}", campaign.journey.experiences
    with ui.kept(EXPERIENCE), ui.row():
        typed = ui.field(t("spirit.setup.experience"), key, placeholder=t("spirit.setup.no_experience"))
        for number, name in enumerate(known):
            ui.button(name, f"{key}-{number}", on_click=st.session_state.update, args=({key: name},))
    return typed


def _journey_notes(campaign: Campaign, players: int) -> None:
    journey, standing = campaign.journey, campaign.journey.standing
    if campaign.open_game:
        ui.say(t("error.journey_game_open"), "warning")
        return
    if not journey.stages and campaign.start.is_new_box:
        ui.say(t("journey.opening"), "ritual")
    pieces.owed(campaign)
    if standing.bonus and standing.bonus_ghost:
        ui.say(t("spirit.setup.bonus_named", ghost=standing.bonus_ghost), "ritual")
    elif standing.bonus:
        ui.say(t("spirit.setup.bonus"), "ritual")
    if players >= FEWEST and journey.is_short_for(players):
        needed = counting.ghosts_needed(players)
        ui.say(t("spirit.setup.short", n=max(0, standing.pile), players=players, needed=needed), "warning")


def _checklist(players: list[str], seat: int) -> list[str]:
    points = t("spirit.setup.checklist").splitlines()
    if len(players) >= FEWEST:
        points.append(t("spirit.setup.draw", name=players[seat]))
    if counting.spirit_has_a_requirement(len(players)):
        points.append(t("spirit.rules.three_players"))
    return points
