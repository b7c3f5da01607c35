import gc
import shutil

import pytest

from db.sqlite.store import Store

gc.set_threshold(50_000)  # at the default of 700, collecting is a tenth of the time that imports take


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test can reach the real data of whoever runs it."""
    folder = tmp_path / "data"
    monkeypatch.setenv("VELADA_DATA", str(folder))
    monkeypatch.delenv("VELADA_LANG", raising=False)
    return folder


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since the migrations take longer than most tests."""
    return Store(tmp_path_factory.mktemp("empty")).path


@pytest.fixture
def store(data_folder, empty_database):
    if not data_folder.exists():
        data_folder.mkdir()
        shutil.copy(empty_database, data_folder)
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


def pytest_collection_finish():
    """The imported modules live until the end, so no later garbage collection need walk them."""
    gc.freeze()
