"""Importing a spreadsheet: the file, a preview, and only then the deck."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from dashboard.reports.deck_text import changed, contents, file_remarks, readiness
from dashboard.screens.data import asking, upload
from dashboard.screens.decks import browser, files, naming, place
from dashboard.shell import i18n, ui
from dashboard.shell.i18n import language_names, t
from db.archive import imports
from db.decks import edits, library
from db.decks.cards import AnyCard, game_of, identity
from db.decks.deck_sheet import EVERY_COLUMN, DeckFile, read_deck, template
from db.decks.library import MOST_CARDS, Deck
from db.formats.answers import Answers
from db.formats.files import MB
from db.formats.sheets import MAX_BYTES
from engine.text import TITLE


def show(deck: Deck | None) -> None:
    megabytes, lang = MAX_BYTES // MB, i18n.language()
    place.top(
        t("decks.import"), t("decks.import_lead", megabytes=megabytes, cards=MOST_CARDS), place.back_to(deck)
    )
    with ui.row("deck-upload"):
        given = upload.box(t("decks.file"), "deck", MAX_BYTES)
        if not deck or deck.game == "espinas":
            files.download(t("decks.template"), f"velada-{lang}.xlsx", lambda: template(lang))
        if not deck or deck.game == "spirit":
            name = f"velada-spirit-{lang}.xlsx"
            files.download(t("decks.spirit_template"), name, lambda: template(lang, "spirit"), "spirit")
    if given is None:
        return
    key, data = given
    answers = asking.answers(key)
    file = asking.read(lambda: read_deck(data, answers), answers, key)
    asking.columns(answers, key, EVERY_COLUMN)
    if file is None:
        return
    with ui.refusals():
        ui.say(t("decks.found", cards=contents(file.cards)))
        if remarks := file_remarks(file):
            ui.say("\n".join(remarks), "warning")
        _destination(
            file, key, PurePath(st.session_state[upload.key("deck")].name).stem[:TITLE], deck, answers
        )
        ui.heading(t("decks.preview"), level=2)
        ui.say("\n".join(readiness(file.cards)), "quiet")
        browser.show(file.cards, key)


def _destination(file: DeckFile, key: str, name: str, deck: Deck | None, answers: Answers) -> None:
    way = "new"
    if deck and deck.game != game_of(file.cards[0]):
        ui.say(t("error.deck_other_game", name=deck.name), "warning")
        deck = None
    if deck:
        ways = {way: t(f"decks.as_{way}", name=deck.name) for way in ("merge", "replace", "new")}
        way = ui.choice(t("decks.destination"), ways, "deck-destination", "merge")
        if way != "new" and file.guessed and not file.is_in(deck.lang):
            languages = language_names()
            lang = ui.choice(t("common.card_language"), languages, f"file-lang-{key}", file.lang)
            file = replace(file, lang=lang, guessed=False)

    def take_in() -> None:
        if deck and way != "new":
            saved = edits.take_in(ui.store(), deck.id, file, replace=way == "replace")
        else:
            saved = edits.create(ui.store(), *naming.typed(key), file.cards)
        imports.remember(ui.store(), answers)
        ui.notify(
            t("decks.imported", n=len(file.cards), name=saved.name, language=language_names()[saved.lang])
        )
        place.visit(deck=saved.id)

    with ui.form("deck-form"):
        if deck and way != "new":
            before = library.any_cards(ui.store(), deck.id)
            given = file.over(before if way == "merge" else ())
            ui.say("\n".join([t(f"decks.{way}_effect", **_effect(before, given)), *changed(before, given)]))
        else:
            naming.fields(key, name, file.lang)
        label = t("decks.import_now", n=len(file.cards))
        ui.button(label, "import-now", primary=True, submit=True, on_click=ui.guarded(take_in))


def _effect(before: Sequence[AnyCard], given: Sequence[AnyCard]) -> dict[str, int]:
    old, new = ({identity(card): card for card in cards} for cards in (before, given))
    n = sum(old[name] != new[name] for name in old.keys() & new.keys())
    return {"new": len(new.keys() - old.keys()), "changed": n, "removed": len(old.keys() - new.keys())}
