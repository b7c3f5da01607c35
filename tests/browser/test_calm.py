"""The counters that the limits of a calm screen are measured with."""

from tests.browser.calm import visible_controls, visible_words

PAGE = """
<p>One word · <b>more</b></p> <a href="/">Link</a> <button disabled>Off</button>
<input aria-label="Box" placeholder="Hint"> <input type="hidden" value="no">
<label><input type="radio" style="opacity: 0"> Pill</label> <label><input type="checkbox"> Tick</label>
<details><summary>Closed</summary>no <button>no</button></details>
<details open><summary>Open</summary><button>Inside</button></details>
<button hidden>no</button> <button style="visibility: hidden">no</button> <dialog><button>no</button></dialog>
<noscript>no</noscript> <span data-testid="stIconMaterial">no</span>
<p style="width: 1px; height: 1px; overflow: hidden">no</p>
<div style="display: contents"><button style="margin-top: 200vh">Below</button></div>
<div id="host"><button slot="place">Slotted</button><button>no</button></div>
<script>
host.attachShadow({mode: 'open'}).innerHTML = '<button>Shadow</button><slot name="place"></slot>'
</script>
"""


def test_only_what_is_drawn_is_counted(browser):
    with browser.new_page() as page:
        page.set_content(PAGE)
        after = ["Pill", "Tick", "Closed", "Open", "Inside", "Below", "Shadow", "Slotted"]
        assert visible_controls(page) == ["Link", "Off", "Box", *after]
        assert visible_words(page) == ["One", "word", "more", "Link", "Off", "Hint", *after]
