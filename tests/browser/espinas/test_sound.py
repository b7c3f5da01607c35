"""The sound: who makes it and when, and what it is when rendered offline."""

import base64

import numpy as np
import pytest

from db.sqlite.store import Store
from engine.espinas import regression
from tests.browser.espinas.evening import seated
from tests.browser.harness import Screen
from tests.db.evenings import Kept

RATE = 16_000
# `script` is [second, method, argument]. Each is done in the middle of the rendering, as a tap would be.
RENDER = """async ([rate, seconds, script]) => {
    const context = new OfflineAudioContext(1, rate * seconds, rate);
    const sound = (await import('velada/speaker.js')).night(context);
    for (const [second, method, argument] of script)
        context.suspend(second).then(() => { sound[method](argument); context.resume(); });
    const samples = (await context.startRendering()).getChannelData(0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([samples]));
    return new Promise((done) => { reader.onload = () => done(reader.result.split(',')[1]); });
}"""
SEEDED = "let seed = 1; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647;"
SPY = """window.contexts = []; window.notes = [];
window.AudioContext = class extends AudioContext { constructor(o) { super(o); contexts.push(this); } };
window.OscillatorNode = class extends OscillatorNode {
    constructor(context, o) { super(context, o); if (o.frequency > 20) notes.push(o.type); }
};"""
CUES = [{"cue": "time", "hour": 0}, *({"cue": name} for name in ("years", "thorn", "death", "lost", "dawn"))]


@pytest.fixture(scope="module")
def render(browser, shared_server):
    screen = Screen(browser, shared_server)
    screen.page.add_init_script(SEEDED)
    page = screen.open("/").page

    def rendered(seconds, *script):
        samples = page.evaluate(RENDER, [RATE, seconds, [(0.01, "turn", 1), *script]])
        return np.frombuffer(base64.b64decode(samples), np.float32)

    yield rendered
    screen.context.close()


def loudness(sound):
    return np.sqrt(np.mean(sound**2))


def pitch(sound):
    power = np.abs(np.fft.rfft(sound)) ** 2
    return np.average(np.fft.rfftfreq(len(sound), 1 / RATE), weights=power)


def click(sound):
    """The sharpest corner in the wave. A jump of any height shows whole, and a smooth note hardly at all."""
    return np.abs(np.diff(sound, 6)).max() / 10


def echo(sound):
    """How like itself it is at worst, from a second to a minute later. A loop gives nearly 1."""
    likeness = np.fft.irfft(np.abs(np.fft.rfft(sound, 2 * len(sound))) ** 2)
    return np.abs(likeness[RATE : 60 * RATE]).max() / likeness[0]


def test_the_measures_find_a_click_and_a_loop():
    assert click(np.repeat([0, 0.005], 50)) == pytest.approx(0.005)
    assert echo(np.tile(np.random.default_rng(0).normal(size=RATE * 20), 5)) > 0.75


def test_a_whole_night_at_full_volume_neither_clips_nor_clicks_and_ends_in_silence(render):
    script = [(0.5 + 2 * level, "darken", str(level)) for level in range(4)]
    # Faster than anyone can tap, so that they pile up.
    script += [(8 + at * 0.35, "play", cue) for at, cue in enumerate(CUES[:4] * 5 + CUES[4:])]
    script += [(16, "turn", 0.2), (17, "turn", 1), (18, "darken", "")]
    sound = render(32, *script)
    assert 0.2 < np.abs(sound).max() < 0.9
    assert click(sound) < 0.002
    assert np.abs(sound[-RATE:]).max() < 0.001


def test_the_room_tone_is_low_never_comes_round_and_darkens(render):
    grey, black = (
        render(seconds, (0.1, "darken", level))[8 * RATE :] for seconds, level in ((130, "0"), (40, "3"))
    )
    assert 0.01 < loudness(grey) < 0.06
    assert echo(grey) < 0.5
    assert click(grey) < 0.002  # past the seams of its noise
    assert pitch(black) < 0.8 * pitch(grey) < 300


def test_each_cue_stands_out_and_each_time_chimes_lower(render):
    room = loudness(render(12, (0.1, "darken", "3"))[4 * RATE :])
    each = render(12 * len(CUES), *((1 + 12 * at, "play", cue) for at, cue in enumerate(CUES)))
    assert all(np.abs(part).max() > 3 * room for part in np.split(each, len(CUES)))
    hours = render(50, *((1 + 5 * hour, "play", {"cue": "time", "hour": hour}) for hour in range(10)))
    assert all(np.diff([pitch(part) for part in np.split(hours, 10)]) < 0)


def spied(new_screen):
    screen = new_screen()
    screen.page.add_init_script(SPY)
    return screen


def sounding(screen, state="running"):
    screen.page.wait_for_function(f"contexts.at(-1)?.state === '{state}'")
    pressed = screen.page.locator("[data-sound=toggle]").get_attribute("aria-pressed")
    assert pressed == ("true" if state == "running" else "false")
    return screen


def test_it_is_not_even_loaded_until_asked_for_and_then_only_one_screen_sounds(new_screen):
    first = seated(spied(new_screen)).tap("Ana")
    second = spied(new_screen).open(f"/game?id={first.game_id()}")
    assert first.page.evaluate("contexts") == [url for url in first.requests if "speaker" in url] == []
    sounding(sounding(first.touch("Sound")).tap("Ana")).page.wait_for_function("notes.length")
    assert second.sees("The Scene at 02:00").page.evaluate("contexts") == []
    sounding(second.touch("Sound"))
    sounding(first, "closed")
    # It outlives a reload, with its volume, from the next tap on.
    second.page.get_by_label("Louder").click()
    sounding(second.refresh().tap("Rules"))
    assert second.page.locator(".volume i").evaluate("bars => bars.style.cssText") == "--volume: 4;"
    sounding(second.touch("Sound"), "closed")


def test_a_reveal_makes_no_sound_and_a_thorn_stings(new_screen):
    game = Kept().explore().do(regression.name_time, "01:00").do(regression.make_statement, 1).save(Store())
    screen = sounding(spied(new_screen).open(f"/game?id={game}").touch("Sound"))
    screen.tap("See what was typed, in private").tap("They are looking away: show it").sees("Window").tap(
        "No, both wrong"
    )
    assert screen.page.evaluate("notes") == []
    screen.tap("Take the Thorn").page.wait_for_function("notes.includes('sawtooth')")
