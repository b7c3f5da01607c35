import pytest

from db.sqlite.store import Store


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test can reach the real data of whoever runs it."""
    folder = tmp_path / "data"
    monkeypatch.setenv("VELADA_DATA", str(folder))
    monkeypatch.delenv("VELADA_LANG", raising=False)
    return folder


@pytest.fixture
def store(data_folder):
    return Store(data_folder)


@pytest.fixture
def velada(capsys):
    """Runs the command: velada("plays") gives its exit code, output and errors."""
    from dashboard.cli import main

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run
