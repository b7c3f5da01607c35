import sys

import pytest

from dashboard.shell import i18n, ui
from tests.dashboard.screens.page import Page


@pytest.fixture
def new_page(store, monkeypatch):
    """Opens one more session of the app, on this test's data."""
    # A run of the app replaces these two for the whole process, so they are put back afterwards.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(i18n, "_source", i18n._source)
    ui.store.cache_clear()
    yield Page
    ui.store.cache_clear()


@pytest.fixture
def page(new_page):
    return new_page()
