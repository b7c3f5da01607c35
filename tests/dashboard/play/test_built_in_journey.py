"""The built-in Journey at the table and on phones, and all else that tells of it."""

from functools import partial
from html import unescape
from random import Random

import pytest

from dashboard.charts import journey as charts
from dashboard.play.templates import macro
from dashboard.shell.i18n import speaking, t
from dashboard.stories.chronicle import chronicle
from dashboard.stories.experiences import experience_told
from dashboard.stories.html import standalone
from dashboard.stories.markdown import markdown
from db.decks import spirit as deck
from db.games import built_in, journeys, levels, spirit
from engine.actions import allowed
from engine.spirit import ways
from engine.spirit.actions import actions
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import play, state
from tests.db.seances import PLAYERS, dealt, with_32_ghosts, words_of_levels
from tests.engine.spirit.table import Dealt


@pytest.fixture
def lake(store):
    return journeys.create(store, "By the lake", built_in=True)


def unlock(store, lake, experience):
    while experience not in journeys.load(store, lake).journey.experiences:
        dealt(store, lake)
        levels.draw(store, lake)


def begin(store, lake, experience, lang="en"):
    unlock(store, lake, experience)
    return spirit.start(store, PLAYERS, 0, lang, lake, 0, experience, rng=Random(1))


def told(store, lake, lang):
    campaign = journeys.load(store, lake)
    tale, found = chronicle(store, lake), built_in.unlocked(campaign.journey, lang)
    figures = (draw(campaign.journey).to_json() for draw in (charts.path, charts.ghosts, charts.listening))
    return unescape(
        " ".join(
            [
                standalone(tale),
                markdown(tale),
                *figures,
                str(macro("spirit/journey/page.html", "chapters")(found)),
            ]
        )
    )


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "es", "fr"])
def test_each_level_is_shown_when_it_is_opened_and_nothing_of_it_before(store, lake, lang):
    with speaking(lang):
        for number in range(1, deck.LEVELS + 1):
            game = dealt(store, lake, seed=number, lang=lang)
            table, other = Paper(store, "spirit", game), Paper(store, "spirit", game)
            sent = unescape(table.page.html) + told(store, lake, lang)
            assert [word for word in words_of_levels(lang, number) if word in sent] == []
            table.tap(t("journey.level.open", n=number))
            for screen in (table, other.catch_up()):
                shown = unescape(screen.page.html)
                assert [word for word in words_of_levels(lang, number, number) if word not in shown] == []
                assert not screen.page.boxes
            assert deck.chapter(lang, number).title in told(store, lake, lang)
        assert t("journey.told") in table.text


def test_two_screens_open_one_level_for_one_win(store, lake):
    game = dealt(store, lake)
    for screen in [Paper(store, "spirit", game) for _ in range(2)]:
        screen.tap("Open level 1")
    assert journeys.load(store, lake).journey.standing.level == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "lang"), [("bell", "en"), ("waltz", "es"), ("rumour", "fr"), ("sluices", "en")]
)
def test_each_experience_is_explained_and_played_out_from_phones_with_nothing_locked(store, lake, name, lang):
    game = begin(store, lake, name, lang)
    play(store, game, partial(ways.choose_way, way="paper"))
    with speaking(lang):
        locked = words_of_levels(lang, journeys.load(store, lake).journey.standing.level + 1)
        rule, explained = t(f"experience.{name}.text").splitlines()[0], set()
        screens = {seat: Paper(store, "spirit", game, viewer=seat) for seat in (None, 0, 1, 2, 3)}
        while (now := state(store, game)).stage:
            action = next(each for each in allowed(actions(now)) if not each.aside)
            seat = next((seat for seat in range(4) if action in actions(now, seat, action.name)), None)
            phone = screens[None if action.name == "choose_ghost" else seat].catch_up()
            if action.name == "choose_ghost":
                phone.send({}, panel="look/0")
            for screen in (phone, screens[None].catch_up()):
                sent = unescape(screen.page.html)
                assert [word for word in locked if word in sent] == []
                explained |= {screen.seat} if rule in sent else set()
            [button] = [each for each in phone.page.buttons if each["data-name"] == action.key]
            phone.press(button)
    assert (explained, bool(now.revelation)) == (set(screens), True)


def started(store, game):
    table, *phones = (Paper(store, "spirit", game, viewer=seat) for seat in (None, 0, 1, 2))
    phones[0].tap("Keep this Ghost").tap("Bruno")
    if state(store, game).stage == "question":
        phones[1].catch_up().tap(state(store, game).current.offered[0].text)
    return [screen.catch_up() for screen in (table, *phones)]


def test_the_bell_lays_every_requirement_on_the_table(store, lake):
    game = begin(store, lake, "bell")
    table, *_ = started(store, game)
    for seat, ghost in state(store, game).current.requirements.items():
        text = t(f"requirement.{ghost.requirement}.text")
        assert f"{PLAYERS[seat]} {text}" in " ".join(table.text.split())


def test_the_waltz_sends_the_word_to_the_partner_alone(store, lake):
    table, ana, bruno, chloe = started(store, begin(store, lake, "waltz"))
    ana.fill(**{"jot-0": "zucchini"}).tap("I have my word")
    assert ["zucchini" in screen.catch_up().page.html for screen in (table, bruno, chloe)] == [
        False,
        True,
        False,
    ]
    assert "as you spell" in bruno.text
    assert "while Bruno spells" in chloe.text


def test_the_sluices_refuse_a_word_to_the_spirit_alone(store, lake):
    game = begin(store, lake, "sluices")
    table, ana, *_ = started(store, game)
    assert "The sluice is shut on “O”" in ana.fill(**{"jot-0": "moon"}).tap("I have my word").text
    assert "It is one word" not in ana.text
    assert "is shut" not in table.catch_up().text
    assert all(ghost.title in table.text for ghost in state(store, game).cards.six)


def test_the_rumour_is_told_with_the_verdict(store, lake):
    unlock(store, lake, "rumour")
    game = dealt(store, lake, experience="rumour")
    ending = Paper(store, "spirit", game)
    cards = state(store, game).cards
    assert f"Answer {cards.rumour_at + 1} was the rumour. It came from “{cards.rumour.title}”" in ending.text


def test_nothing_that_tells_of_the_journey_changes_with_an_open_games_ghost(store, lake):
    dealt(store, lake, "limbo")
    before = told(store, lake, "en"), built_in.places(journeys.load(store, lake).journey, "en")
    dealt(store, lake, seed=5, stop=True)
    assert (told(store, lake, "en"), built_in.places(journeys.load(store, lake).journey, "en")) == before


@pytest.mark.slow
def test_when_no_table_can_play_the_ending_says_so_and_offers_no_game(store, lake):
    with_32_ghosts(store, lake)
    for _ in range(18):
        game = dealt(store, lake, "limbo")
    text = Paper(store, "spirit", game).text
    assert ("This Journey ends here" in text, "Play again" in text) == (True, False)
    assert "This Journey ends here" in markdown(chronicle(store, lake))


def test_the_bell_is_said_to_be_silent_only_where_it_took_a_fulfilled_requirement():
    game = Dealt(experience="bell").exchange().exchange(forgetful=[1]).exchange(forgetful=[1, 2, 3]).game
    assert ["stayed silent" in experience_told(game, number) for number in range(3)] == [False, True, False]
