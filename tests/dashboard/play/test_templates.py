"""Seeded random tapping on every screen of both games, in the three languages."""

import json
import re
from random import Random

import pytest

from dashboard.play.templates import TEMPLATES
from dashboard.shell.i18n import speaking
from db.decks.starter import starter_deck
from db.games import journeys, log, spirit
from db.games.espinas import ESPINAS
from db.sqlite import recordings
from engine.actions import TABLE, allowed
from engine.espinas.actions import actions
from engine.espinas.cards import Card
from engine.espinas.setup import open_game
from engine.text import LANGUAGES
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import rounds, seance
from tests.db.evenings import Kept, eventful
from tests.db.seances import seance as ended_seance
from tests.engine.espinas.night import PLAYERS
from tests.reading import found_in

NAMES = ("<i>Ana</i>", 'B"runo', "{{ 7 * 7 }}", "O'Neil & co")
WORDS = '<script>"&</textarea>'
# By test_espinas_phones.py, test_triangle_screens.py, test_built_in_journey.py and test_voices.py.
TESTED_APART = (
    "espinas/seat/",
    "spirit/triangle/",
    "spirit/panels/replay",
    "spirit/journey/",
    "espinas/voices/file",
)
GRAVE = ("abandon", "delete", "kill", "leave")


def wander(paper, rng, taps, tried):
    """Yields each page reached by tapping at random, first what is not yet `tried`, then mostly moves."""
    for _ in range(taps):
        live = [b for b in paper.page.buttons if b["data-do"] != "go"]
        live = [button for button in live if button["data-action"] not in GRAVE]
        # Which counts are possible depends on whether a Medium has gone home.
        counts = re.findall(r'name="left"\s+value="(\d+)"', paper.page.html) or ["5"]
        typed = {"right": "yes", "left": counts[-1], "level": "2", "victim-1": rng.choice(("", "yes"))}
        typed |= dict.fromkeys(
            ("note", "line", "how", "ghost", "answer", "meant-0", "notes", "chapter"), WORDS
        )
        paper.fill(**{name: text for name, text in typed.items() if name in paper.page.boxes})
        odds = {"move": 4, "undo": 0.3, "redo": 0.3}
        weights = [odds.get(b["data-do"], 1) * (1 if b["data-action"] in tried else 100) for b in live]
        [button] = rng.choices(live, weights)
        tried.add(button["data-action"])
        yield paper.press(button).page


def with_panels(store, pages, opened):
    """Also each panel that they lead to and that is not yet `opened`, so that none is left to chance."""
    for page in pages:
        yield page
        kind, seat = page.root["class"].split()[1], page.root["data-seat"]
        for address in (button["data-name"] for button in page.buttons if button["data-do"] == "show"):
            if (key := (kind, bool(seat), re.sub(r"[\d:]", "", address))) not in opened:
                opened.add(key)
                beside = Paper(store, kind, page.root["data-game"], viewer=int(seat) if seat else None)
                beside.close()
                yield from with_panels(store, [beside.send({}, panel=address).page], opened)


def dealt_until_a_thorn(store):
    """With six players, so that every Character's ability is at the table."""
    game = log.start(
        store, ESPINAS, open_game(PLAYERS, Random(0), "easy", cards=starter_deck("en"), dealt=True)
    )
    paper = Paper(store, "espinas", game)
    for name in (*["tell_scene"] * 7, "draw_time", "take_thorn"):
        action = allowed(actions(log.load(store, ESPINAS, game).state, TABLE, name))[0]
        yield paper.send({}, kind="move", name=action.key).page


@pytest.fixture
def used(monkeypatch):
    monkeypatch.setattr("dashboard.play.templates.warm_up", lambda _: None)  # It loads every template.
    names, load = set(), TEMPLATES._load_template
    monkeypatch.setattr(TEMPLATES, "_load_template", lambda name, more: names.add(name) or load(name, more))
    return names


@pytest.mark.slow
def test_every_button_drawn_works_every_template_is_reached_and_typed_text_stays_text(
    store, used, monkeypatch
):
    monkeypatch.setattr("dashboard.stories.picture._drawn", lambda _: b"")  # a second each
    rng, tried, games = Random(1), set(), []
    for lang, dealt in (("es", False), ("fr", True)):
        opening = open_game(NAMES, rng, "easy", cards=starter_deck(lang), dealt=dealt)
        games.append((lang, "espinas", log.start(store, ESPINAS, opening), 200))
    recalled = Kept().explore().resolve_the_rest()
    # A walk may never get this far.
    games += [("es", "espinas", night.save(store), 25) for night in (recalled, eventful(), eventful())]
    for lang in LANGUAGES * 2:
        journey = journeys.create(store, str(len(games)))
        games.append((lang, "spirit", spirit.start(store, NAMES, 0, lang, journey), 25))
    walks = [(lang, wander(Paper(store, kind, game), rng, taps, tried)) for lang, kind, game, taps in games]
    for lang, dealt in (("es", True), ("fr", False)):
        played = rounds(store, seance(store, NAMES[:3], lang, dealt), range(3), Random(0), lambda *_: WORDS)
        walks.append((lang, (screen.page for screen in played)))
    nights = [Kept().explore() for _ in range(4)]
    nights[0].fail(), nights[1].resolve(), nights[2].state("01:00", 0, "Widow"), nights[3].state("01:00", 1)
    walks += [("en", [Paper(store, "espinas", night.save(store)).page]) for night in nights]
    walks.append(("en", [Paper(store, "spirit", ended_seance(store, journeys.create(store, "Ours"))).page]))
    recordings.append(
        store.folder, recorded := eventful().save(store), "0100-1700000000000.webm", 0, b"voice"
    )
    walks.append(("en", [Paper(store, "espinas", recorded, "voices").page]))
    walks.append(("en", dealt_until_a_thorn(store)))
    opened = set()
    for lang, pages in walks:
        with speaking(lang):
            for page in with_panels(store, pages, opened):
                assert not re.search("notice refused(?![^>]* hidden>)", page.html), page.text
                assert not any(raw in page.html for raw in ("<i>Ana", "<script", "&amp;amp;", "&amp;#"))
                assert sum("data-primary" in button for button in page.buttons) <= 1
                keys = [key for button in page.buttons if (key := button.get("aria-keyshortcuts"))]
                assert len(set(keys)) == len(keys), keys
    assert 'B"runo' in Paper(store, "spirit", seance(store, NAMES)).tap("A Medium goes home").text
    doomed = Kept().explore().grant(0, 1).fail(0).save(store)
    assert "Nieves is about to die" in Paper(store, "espinas", doomed).text
    assert "Nobody is left" in Paper(store, "espinas", Kept().explore().fail(0, 1, 2, 3).save(store)).text
    assert WORDS in Paper(store, "espinas", eventful(WORDS).save(store), "write").text
    screens = {name for name in TEMPLATES.list_templates(extensions=["html"]) if name.count("/") == 2}
    assert sorted(name for name in screens - used if not name.startswith(TESTED_APART)) == []


def may_show(state, panel):
    """The texts that the shared screen may hold with that panel open, worked out from the rules."""
    name, _, subject = panel.partition("/")
    places, events = (
        {t: card.text for t, card in zip(state.times, pile, strict=True)}
        for pile in (state.deal.locations, state.deal.events)
    )
    last = state.regressions[-1] if state.regressions else None
    both = [last.time] if last and (last.resolved or name == "key") else []
    both += [subject] if name == "correct" else [state.times[len(state.scenes)]] if name == "narrate" else []
    texts = {pile[time] for time in both for pile in (places, events)}
    if last and (last.looked or panel == "vote/location"):
        texts.add(places[last.time])
    return texts | ({events[last.time]} if panel == "vote/event" else set())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_face_down_card_is_sent_only_to_the_reveal_that_is_for_it(store, seed):
    rng = Random(seed)
    game = log.start(store, ESPINAS, open_game(NAMES, rng, "easy", cards=starter_deck("en"), dealt=True))
    paper, revealed = Paper(store, "espinas", game), set()
    for page in wander(paper, rng, 150, set()):
        state = log.load(store, ESPINAS, game).state
        if state.result:
            break
        sent = set(found_in(str(paper.answer), [c.text for c in (*state.deal.locations, *state.deal.events)]))
        assert sent <= may_show(state, page.root["data-panel"])
        assert sent <= may_show(state, "") or "data-secret" in page.root
        revealed |= sent
    assert (
        revealed >= {card.text for scene in state.scenes for card in (scene.location, scene.event)} != set()
    )


def test_the_search_for_leaks_reads_through_marks_and_escapes():
    card = Card("event", text='A "burnt" doll\'s face, déjà vu', key_terms=("doll",))
    face = str(TEMPLATES.get_template("espinas/cards.html").module.face(card))
    assert card.text not in face
    for sent in (face, json.dumps(face)):
        assert found_in(sent, [card.text, "a rag doll"]) == [card.text]
