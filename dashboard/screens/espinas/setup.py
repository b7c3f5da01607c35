"""Setting up Espinas. Everything starts as it was last time, so the same group only taps Begin."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from dashboard.reports.deck_text import lacks
from dashboard.screens import open_games, seating, setup_layout
from dashboard.shell import routes, ui
from dashboard.shell.i18n import listed, t
from db.decks import library
from db.decks.library import Deck
from db.decks.starter import THEMES
from db.games import dealing
from engine.espinas.cards import Card, is_named
from engine.espinas.facts import Deal, Mode
from engine.espinas.setup import BLACK_SCENES, TIMES, known_characters, lacking
from engine.espinas.state import Game

CAST = "cast"


@dataclass(frozen=True)
class Habits:
    mode: Mode = "normal"
    dealt: bool = False
    deck: str = ""


def show() -> None:
    last = seating.last_state("espinas")
    habits = _habits(last)
    before = last if last and last.deal else dealing.last_dealt(ui.store())
    page = setup_layout.lay_out(t("espinas.setup.title"), t("home.espinas"))
    with page.open_game:
        open_games.offer("espinas")
    with page.options:
        dealt = setup_layout.choose_dealt("dealt", habits.dealt)
    with page.questions:
        players = seating.seats("espinas")
        modes = {m: t("espinas.setup.length", mode=t(f"mode.{m}"), scenes=len(TIMES[m])) for m in TIMES}
        usual = habits.mode if not dealt else before.mode if before else "easy"
        mode = ui.choice(t("espinas.setup.mode"), modes, f"mode-{usual}", usual)
    with page.options:
        lang = setup_layout.choose_language("card-language", setup_layout.last_language())
        with st.container():  # always there, so that the boxes below keep their place
            deck = _deck(lang, dealt, mode, habits.deck)
            left_out = _themes(before.deal if before else None) if deck.starter else []
        cards = dealing.cards_of(ui.store(), deck, left_out)
        # With the box the cards are in the table's hands, and the first Scene says who has Nieves.
        dealers = ("velada", "named") if dealt else ("table", "velada", "named")
        names = {dealer: t(f"espinas.setup.dealer.{dealer}") for dealer in dealers}
        dealer = ui.choice(t("espinas.setup.characters"), names, f"dealer-{dealt}", dealers[0])
        characters = _characters(players, cards) if dealer == "named" else None
    with page.summary:
        own_deck = t("espinas.setup.with_deck", name=deck.name) if deck.id and not deck.starter else ""
        themes = listed(t(f"espinas.setup.theme.{theme}").lower() for theme in left_out)
        without = t("espinas.setup.left_out", themes=themes) if left_out else ""
        setup_layout.summarise(dealt, lang, own_deck, t("espinas.setup.horror") * deck.starter, without)
    with page.instructions:
        _checklist(mode, dealt, dealer, deck.starter)
        ui.wake_warning()
    with page.begin:
        if dealt and lacking(cards, mode):
            ui.say(lacks(cards, mode), "warning")
            return
        if not ui.button(t("espinas.setup.begin"), "begin-espinas", primary=True):
            return
        with ui.refusals():
            game = dealing.begin(
                ui.store(), players, mode, deck, dealt=dealt, left_out=left_out,
                table_deals=dealer == "table", characters=characters, now=ui.table_time(),
            )  # fmt: skip
            seating.begun()
            ui.saved(CAST)
            routes.go("game", id=game)


def _habits(last: Game | None) -> Habits:
    if st.query_params.get("box") == "no" and not (last and last.deal):
        return Habits(dealt=True)
    return Habits(last.mode, last.deal is not None, last.deck) if last else Habits()


def _deck(lang: str, dealt: bool, mode: Mode, last: str) -> Deck:
    fitting = [
        deck for deck in library.decks(ui.store()) if deck.lang == lang and (dealt or not deck.starter)
    ]
    fitting.sort(key=lambda deck: (deck.id != last, not deck.starter))
    if dealt:  # a deck that grew from games with the box may have too few cards
        fitting.sort(key=lambda deck: bool(lacking(library.cards(ui.store(), deck.id), mode)))
    if len(fitting) < 2:
        return fitting[0] if fitting else Deck("", "", lang)
    names = {deck: t("espinas.setup.starter") if deck.starter else deck.name for deck in fitting}
    chosen: Deck = ui.select(t("espinas.setup.deck"), names, f"deck-{lang}-{dealt}")
    return chosen


def _themes(last: Deal | None) -> list[str]:
    names = {theme: t(f"espinas.setup.theme.{theme}") for theme in THEMES}
    usual: Any = list(last.left_out) if last else []
    chosen = ui.choice(t("espinas.setup.leave_out"), names, "themes", usual, selection_mode="multi")
    return [theme for theme in THEMES if theme in chosen]


def _characters(players: Sequence[str], cards: Sequence[Card]) -> list[Card]:
    known, cast = known_characters(cards), []
    options = {"": t("espinas.setup.unnamed"), **{card.title: card.title for card in known}}
    with ui.kept(CAST), st.container(key="cast"):
        for seat, player in enumerate(players):
            with st.container(gap="xsmall"):
                label = ui.literal(t("espinas.setup.plays", name=player))
                picked = ui.select(label, options, f"character-{seat}")
                # What is typed outranks what is picked, so that no word is dropped.
                label = ui.literal(t("espinas.setup.typed", name=player))
                hidden = {"placeholder": t("espinas.setup.or_type"), "label_visibility": "collapsed"}
                name = ui.field(label, f"character-typed-{seat}", **hidden).strip() or picked
            cast.append(next((c for c in known if is_named(c, name)), Card("character", title=name)))
    return cast


def _checklist(mode: Mode, dealt: bool, dealer: str, starter: bool) -> None:
    grey = len(TIMES[mode]) - BLACK_SCENES
    values = {"scenes": len(TIMES[mode]), "grey": grey, "fewer": grey - 1, "times": ", ".join(TIMES[mode])}
    part = "how" if dealt else "checklist"
    cast = t("espinas.setup.hand_out" if dealer == "velada" else "espinas.setup.deal_cast")
    steps = t(f"espinas.setup.{part}_steps", cast=cast, **values).splitlines()
    ui.checklist(t(f"espinas.setup.{part}"), steps, "ol")
    if starter:
        ui.say(t("espinas.starter_unofficial"), "quiet")
