"""With the wordiest cards and a full table, what is needed now is in sight without scrolling."""

from dataclasses import replace
from random import Random

from db.games import log
from db.games.spirit import SPIRIT
from engine.spirit import dealing, ways
from tests.engine.spirit.table import Dealt, deal

SHORT_PHONE, SHORT_TABLET = (390, 664), (1024, 690)
HIDDEN = """all => all.filter((each) => {
    const box = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2));
}).map((each) => each.innerText)"""


def wordy(**setup):
    table, cards = Dealt(**setup), deal(lang="fr")
    ghosts, questions = (
        sorted(pile, key=lambda card: -len(card.text)) for pile in (cards.ghosts, cards.questions)
    )
    table.facts = [
        replace(table.facts[0], deal=replace(cards, ghosts=tuple(ghosts), questions=tuple(questions)))
    ]
    return table


def out_of_sight(screen, wanted):
    screen.page.locator(wanted).last.wait_for()
    return screen.page.locator(wanted).evaluate_all(HIDDEN)


def opened(screen, store, table):
    return screen.open(f"/game?id={log.start(store, SPIRIT, table.facts)}")


def test_a_phone_that_is_passed_round(new_screen, store):
    screen = new_screen(size=SHORT_PHONE, locale="fr-FR", reduced_motion="reduce")
    opened(screen, store, wordy())
    assert out_of_sight(screen, ".people button, [data-action=open-triangle]") == []
    assert out_of_sight(screen.tap("Je suis Bruno"), ".requirement-card, .question-card") == []
    screen.tap(screen.page.locator(".question-card span").first.inner_text()).tap("Je suis Ana")
    assert out_of_sight(screen, ".reason, .question-card, .thinking input, .action button") == []
    opened(screen, store, wordy().ask()).tap("Je suis Ana")
    assert out_of_sight(screen, ".reason, .question-card, .thinking input, .advised, .action button") == []
    opened(screen, store, wordy(players=3).ask()).tap("Je suis Ana")
    assert out_of_sight(screen, ".reason, .question-card, .requirement-card, .action button") == []
    opened(screen, store, wordy(players=6).exchange([1]).exchange().exchange().choose())
    assert out_of_sight(screen, ".listening-value, [data-primary]") == []


def test_the_live_revelation_shows_all_six_stories_on_a_short_laptop(new_screen, store):
    screen = new_screen(size=(1280, 600), locale="fr-FR", reduced_motion="reduce")
    table = wordy(players=6).play(ways.choose_way, "phones").exchange().exchange().exchange()
    opened(screen, store, table.play(dealing.lay_out, Random(0)))
    assert out_of_sight(screen, ".reasons li, .place") == []


def test_a_tablet_on_its_side(new_screen, store):
    screen = new_screen(size=SHORT_TABLET, locale="fr-FR", reduced_motion="reduce", has_touch=True)
    bell = wordy(players=6, experience="bell").play(ways.choose_way, "tablet").ask()
    assert out_of_sight(opened(screen, store, bell), "[data-primary], .face-up div") == []
    assert out_of_sight(screen.tap("Je suis Ana"), ".reason, [data-primary]") == []
    assert out_of_sight(screen.tap("J’ai mon mot"), ".face-up div") == []
    six = wordy().exchange().exchange().exchange().play(dealing.lay_out, Random(0))
    assert out_of_sight(opened(screen, store, six), ".six .ghost-card") == []
