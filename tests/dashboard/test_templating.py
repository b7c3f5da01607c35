from dashboard.shell.templating import environment


def test_a_templates_indentation_is_dropped_and_a_players_is_kept(tmp_path):
    source = "{% macro box(text) %}\n  <textarea>{{ text }}</textarea>\n{%- endmacro %}\n  ({{ box(note) }})"
    (tmp_path / "page.html").write_text(source)
    page = environment(tmp_path).get_template("page.html")
    assert page.render(note="  a\n  <b>") == "(<textarea>  a\n  &lt;b&gt;</textarea>)"
