import re

import pytest
from markupsafe import Markup

from tests.dashboard.notebook.example import FIGURE, executed, outputs, read

# The example plays a game, whose story carries the day on which it was run.
_DAY_PLAYED = re.compile(r"(?<=Espinas · Easy · )\d+ \w+ \d{4}")
_STYLES = re.compile(r"<style.*?</style>", re.DOTALL)


def value(output):
    data = output.get("data", {"text/plain": output.get("text")})
    if FIGURE in data:
        return data[FIGURE]["data"]
    if "image/png" in data:
        return output["metadata"]["traces"]
    if "text/html" in data:  # its words, so that a change of style is not a change of result
        data = data | {"text/html": Markup(_STYLES.sub("", data["text/html"]).replace("<", " <")).striptags()}
    return {kind: _DAY_PLAYED.sub("today", text) for kind, text in data.items()}


@pytest.mark.slow
def test_the_example_gives_the_results_that_are_saved_in_it_and_leaves_the_readers_data_alone(
    data_folder, tmp_path
):
    """When this fails after a change on purpose, run `python -m tests.dashboard.notebook.example`."""
    now, saved = outputs(executed(tmp_path)), outputs(read())
    assert not data_folder.exists()
    assert [value(output) for output in now] == [value(output) for output in saved]
    assert any(FIGURE in output.get("data", {}) for output in now)
