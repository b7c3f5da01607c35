"""Each cue plays once, on the screens that see it happen, and is in nobody's way."""

from random import Random

import pytest

from db.decks.starter import starter_deck
from db.sqlite.store import Store
from engine.espinas import adjustments, exploration, regression, thorns
from tests.browser.espinas.evening import NIEVES, recall
from tests.browser.harness import LAPTOP, PHONE, TABLET
from tests.db.evenings import Kept, play
from tests.db.steps import last_step
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI

# Each cue in which an animation is created, and what that moves.
WATCH = """window.played = []; window.moved = [];
const known = new WeakSet();
new MutationObserver(() => {
    for (const animation of document.getAnimations()) {
        const cue = animation.effect.target.closest('[data-cue]');
        if (!cue) continue;
        moved.push(...animation.effect.getKeyframes().flatMap(Object.keys));
        if (!known.has(cue) && !cue.matches('.backdrop')) played.push(cue.dataset.name.split('-')[0]);
        known.add(cue);
    }
}).observe(document, {subtree: true, childList: true, attributeFilter: ['data-playing']});"""
# At each instant of the cue: where each button is, and whether a finger there would reach it and see it.
TARGETS = """(ms) => {
    for (const each of document.getAnimations()) { each.pause(); each.currentTime = ms; }
    return [...document.querySelectorAll('.action button, .ending button')].map((button) => {
        const {x, y, width, height} = button.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return [x, y, (!hit || button.contains(hit)) && button.checkVisibility({opacityProperty: true})];
    });
}"""


def watching(screen, game):
    screen.page.add_init_script(WATCH)
    return screen.open(f"/game?id={game}")


def played(screen):
    """Since last asked, once the screen has the last step."""
    step = last_step(Store(), screen.game_id())
    screen.page.locator(f"#play[data-step='{step}']").wait_for()
    return screen.page.evaluate("played.splice(0)")


def thorn_drawn():
    return Kept(starter=True).explore().grant(ANA, 1).do(regression.name_time, "01:00").do(thorns.take_thorn)


def test_every_cue_plays_on_every_screen_and_leaves_each_button_where_it_is(new_screen):
    store, night = Store(), Kept()
    for _ in range(3):
        night.do(exploration.tell_scene, ANA)
    game = night.save(store)
    table, other = watching(new_screen(), game), watching(new_screen(size=PHONE), game)

    def cue(*names):
        for screen in (table, other):
            assert played(screen) == list(names)
            first, *later = (screen.page.evaluate(TARGETS, ms) for ms in (0, 600, 1500, 9000))
            assert later == [first] * 3
            assert [reached for *_, reached in first] == [True] * len(first) != []

    table.tap("Ana")
    cue("black")
    table.tap("Ana").tap("Ana").tap("Ana")
    cue("years")
    recall(table.tap("01:00"), NIEVES)
    cue()
    table.tap("No, both wrong")
    cue("verdicts")
    table.tap("Take the Thorn")
    cue("thorn")
    table.touch("Chloé").tap("Continue")
    cue("death")
    for time in night.game.times[1:]:
        play(store, game, regression.name_time, time=time)
        play(store, game, regression.make_statement, protagonist=ANA)
        play(store, game, regression.verify, location=True, event=True, truces=0)
    assert "verdicts" in played(table) and "verdicts" in played(other)
    table.tap("Count the score")
    cue("dawn")
    timing = {"offset", "computedOffset", "easing", "composite"}
    assert set(table.page.evaluate("moved")) - timing == {"opacity", "transform"}


def test_three_verdicts_turn_over_one_by_one(screen):
    watching(screen, Kept().explore().do(regression.name_time, "01:00").save(Store()))
    recall(screen, NIEVES, "Window", "a doll hanging from a wire")
    face_up = """(ms) => {
        for (const each of document.getAnimations()) { each.pause(); each.currentTime = ms; }
        return [...document.querySelectorAll('.verdicts li')]
            .filter((tile) => getComputedStyle(tile, '::after').opacity === '0').length;
    }"""
    # From the start again, however long the page took to answer.
    screen.page.locator(".verdicts").evaluate("""(tiles) => {
        for (const on of [false, true]) { tiles.toggleAttribute('data-playing', on); tiles.offsetWidth; }
    }""")
    assert played(screen) == ["verdicts"]
    assert [screen.page.evaluate(face_up, ms) for ms in (0, 500, 950, 1400)] == [0, 1, 2, 3]
    screen.tap("Draw a Time").tap("Undo: Time").tap("Characters and Truces").tap("Chloé").tap(
        "Give Ana a Truce"
    )
    assert played(screen) == []


def test_a_no_is_not_announced_before_its_verdict_has_turned(screen):
    watching(screen, Kept().explore().do(regression.name_time, "01:00").save(Store()))
    recall(screen, NIEVES, "Window", "a teapot").sees("That is not how it happened")
    heading = """(ms) => {
        const tiles = document.querySelector('.verdicts');
        for (const on of [false, true]) { tiles.toggleAttribute('data-playing', on); tiles.offsetWidth; }
        for (const each of document.getAnimations()) { each.pause(); each.currentTime = ms; }
        return getComputedStyle(document.querySelector('.action header')).opacity;
    }"""
    assert [screen.page.evaluate(heading, ms) for ms in (1100, 2000)] == ["0", "1"]


def test_a_death_is_not_replayed_by_a_panel_a_gift_a_reload_undo_or_a_late_screen(new_screen):
    store = Store()
    game = thorn_drawn().do(thorns.strike, [BRUNO]).save(store)
    sleeper, lines = new_screen(), []
    sleeper.page.on("websocket", lambda socket: "/velada/live" in socket.url and lines.append(socket))
    table, sleeper = watching(new_screen(), game), watching(sleeper, game)
    assert played(table) == []
    sleeper.sleep()
    assert played(table.tap("Héctor dies")) == ["death"]
    assert played(sleeper.wake().sees("Héctor is dead")) == []
    table.tap("Rules").tap("Back").tap("Characters and Truces").tap("Ana").tap("Give Chloé a Truce")
    assert played(table) == played(sleeper) == []
    assert played(table.refresh().sees("Héctor is dead")) == []
    table.tap("Draw a Time").tap("Undo: Time").sees("Héctor is dead").tap("Undo: gift").tap("Undo: death")
    assert played(table) == played(sleeper) == []
    assert table.page.locator(".tableau.of-thorn").is_visible()
    # It happens again, and a screen that slept through nothing sees it.
    with lines[-1].expect_event("framereceived", lambda frame: '"update"' in frame):
        sleeper.sleep().wake()
    assert played(table.tap("Héctor dies")) == played(sleeper) == ["death"]
    for seat in (ANA, CHLOE, INAKI):
        play(store, game, adjustments.kill, seat=seat)
    played(table)
    assert played(table.tap("Turn the story face up")) == ["lost"]


def test_under_reduced_motion_a_death_is_a_still_picture(new_screen):
    screen = watching(
        new_screen(reduced_motion="reduce"), thorn_drawn().do(thorns.strike, [BRUNO]).save(Store())
    )
    screen.tap("Héctor dies").sees("Héctor is dead")
    assert screen.page.locator(".tableau[data-playing]").is_visible()
    assert played(screen) == screen.page.evaluate("document.getAnimations()") == []
    shown = screen.page.locator(".fallen img").evaluate_all(
        "all => all.filter((each) => getComputedStyle(each).opacity > 0).map(({src}) => src.split('/').pop())"
    )
    assert shown == ["hector-dead.svg", "candle.svg", "smoke.svg"]


@pytest.mark.parametrize("dealt", [False, True])
def test_the_opening_leaves_the_first_move_in_sight_at_each_size(new_screen, dealt):
    game = Kept(6, cards=starter_deck("fr"), dealt=dealt).save(Store())
    screen = new_screen(locale="fr").open(f"/game?id={game}")
    for width, height in (PHONE, TABLET, LAPTOP):
        screen.page.set_viewport_size({"width": width, "height": height})
        for part in (".tableau", ".people button"):
            box = screen.page.locator(part).last.bounding_box()
            assert 0 < box["y"] < height - box["height"], (width, part)


def moments(dealt):
    """One game of six at each moment."""

    def night():
        return Kept(6, cards=starter_deck("fr"), dealt=dealt, starter=dealt, characters=None, rng=Random(4))

    def told(scenes):
        game = night()
        for _ in range(scenes):
            game.do(exploration.tell_scene, game.game.nieves)
        return game

    def killed(*seats):
        game = told(7).fail(*seats)
        while game.game.doomed:
            game.do(thorns.accept_death, game.game.doomed[0])
        return game

    return {
        "years": told(7),
        "verdicts": told(7).resolve(1),
        "thorn": told(7).do(regression.name_time, "01:00").do(thorns.take_thorn),
        "death": killed(0),
        "deaths": killed(0, 1, 2),
        "all dead": killed(*range(6)),
    }


@pytest.mark.parametrize("dealt", [False, True])
def test_each_moment_and_the_move_under_it_are_in_sight_together_at_each_size(new_screen, dealt):
    screen, cut = new_screen(locale="fr").open("/"), []
    for name, night in moments(dealt).items():
        screen.visit(f"/game?id={night.save(Store())}")
        for width, height in (PHONE, (390, 664), TABLET, (1024, 690), LAPTOP):
            screen.page.set_viewport_size({"width": width, "height": height})
            for part in (".tableau, .verdicts, .card", ".action :is([data-primary], .people button)"):
                box = screen.page.locator(part).locator("visible=true").first.bounding_box()
                if not 0 < box["y"] <= height - box["height"]:
                    cut.append((name, width, height, part, box["y"] + box["height"]))
    assert cut == []


def test_dealt_cards_fill_a_tablet_and_no_request_tells_one_deal_from_another(new_screen):
    asked = []
    for seed in (1, 2):
        night = Kept(cards=starter_deck("en"), dealt=True, rng=Random(seed))
        screen = new_screen(size=TABLET).open(f"/game?id={night.save(Store())}").tap("Ana")
        screen.page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
        for card in screen.page.locator(".card").all():
            box = card.bounding_box()
            assert TABLET[0] * 0.45 < box["width"] < box["height"] * 0.75
        screen.tap("Done: hide the cards")
        screen.page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
        asked.append({url for url in screen.requests if "/night/" in url})
    assert asked[0] == asked[1] != set()
