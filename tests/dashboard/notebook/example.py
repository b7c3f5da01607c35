"""Runs docs/example.ipynb. As a program it saves the results in it, for those who only read it."""

import os
from base64 import b64encode
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "docs" / "example.ipynb"
FIGURE = "application/vnd.plotly.v1+json"


def executed(folder):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    options = {"record_timing": False, "resources": {"metadata": {"path": folder}}}
    return NotebookClient(notebook, timeout=600, **options).execute(
        env=os.environ | {"PYTHONPATH": str(ROOT)}
    )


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
    result = executed(ROOT / "docs")
    _pictured([output for output in outputs(result) if FIGURE in output.get("data", {})])
    result.metadata.pop("language_info", None)
    nbformat.write(result, EXAMPLE)
