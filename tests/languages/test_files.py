import pytest

from db.formats import languages
from engine.text import LANGUAGES


def keys(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict) and not name.endswith(("_months", "_weekdays")):
            yield from keys(value, f"{prefix}{name}.")
        else:
            yield prefix + name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_has_all_the_spreadsheet_keys_and_a_word_for_the_decks_template(lang):
    found = set(keys(languages._file(lang)))
    assert found == set(keys(languages._file("en")))
    assert [key for key in found if key.startswith("deck.") and not languages.words_in(lang, key)] == []
