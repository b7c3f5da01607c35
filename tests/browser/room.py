"""What every screen owes a dim room: it fits, it can be touched, and axe-core finds no grave fault in it."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.harness import LAPTOP, PHONE, TABLET

_FAULTS = """(primaryInSight) => {
    const PRIMARY = 'button[kind^=primary], [data-primary]';
    const faults = [], main = document.querySelector('.stMain, #guest');
    if (main.scrollWidth > main.clientWidth + 1) faults.push('scrolls sideways');
    main.scrollTo(0, 0);
    for (const target of main.querySelectorAll('button, a[href], summary, .play label:has(input)')) {
        const box = target.getBoundingClientRect();
        if (!target.checkVisibility({visibilityProperty: true}) || !box.width) continue;
        // A select box is one large target, with its arrow inside.
        if (target.closest('.stSelectbox, .stMultiSelect, .stDateInput, .js-plotly-plot')) continue;
        const name = target.innerText || target.ariaLabel;
        if (box.width < 43.5 || box.height < 43.5) faults.push(`small: ${name}`);
        if (box.right > innerWidth + 1) faults.push(`cut off: ${name}`);
        if (primaryInSight && target.matches(PRIMARY) && box.bottom > innerHeight)
            faults.push(`out of sight: ${name}`);
    }
    if (main.querySelectorAll(PRIMARY).length > 1) faults.push('several primary actions');
    return faults;
}"""
# A chart is redrawn some time after its place changes size, and until then it has its old width.
_CHARTS_DRAWN = """() => [...document.querySelectorAll('.stPlotlyChart')].every((chart) => {
    const drawn = chart.querySelector('.main-svg'), place = chart.closest('.stElementContainer');
    return Math.abs(drawn?.clientWidth - place.clientWidth) <= 1;
})"""


def layout_faults(screen):
    faults, own = [], screen.page.viewport_size
    for width, height in (PHONE, TABLET, LAPTOP):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.wait_for_function(_CHARTS_DRAWN, polling=30)
        faults += [f"{width}: {fault}" for fault in screen.page.evaluate(_FAULTS, width != PHONE[0])]
    screen.page.set_viewport_size(own)
    screen.page.wait_for_function(_CHARTS_DRAWN, polling=30)
    return faults


def axe_faults(screen, **options):
    if not screen.page.evaluate("'axe' in window"):
        screen.page.evaluate(Axe().axe_script)
    violations = screen.page.evaluate(
        "(options) => axe.run('.stMain, #guest', options).then((found) => found.violations)",
        {"resultTypes": ["violations"], **options},
    )
    grave = (v for v in violations if v["impact"] in ("serious", "critical"))
    return [f"{v['id']}: {node['html'][:160]}" for v in grave for node in v["nodes"]]


def fits_the_room(screen):
    screen.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    faults = [*layout_faults(screen), *axe_faults(screen)]
    assert faults == [], faults
