import nbformat

from tests.dashboard.notebook.example import EXAMPLE, FIGURE, executed, shown


def test_the_example_runs_leaves_the_readers_data_alone_and_is_saved_with_its_results(data_folder, tmp_path):
    now, saved = shown(executed(tmp_path)), shown(nbformat.read(EXAMPLE, as_version=4))
    assert not data_folder.exists()
    assert [FIGURE in data for data in now] == ["image/png" in data for data in saved]
    assert ["text/html" in data for data in now] == ["text/html" in data for data in saved]
    assert any(FIGURE in data for data in now)
