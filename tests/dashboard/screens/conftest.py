import sys

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager

from dashboard.shell import i18n, ui
from tests.dashboard.screens.page import Page


@pytest.fixture
def new_page(store, monkeypatch):
    """Opens one more session of the app, on this test's data."""
    # A run of the app replaces these two for the whole process, so they are put back afterwards.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(i18n, "_source", i18n._source)
    # Velada uses no installed component, and each session would read every package's metadata to find them.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
    ui.store.cache_clear()
    yield Page
    ui.store.cache_clear()


@pytest.fixture
def page(new_page):
    return new_page()
