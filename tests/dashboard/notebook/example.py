"""Runs docs/example.ipynb. As a program it saves the results in it, for those who only read it."""

import os
from base64 import b64encode
from pathlib import Path

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "docs" / "example.ipynb"
FIGURE = "application/vnd.plotly.v1+json"


def read():
    import nbformat  # late: it takes seconds, which every process that collects the tests would pay

    return nbformat.read(EXAMPLE, as_version=4)


def executed(folder):
    from nbclient import NotebookClient

    options = {"record_timing": False, "resources": {"metadata": {"path": folder}}}
    return NotebookClient(read(), timeout=600, **options).execute(env=os.environ | {"PYTHONPATH": str(ROOT)})


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def _pictured(outputs):
    """Plotly's own output needs its scripts, which a reader of the file does not run.

    The figure's data stays in the output's metadata, where the test compares it.
    """
    import plotly.graph_objects as go
    from playwright.sync_api import sync_playwright

    from tests.browser.harness import launch

    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 760, "height": 700})
        for output in outputs:
            data = output["data"]
            figure = data.pop(FIGURE)
            output["metadata"]["traces"] = figure["data"]
            page.set_content(go.Figure(figure["data"], figure["layout"]).to_html())
            data["image/png"] = b64encode(page.locator(".main-svg").first.screenshot()).decode()


if __name__ == "__main__":
    import nbformat

    result = executed(ROOT / "docs")
    _pictured([output for output in outputs(result) if FIGURE in output.get("data", {})])
    result.metadata.pop("language_info", None)
    nbformat.write(result, EXAMPLE)
