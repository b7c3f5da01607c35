"""Each kind of play screen is put into a real page, and checked at 200% zoom and in both themes."""

import re

from dashboard.shell.i18n import speaking
from tests.browser.espinas.evening import seated
from tests.browser.room import axe_faults
from tests.dashboard.play.gallery import pages

ZOOMED = (683, 384)  # a laptop's 1366 × 768, at 200%
SHOW = """async (html) => {
    document.getElementById('play').outerHTML = html;
    for (const { dataset, localName } of document.querySelectorAll('[data-script]')) {
        await import(`velada/${dataset.script}.js`);
        await customElements.whenDefined(localName);
    }
    await Promise.all([...document.fonts].map((font) => font.load()));
}"""
BELOW_THE_FOLD = """() => {
    document.querySelector('.stMain, #guest').scrollTo(0, 0);
    const main = document.querySelector('[data-primary], :is(.people, .decision, .questions) button');
    const question = main?.parentElement.previousElementSibling?.closest('.ask');
    const wanted = [document.querySelector('#play :is(.heading, .rest)'), question, main];
    return wanted.filter((each) => each?.getClientRects().length).filter((each) => {
        const { x, top, bottom, width } = each.getBoundingClientRect();
        return top < 0 || !each.contains(document.elementFromPoint(x + width / 2, bottom - 3));
    }).map((each) => each.innerText);
}"""

# The owner's page would say that its connection is down, over the foot of the screen.
# axe-core cannot measure contrast on a gradient, so the ground is made flat.
STAND_STILL = """async () => {
    (await import('velada/connection.js')).end();
    for (const notice of document.querySelectorAll('.connection')) notice.remove();
    document.documentElement.style.setProperty('--glow', 'var(--night)');
}"""
# The theme changes only colours, and the bright one promises a contrast of 7 to 1.
CONTRAST = ["color-contrast", "color-contrast-enhanced", "link-in-text-block"]


def faults_of(screen, page, checked):
    screen.page.evaluate(SHOW, page.html)
    faults = [f"below the fold: {text}" for text in screen.page.evaluate(BELOW_THE_FOLD)]
    # axe-core is slow, so it skips a page made wholly of elements that it has checked on such a screen.
    elements = {
        (page.root["class"], *each) for each in re.findall(r'<(\w+)\s+(?:class="([^"]*)")?', page.html)
    }
    if elements <= checked:
        return faults
    checked |= elements
    faults += axe_faults(screen)
    screen.page.evaluate("document.querySelector('.theme-switch').click()")
    assert screen.page.locator("html").get_attribute("data-theme") == "bright"
    faults += [f"bright {fault}" for fault in axe_faults(screen, runOnly=CONTRAST)]
    screen.page.evaluate("document.querySelector('.theme-switch').click()")
    return faults


def test_the_question_comes_first_at_200_percent_and_axe_finds_nothing_grave_in_either_theme(
    store, new_screen, new_phone, monkeypatch
):
    monkeypatch.setattr("dashboard.stories.picture._drawn", lambda _: b"")  # a second each
    with speaking("fr"):  # the longest texts
        found = pages(store, "fr")
    assert len(found) > 80
    table = seated(new_screen(size=ZOOMED, reduced_motion="reduce"))
    phone = new_phone(table, "Ana", size=ZOOMED, reduced_motion="reduce")
    for screen in (table, phone):
        screen.page.evaluate(STAND_STILL)
    checked = set()
    faults = [
        f"{page.root['class']} {page.root['data-panel']}: {fault}"
        for page in found
        for fault in faults_of(phone if page.root["data-seat"] else table, page, checked)
    ]
    assert faults == [], "\n".join(faults)
