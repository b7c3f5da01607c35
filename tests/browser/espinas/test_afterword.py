from pathlib import Path

from playwright.sync_api import expect

from tests.browser.room import fits_the_room
from tests.dashboard.stories.nights import silent


def test_a_night_is_named_written_up_from_a_phone_and_the_table_and_sent_as_a_picture(
    store, screen, new_phone
):
    night = silent().resolve_the_rest()
    screen.open(f"/game?id={night.save(store)}")
    phone = new_phone(screen, "Iñaki", size=(390, 664))
    screen.refresh().tap("Count the score")
    screen.page.set_viewport_size({"width": 1024, "height": 690})
    expect(screen.button("Play again")).to_be_in_viewport(ratio=1)
    expect(phone.page.get_by_text("Your Scenes")).to_be_in_viewport(ratio=1)
    phone.fill("03:15: what happened?", "The lift went down by itself.")

    screen.tap("Write the story").pick("Title", "Every last detail").fill(
        "01:15: what happened?", "Wet footprints."
    )
    fits_the_room(screen)
    screen.tap("Done")
    phone.sees("Wet footprints.")
    screen.sees("The lift went down by itself.")

    phone.tap("Make a picture to share")
    assert (
        phone.page.get_by_alt_text("Every last detail").evaluate(
            "(img) => img.decode().then(() => img.naturalWidth)"
        )
        == 1080
    )
    with phone.page.expect_download() as started:
        phone.touch("Download the picture")
    assert Path(started.value.path()).read_bytes().startswith(b"\x89PNG")
