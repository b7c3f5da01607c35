import pytest

from dashboard.play import hub, invitations


@pytest.fixture(autouse=True)
def no_screens_left_open(monkeypatch):
    monkeypatch.setattr(hub, "connections", set())


@pytest.fixture(autouse=True)
def no_listener_for_guests(monkeypatch):
    monkeypatch.setattr(invitations, "_cannot_listen", lambda port: port or 1)
