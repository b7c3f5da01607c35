from random import Random

import pypdfium2
import pytest
from playwright.sync_api import expect

from db.games import log, spirit
from db.games.spirit import SPIRIT
from engine.spirit import board
from tests.browser.harness import TABLET
from tests.browser.spirit.glass import Glass, phase
from tests.browser.spirit.live import answering
from tests.engine.spirit.table import NAMES

PLAYERS, WAYS = NAMES[:4], "Paper, phones or tablet"


def dealt(screen, store):
    return screen.open(f"/game?id={spirit.start(store, PLAYERS, 0, deal=spirit.shuffled('en', Random(1)))}")


def state(screen, store):
    return log.load(store, SPIRIT, screen.game_id()).state


def do(screen, action):
    """By the first button whose action begins so, once it is there."""
    label = screen.page.locator(f"button[data-name^='{action}']").first.locator("span").first.inner_text()
    return screen.tap(label, 0)


def over(table):
    table.page.locator("live-triangle").wait_for(state="detached")


def test_a_whole_seance_from_four_phones(screen, new_phone, store):
    table = dealt(screen, store)
    phones = [new_phone(table, name, has_touch=True) for name in PLAYERS]
    pads = [Glass(phone) for phone in phones]
    assert [url for each in (table, *phones) for url in each.requests if "triangle" in url] == []
    table.sees("The Triangle moves from your phones")
    do(phones[0], "keep_ghost")
    for number, word in enumerate(("HI", "G", "U")):
        do(phones[0], "give_floor")
        do(phones[1], "give_question")
        phones[0].page.locator(f"[name=jot-{number}]").fill(word.lower())
        for phone in phones:
            do(phone, "get_ready")
        for pad in pads[:3]:
            pad.rest()
        expect(table.page.locator(".awaited > :not(.down)")).to_have_text([PLAYERS[3]])
        pads[3].rest()
        phase(table, "moving")
        pads[0].spell(table, *word)
        expect(table.page.locator(".lens")).to_have_text(word[-1])
        if number == 0:
            phones[3].context.set_offline(True)
            phase(table, "paused")
            phones[3].context.set_offline(False)
            phase(table, "moving")
            pads[2].spell(table, "upper_candle")
        pads[number].lift()
        over(table)
        for pad in pads:
            if pad.down:
                pad.lift()
        for phone in phones[1:]:
            do(phone, "decide")

    do(phones[0], "lay_out")
    for pad in pads[1:]:
        pad.rest()
    phase(table, "moving")
    cards = state(table, store).cards
    assert not phones[0].page.locator("live-triangle").count()
    pads[1].pull(table, board.PLACES[cards.six.index(cards.ghost)])
    pads[2].lift()
    do(phones[0], "unveil")
    game = state(table, store)
    assert (game.result, [each.trace.marks for each in game.past]) == (
        "won",
        [("H", "I", "upper_candle"), ("G",), ("U",)],
    )
    assert not any('"at"' in frame for phone in phones for frame in phone.frames)

    table.tap("Replay the Triangle", 0)
    expect(table.page.locator(".spirit-word")).to_have_text("HI")
    expect(table.page.locator(".spelt > :not(.coming)")).to_have_text(["H", "I"])
    table.tap("Back").tap("Play again").tap("Begin the séance").sees("The Triangle moves from your phones")


def test_a_restart_costs_the_answer_in_progress_and_fingers_left_down_do_not_end_the_new_one(
    server, new_screen, new_phone, store
):
    table = new_screen(has_touch=True).open(f"/game?id={answering(store, 'phones')}")
    ana = new_phone(table, PLAYERS[0], has_touch=True)
    glass, pad = Glass(table).rest(3), Glass(ana).rest()
    phase(table, "moving")
    pad.spell(table, "G")
    server.restart()
    phase(ana, "afresh")
    expect(ana.page.get_by_text("starts again from the centre")).to_be_visible()
    expect(table.page.locator(".beads i")).to_have_count(0)
    for each, fingers in ((glass, 3), (pad, 1)):
        each.lift()
        each.rest(fingers)
    phase(table, "moving")
    pad.spell(table, "U").lift()
    over(table)
    assert state(table, store).current.trace.marks == ("U",)


def test_a_whole_seance_with_several_touches_on_a_tablet(new_screen, store):
    tablet = dealt(new_screen(size=TABLET, has_touch=True), store)
    glass = Glass(tablet.tap(WAYS).tap("Rehearse on this screen"))
    glass.rest(3).lift()
    expect(tablet.page.get_by_text("did not feel 4 fingers")).to_be_visible()
    glass.rest(4).cancel()
    phase(tablet, "stolen")
    expect(tablet.button("Play on this tablet")).to_have_count(0)
    expect(tablet.button("Play from phones")).to_have_count(1)
    glass.rest(4).slide(60, 0, range(4))
    phase(tablet, "passed")
    glass.lift()
    tablet.tap("Play on this tablet")

    for number in range(3):
        do(tablet.tap("I am Bruno"), "give_question")
        if tablet.page.locator("#play[data-secret]").count():
            tablet.press("Escape")
        do(tablet, "begin_answer")
        glass.rest(4)
        phase(tablet, "moving")
        glass.spell(tablet, "G", finger=number)
        if number == 0:
            glass.cancel()
            phase(tablet, "paused")
            glass.rest(4)
            phase(tablet, "moving")
            glass.pull(tablet, (-16, -54), finger=3).spell(tablet, "G", finger=3)
            expect(tablet.page.locator(".triangle.again")).to_be_visible()
            expect(tablet.page.locator(".beads i")).to_have_class(["", "again"])
        glass.lift(1)
        over(tablet)
        glass.lift()
        tablet.tap("3")

    glass.rest(3)
    phase(tablet, "moving")
    glass.pull(tablet, board.PLACES[5]).lift(2)
    over(tablet)
    glass.lift()
    game = state(do(tablet, "unveil"), store)
    assert [each.trace.spelt for each in game.past] == ["GG", "G", "G"]
    assert game.result and game.cards.chosen == game.cards.six[5]


def test_a_whole_answer_by_keyboard_alone_with_each_mark_spoken(screen, store):
    screen.open(f"/game?id={answering(store, 'phones')}").sees("Has a phone died?").sees(
        "For a double letter"
    )
    screen.page.wait_for_function("document.querySelector('live-triangle:defined')")
    keyboard, spoken = screen.page.keyboard, screen.page.locator(".in-the-eye[aria-live]")
    keyboard.press("ArrowUp")
    phase(screen, "moving")
    for key, said in (
        ("ArrowLeft", "the Sun"),
        ("ArrowLeft", "A"),
        ("Space", "Stopped on A"),
        ("ArrowRight", "B"),
        ("Space", "Stopped on B"),
        ("Space", "Stopped on B"),
        ("ArrowLeft", "A"),
    ):
        keyboard.press(key)
        expect(spoken).to_have_text(said)
    keyboard.press("Space")
    expect(screen.page.locator(".beads i")).to_have_count(4)
    keyboard.press("Enter")
    over(screen)
    assert state(screen, store).current.trace.marks == tuple("ABBA")


def test_a_laptop_prints_the_table_and_goes_on_with_paper_in_mid_answer(screen, store):
    screen.open(f"/game?id={answering(store, 'phones')}").tap(WAYS)
    with screen.page.expect_download() as download:
        screen.button("PDF for Letter").click()
    with pypdfium2.PdfDocument(download.value.path()) as pdf:
        assert pdf.get_page_size(0) == pytest.approx((792, 612))
    refusal = screen.page.request.get(f"{screen.server.url}/velada/table.pdf?paper=a3")
    assert (refusal.status, refusal.text()) == (400, "The paper must be a4 or letter.")
    phase(screen.tap("Rehearse on this screen"), "untouched")
    assert state(do(screen.tap("Play on paper"), "end_answer"), store).stage == "conscience"
