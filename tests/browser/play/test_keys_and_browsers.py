from playwright.sync_api import expect

from tests.browser.espinas.evening import LINE, NIEVES, seated, state

# What Safari 17.0 lacks, of all that Streamlit's scripts call.
SAFARI_17 = """const iterators = Iterator.prototype;
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
delete window.Iterator; delete Promise.withResolvers; delete Promise.try; delete Object.groupBy;
delete Map.groupBy; delete URL.parse; delete AbortSignal.any; delete Element.prototype.checkVisibility;
delete window.requestIdleCallback;"""
SAFARI_16 = """window.RegExp = new Proxy(RegExp, { apply(real, _, [source, flags]) {
    if (flags?.includes('v')) throw new SyntaxError('Invalid flags');
    return real(source, flags);
} });"""


def key(screen, key, code, *, times=1, shift=False):
    """As a keyboard of any layout sends it: held down, if it comes several times."""
    keyboard = screen.context.new_cdp_session(screen.page)
    event = {"key": key, "code": code, "text": key, "modifiers": 8 * shift}
    for number in range(times):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "autoRepeat": number > 0, **event})
        screen.page.wait_for_timeout(250 * (times > 1))
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})


def test_digits_work_on_azerty_and_the_keypad_a_held_key_acts_once_and_a_word_is_no_shortcut(screen):
    seated(screen)
    key(screen, "&", "Digit1", times=5)
    screen.sees("2 of 7")
    key(screen, "2", "Digit2", shift=True)
    screen.sees("3 of 7")
    key(screen, "3", "Numpad3")
    screen.sees("4 of 7")
    assert [scene.narrator for scene in state(screen).scenes] == [0, 1, 2]
    for _ in range(4):
        screen.tap("Ana")
    screen.tap("01:00").page.keyboard.type("the kitchen", delay=60)
    expect(screen.field(LINE)).to_have_value("the kitchen")
    screen.tap(NIEVES).page.keyboard.type("exit then", delay=60)  # with no box to go to
    screen.page.wait_for_timeout(1300)
    assert state(screen).stage == "verify"
    screen.press("x").press("t").sees("A Thorn")


def test_it_works_without_what_safari_17_lacks_and_an_older_browser_is_told_so(store, new_screen):
    screen = new_screen()
    screen.page.add_init_script(SAFARI_17)
    screen.open().tap("Play Espinas").seat("Ana", "Bruno", "Chloé").unfold().tap("We’ll choose now")
    screen.select("Ana plays", "Nieves").tap("Begin").tap("Ana").sees("The Scene at 01:15")
    screen.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game").tap("History").tap(
        "Ranking"
    )
    older = new_screen(locale="fr")
    older.page.add_init_script(SAFARI_16)
    older.page.goto(older.server.url)
    expect(older.page.locator(".connection:visible")).to_contain_text("trop ancien", use_inner_text=True)
    older.errors.clear()
