import re

import pytest

from dashboard.server.page import SHEETS, STATIC

# The browser would look through the whole page again at each change.
SLOW = r"(?:body|html|:root|#root|#velada|#play|\.play):has\(|\[class\*="


@pytest.mark.parametrize("name", SHEETS["play"])
def test_a_game_in_play_has_no_selector_that_slows_each_tap(name):
    rules = re.sub(r"(?s)/\*.*?\*/", "", (STATIC / f"{name}.css").read_text(encoding="utf-8"))
    assert re.findall(SLOW, rules) == []
