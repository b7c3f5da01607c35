import pytest

from dashboard.play import hub


@pytest.fixture(autouse=True)
def no_screens_left_open(monkeypatch):
    monkeypatch.setattr(hub, "connections", set())
