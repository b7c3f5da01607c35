import ast
import re
import tomllib
from collections import Counter
from datetime import date
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import nodes

from dashboard.play.templates import TEMPLATES
from dashboard.shell.i18n import LOCALES, catalogue, entries, listed, long_date, speaking, t
from engine.text import LANGUAGES

ROOT = Path(__file__).parents[2]


def placeholders(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name is not None}


def calls(name):
    """Each call in the source whose first argument is a plain string."""
    for file in (file for top in ("dashboard", "db", "engine") for file in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            named = isinstance(node, ast.Call) and getattr(node.func, "id", "") == name
            if named and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}
    for template in TEMPLATES.list_templates(extensions=["html"]):
        for call in TEMPLATES.parse(TEMPLATES.loader.get_source(TEMPLATES, template)[0]).find_all(nodes.Call):
            if getattr(call.node, "name", "") == name and isinstance(call.args[0], nodes.Const):
                yield (
                    call.args[0].value,
                    {k.key for k in call.kwargs} | ({None} if call.dyn_kwargs else set()),
                )


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_the_same_keys_and_placeholders(lang):
    english, other = catalogue("en"), catalogue(lang)
    assert set(other) == set(english)
    assert [key for key in english if placeholders(english[key]) != placeholders(other[key])] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_key_is_in_two_files(lang):
    files = (LOCALES / lang).glob("*.toml")
    keys = Counter(
        key for file in files for key, _ in entries(tomllib.loads(file.read_text(encoding="utf-8")))
    )
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize(("function", "prefix"), [("t", ""), ("VeladaError", "error.")])
def test_every_key_in_the_source_exists_and_is_given_its_values(function, prefix):
    english, found = catalogue("en"), list(calls(function))
    assert len(found) > 50
    assert [key for key, _ in found if prefix + key not in english] == []
    unpacked = None
    assert [
        k for k, given in found if unpacked not in given and placeholders(english[prefix + k]) - given
    ] == []


@pytest.mark.parametrize(
    ("starts", "names"),
    [
        (
            "d’",
            ("Amparo", "Élise", "iñaki", "Œdipe", "Yves", "Héctor", "Hélène", "Hugo", "Honoré", "A{0}\\1"),
        ),
        ("de ", ("Bruno", "Yann", "Yolande", "Hans", "Harry", "Heidi", "7", "")),
    ],
)
def test_french_elides_before_a_vowel_or_a_mute_h(starts, names):
    with speaking("fr"):
        said = [t("espinas.adjust.ability", name=name) for name in names]
    assert said == [f"La capacité {starts}{name}" for name in names]


def test_every_french_text_elides_before_every_value_but_never_within_one():
    with speaking("fr"):
        for key, text in catalogue("fr").items():
            said = t(key, **dict.fromkeys(placeholders(text), "Amparo de Ávila") | {"n": 2})
            assert not re.search(r"\b(?i:de|que|lorsque) Amparo de", said), key
            assert said.count("Amparo de Ávila") >= bool(placeholders(text) - {"n"}), key
        assert t("tale.title.forgot", name="Amparo") == "Ce qu’Amparo a oublié"


def test_plurals_dates_and_lists_follow_the_language():
    said = []
    for lang in ("en", "es", "fr"):
        with speaking(lang):
            said.append((t("espinas.truces", n=0), long_date(date(2026, 3, 14)), listed(["Ana", "Iñaki"])))
    assert said == [
        ("0 Truces", "14 March 2026", "Ana and Iñaki"),
        ("0 Treguas", "14 de marzo de 2026", "Ana e Iñaki"),
        ("0 Trêve", "14 mars 2026", "Ana et Iñaki"),
    ]
