"""Setting up Espinas. Everything starts as it was last time, so the same group only taps Begin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import streamlit as st
from markupsafe import Markup

from dashboard.reports.deck_text import lacks
from dashboard.screens import seating
from dashboard.shell import routes, ui
from dashboard.shell.i18n import language, t
from db.decks import library
from db.decks.library import Deck
from db.games import lobby, log
from db.games.espinas import ESPINAS
from engine.errors import VeladaError
from engine.espinas.cards import Card, is_named, tidy
from engine.espinas.facts import Mode
from engine.espinas.setup import BLACK_SCENES, TIMES, known_characters, lacking, open_game
from engine.text import LANGUAGES


@dataclass(frozen=True)
class Habits:
    lang: str
    mode: Mode = "normal"
    dealt: bool = False
    deck: str = ""


def show() -> None:
    habits = _habits()
    ui.heading(t("espinas.setup.title"))
    with st.container(key="setup"):
        who, what = st.container(), st.container()
    with who:
        players = seating.seats("espinas")
    with what:
        with ui.row():
            mode = ui.choice(t("espinas.setup.mode"), {m: t(f"mode.{m}") for m in TIMES}, "mode", habits.mode)
            ways = {False: t("espinas.setup.box"), True: t("espinas.setup.dealt")}
            dealt = ui.choice(t("espinas.setup.cards"), ways, "dealt", habits.dealt)
        languages = {code: t(f"language.{code}") for code in LANGUAGES}
        lang = ui.choice(t("common.card_language"), languages, "card-language", habits.lang)
        deck = _deck(lang, dealt, habits.deck)
        cards = library.cards(ui.store(), deck.id)
        ways = {False: t("espinas.setup.deal_characters"), True: t("espinas.setup.enter_characters")}
        entered = ui.choice(t("espinas.setup.characters"), ways, "entered", False)
    with who:
        characters = _characters(players, cards) if entered else None

    missing = lacking(cards, mode) if dealt else ()
    if missing:
        ui.say(lacks(cards, mode), "warning")
    with st.container(key="begin"):
        begin = ui.button(t("espinas.setup.begin"), "begin-espinas", primary=True, disabled=bool(missing))
    if begin:
        with ui.refusals():
            facts = open_game(
                players, Random(), mode, characters=characters, lang=lang,
                cards=cards, deck=deck.id, dealt=dealt, starter=deck.starter,
            )  # fmt: skip
            routes.go("game", id=log.start(ui.store(), ESPINAS, facts, now=ui.table_time()))
    _checklist(mode, dealt, deck.starter)
    if not deck.starter:
        _character_card(deck)
    ui.wake_warning()


def _habits() -> Habits:
    if st.query_params.get("box") == "no":
        return Habits(language(), "easy", dealt=True)
    if latest := lobby.latest(ui.store(), "espinas"):
        with suppress(VeladaError):  # one damaged game must not stand in the way of the next
            game = log.load(ui.store(), ESPINAS, latest.id).state
            return Habits(game.lang, game.mode, game.deal is not None, game.deck)
    return Habits(language())


def _deck(lang: str, dealt: bool, last: str) -> Deck:
    fitting = [
        deck for deck in library.decks(ui.store()) if deck.lang == lang and (dealt or not deck.starter)
    ]
    fitting.sort(key=lambda deck: (deck.id != last, not deck.starter))
    if len(fitting) < 2:
        return fitting[0] if fitting else Deck("", "", lang)
    names = {deck: t("espinas.setup.starter") if deck.starter else deck.name for deck in fitting}
    return st.selectbox(
        t("espinas.setup.deck"), fitting, format_func=names.__getitem__, key=f"deck-{lang}-{dealt}"
    )


def _characters(players: Sequence[str], cards: Sequence[Card]) -> list[Card]:
    known, cast = known_characters(cards), []
    with st.container(key="cast"):
        for seat, player in enumerate(players):
            name = st.selectbox(
                ui.literal(t("espinas.setup.plays", name=player)),
                [card.title for card in known],
                index=None,
                placeholder=t("espinas.setup.unnamed"),
                accept_new_options=True,
                key=f"character-{seat}",
            )
            typed = Card("character", title=name or "")
            cast.append(next((card for card in known if is_named(card, typed.title)), typed))
    return cast


def _checklist(mode: Mode, dealt: bool, starter: bool) -> None:
    grey = len(TIMES[mode]) - BLACK_SCENES
    values = {"scenes": len(TIMES[mode]), "grey": grey, "fewer": grey - 1, "times": ", ".join(TIMES[mode])}
    part = "how" if dealt else "checklist"
    steps = t(f"espinas.setup.{part}_steps", **values).splitlines()
    ui.html(
        Markup('<section class="sheet"><h2>{}</h2><ol class="checklist">{}</ol></section>').format(
            t(f"espinas.setup.{part}"), Markup().join(Markup("<li>{}</li>").format(step) for step in steps)
        )
    )
    if starter:
        ui.say(t("espinas.starter_unofficial"), "quiet")


def _character_card(deck: Deck) -> None:
    def remember() -> None:
        name, ability, sharing = (st.session_state[f"new-{part}"] for part in ("name", "ability", "sharing"))
        card = tidy(Card("character", title=name, text=ability, sharing=sharing))
        if not card.title:
            raise VeladaError("empty_name")
        with ui.store().write() as session:
            library.remember_characters(session, deck.id, deck.lang, [card])
        st.session_state.update({f"new-{part}": "" for part in ("name", "ability", "sharing")})
        ui.notify(t("espinas.setup.remembered", name=card.title))

    with st.expander(t("espinas.characters.type_card")), ui.form("new-character"):
        for part in ("name", "ability", "sharing"):
            ui.field(t(f"espinas.characters.{part}"), f"new-{part}")
        ui.button(t("common.save"), "remember-character", submit=True, on_click=ui.guarded(remember))
