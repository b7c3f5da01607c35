"""A phone that play does not wait for lights nobody's face."""

from io import BytesIO

from PIL import Image, ImageStat

from tests.browser.spirit.steps import PLAYERS
from tests.dashboard.play.seances import seance
from tests.db.evenings import Kept

NEARLY_BLACK = 8  # of 255, over the whole screen
SOUNDS = """window.sounds = 0;
const heard = () => { window.sounds += 1; };
AudioScheduledSourceNode.prototype.start = AudioBufferSourceNode.prototype.start = heard;
Navigator.prototype.vibrate = heard;
// The video that keeps a phone awake has a silent track.
HTMLMediaElement.prototype.play = async function () { if (this.title !== "No Sleep") heard(); };"""


def light(phone):
    return ImageStat.Stat(Image.open(BytesIO(phone.page.screenshot())).convert("L")).mean[0]


def test_in_espinas_only_the_phone_that_play_waits_for_is_lit(store, screen, new_phone):
    table = screen.open(f"/game?id={Kept().explore().save(store)}")
    ana, chloe = new_phone(table, "Ana"), new_phone(table, "Chloé")
    chloe.tap("01:00")
    ana.sees("Chloé is remembering").page.locator(".tableau").wait_for(state="detached")
    assert light(ana) < NEARLY_BLACK < light(chloe)


def test_beside_the_box_phones_stay_dark_still_and_silent_during_the_answer(store, screen, new_phone):
    table = screen.open(f"/game?id={seance(store, PLAYERS, dealt=False)}")
    spirit, medium = new_phone(table, "Ana"), new_phone(table, "Bruno")
    for phone in (spirit, medium):
        phone.page.evaluate(f"() => {{ {SOUNDS} }}")
    spirit.fill("Your Answer, to check it and show it at the end", "lantern").tap("Keep this word")
    table.page.locator('#play[data-step="2"]').wait_for()
    table.tap("Chloé")
    for phone in (spirit, medium):
        phone.page.locator('#play[data-step="3"]').wait_for()
        assert light(phone) < NEARLY_BLACK
        assert phone.page.evaluate("[sounds, document.getAnimations().length]") == [0, 0]
