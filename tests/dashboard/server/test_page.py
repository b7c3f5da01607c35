import re

import pytest

from dashboard.server.page import SHEETS, STATIC


# All the rules of zoom.css are for tiny windows.
@pytest.mark.parametrize("name", [name for name in SHEETS["play"] if name != "zoom"])
def test_a_game_in_play_has_no_selector_that_slows_each_tap(name):
    rules = re.sub(r"(?s)/\*.*?\*/", "", (STATIC / f"{name}.css").read_text(encoding="utf-8"))
    assert re.findall(r":has\(|\[class\*=", rules) == []
