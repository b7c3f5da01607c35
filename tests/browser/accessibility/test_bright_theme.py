from io import BytesIO

from PIL import Image, ImageStat

from tests.browser.accessibility.test_every_screen import CONTRAST
from tests.browser.espinas.evening import seated
from tests.browser.room import axe_faults
from tests.db.evenings import eventful

# The colour of the page's ground in each frame that is painted.
GROUNDS = """window.grounds = new Set();
(function look() {
    const ground = document.querySelector('.stApp, #guest') ?? document.body;
    if (ground) grounds.add(getComputedStyle(ground).backgroundColor);
    requestAnimationFrame(look);
})();"""
WHITE, BLACK, BONE = "rgb(255, 255, 255)", "rgb(0, 0, 0)", "rgb(216, 203, 182)"


def light(part):
    return ImageStat.Stat(Image.open(BytesIO(part.screenshot())).convert("L")).mean[0]


def widgets_write_in(screen, colour):
    ink = "getComputedStyle(document.querySelector('.stApp')).color"
    screen.page.wait_for_function(f"{ink} === '{colour}'")


def test_each_device_keeps_its_theme_on_every_page_and_never_flashes_the_other(store, new_screen, new_phone):
    game = eventful().save(store)
    screen = new_screen(color_scheme="light")
    # Another Streamlit app may have used this port.
    screen.page.add_init_script("""localStorage['stActiveTheme-/charts-v2'] = '"Light"'""")
    chart = screen.open("/charts").page.locator(".js-plotly-plot").first
    widgets_write_in(screen, BONE)
    assert light(chart) < 30

    widgets_write_in(screen.touch("Bright theme"), BLACK)
    assert light(chart) > 225
    screen.page.add_init_script(GROUNDS)
    widgets_write_in(screen.refresh(), BLACK)
    assert screen.page.evaluate("[...grounds]") == [WHITE]
    for page in ("/", "/espinas", "/spirit", "/history", f"/story?id={game}", "/decks", "/data", "/journey"):
        assert axe_faults(screen.visit(page), runOnly=CONTRAST) == [], page

    phone = new_phone(seated(screen), "Bruno")
    assert light(phone.page) < 60
    phone.touch("Bright theme").page.add_init_script(GROUNDS)
    assert phone.refresh().page.evaluate("[...grounds]") == [WHITE]
    phone.page.goto(phone.server.url + "/history")  # A guest is refused there.
    assert light(phone.page) > 225
    widgets_write_in(screen.touch("Dark theme").tap("Home"), BONE)
