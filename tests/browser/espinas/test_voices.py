"""Recording with Chromium's fake microphone, which beeps."""

import shutil
from hashlib import sha256

from playwright.sync_api import expect

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite import backup, recordings, restore
from db.sqlite.store import Store
from engine.espinas import ending, regression
from engine.espinas.exploration import tell_scene
from tests.browser.espinas.evening import seated, state
from tests.db.evenings import play

RECORD = "Record the tellings"
# Lists the digest of each take that is played to its end and is not silent, at sixteen times the speed.
LISTENER = """
window.heard = [];
const blobs = new Map(), address = URL.createObjectURL, play = Audio.prototype.play;
URL.createObjectURL = (blob) => { const url = address(blob); blobs.set(url, blob); return url; };
async function digest(blob) {
    const sound = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await blob.arrayBuffer());
    const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
    return sound.getChannelData(0).some((level) => level > 0.01)
        && [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
Audio.prototype.play = function () {
    const blob = blobs.get(this.src);
    this.playbackRate = 16;
    if (blob) this.addEventListener('ended', () => heard.push(digest(blob)), { once: true });
    return play.call(this);
};
"""
REFUSE_ONCE = """() => { navigator.mediaDevices.getUserMedia = async () => {
    delete navigator.mediaDevices.getUserMedia;
    throw new DOMException('', 'NotAllowedError');
}; }"""
FETCH = "address => fetch(address).then((response) => response.status)"


def told(screen, time, takes=1):
    """Wait until that many takes of that Time have a piece on disk."""
    for _ in range(600):
        if sum(take.time == time for take in stored(screen, screen.game_id())) >= takes:
            return screen
        screen.page.wait_for_timeout(50)
    raise AssertionError(f"Nothing was recorded at {time}: {screen.text()}")


def stored(screen, game):
    folder = screen.server.folder
    return {take: recordings.read(folder, game, take.name) for take in recordings.takes(folder, game)}


def fetchable(screen, game):
    addresses = {f"/velada/take?id={game}&name={take.name}": take.time for take in stored(screen, game)}
    addresses[f"/velada/voices.html?id={game}"] = "all"
    return {time for address, time in addresses.items() if screen.page.evaluate(FETCH, address) == 200}


def hears(page, takes):
    page.evaluate(f"() => {{ {LISTENER} }}")
    page.wait_for_function("!!customElements.get('voice-player')")
    page.locator("[data-action=hear]").click()
    expect(page.locator("voice-player .ring")).to_be_in_viewport(ratio=0.99)
    page.wait_for_function(f"heard.length === {len(takes)}")
    assert page.evaluate("Promise.all(heard)") == [sha256(audio).hexdigest() for audio in takes]
    expect(page.locator("[data-action=hear]")).to_have_text("Hear the night")


def resolve(store, game, time):
    play(store, game, regression.name_time, time=time)
    play(store, game, regression.make_statement, protagonist=0)
    return play(store, game, regression.verify, location=True, event=True, truces=0)


def test_a_night_is_secret_while_face_down_and_plays_in_order_after_a_restore(
    new_screen, new_phone, server, tmp_path
):
    table = seated(new_screen())
    game, store, phone = table.game_id(), Store(server.folder), new_phone(table, "Bruno")
    assert "Recording" not in table.text() + phone.text()
    told(table.touch(RECORD), "01:00").sees("Recording")
    phone.sees("Recording")
    told(table.tap("Ana"), "01:30")
    told(table.refresh(), "01:30", takes=2)
    for time in state(table).times[2:]:
        told(table.tap("Ana"), time)
    table.tap("Ana")
    for screen in (table, phone):
        expect(screen.page.locator("#recording")).to_have_count(0)

    assert fetchable(table, game) == fetchable(phone, game) == set()
    resolved = resolve(store, game, "01:30")
    assert (fetchable(table, game), fetchable(phone, game)) == ({"01:30"}, set())
    table.sees("Draw a Time").tap("Recordings")
    hears(table.page, [audio for take, audio in stored(table, game).items() if take.time == "01:30"])
    log.undo(store, ESPINAS, game, resolved.step)
    expect(table.page.locator("voice-player")).to_have_count(0)
    assert fetchable(table, game) == fetchable(phone, game) == set()

    play(store, game, ending.abandon)
    night = stored(table, game)
    assert [take.time for take in night] == sorted(["01:30", *state(table).times])
    saved = backup.save(server.folder, tmp_path)
    table.page.goto("about:blank")
    phone.page.goto("about:blank")
    server.kill()
    shutil.rmtree(server.folder)
    restore.restore(server.folder, saved)
    server.start()
    hears(table.open(f"/game?id={game}").page, night.values())
    hears(table.open(f"/story?id={game}").page, night.values())

    with table.page.expect_download() as download:
        table.touch("Download the voices")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    table.context.set_offline(True)
    offline = table.context.new_page()
    offline.goto(file.as_uri())
    hears(offline, night.values())


def test_what_is_said_during_a_crash_or_after_undo_is_kept_apart(new_screen, server):
    table = seated(new_screen())
    game, store = table.game_id(), Store(server.folder)
    told(table.touch(RECORD), "01:00")
    server.kill()
    play(store, game, tell_scene, narrator=0)
    server.start()
    told(told(table, "01:00", takes=2), "01:30")
    table.settle().page.locator("[data-action=undo]").click()
    told(table, "01:00", takes=3)
    takes = [(take.time, take.unsure) for take in stored(table, game)]
    assert takes[:4] == [("01:00", False), ("01:00", True), ("01:00", True), ("01:30", False)]


def test_another_screen_can_stop_it_for_good(new_screen):
    table = seated(new_screen())
    game = table.game_id()
    told(table.touch(RECORD), "01:00")
    other = new_screen().open(f"/game?id={game}").sees("Recording")
    other.tap("Stop recording")
    expect(table.page.locator("#recording")).to_have_count(0)
    table.refresh().tap("Ana")
    assert table.page.locator("[data-action=record]").count() == 1
    assert [take.time for take in stored(table, game)] == ["01:00"]


def test_a_refused_microphone_or_a_failing_disk_is_explained_and_play_goes_on(screen, server):
    seated(screen).page.evaluate(REFUSE_ONCE)
    screen.touch(RECORD).sees("The microphone was refused").tap("Ana").sees("01:30")
    (server.folder / recordings.FOLDER).write_text("in the way")
    screen.touch(RECORD).sees("Recording has stopped").sees("cannot be read or written")
    screen.tap("Ana").sees("02:00")
    expect(screen.page.locator("#recording")).to_have_count(0)
