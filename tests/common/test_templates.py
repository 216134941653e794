import pytest
from markupsafe import Markup

from rd_widgets.common.templates import Macros

MACROS = """
{% macro card(text) %}
  <p title="{{ text }}">
    <b>{{ text }}</b> <i>a</i>
    <i>b</i>
  </p>
{% endmacro %}
"""


@pytest.fixture
def macros(tmp_path, monkeypatch):
    (package := tmp_path / tmp_path.name).mkdir()
    (package / "__init__.py").touch()
    (package / "view.jinja").write_text(MACROS)
    monkeypatch.syspath_prepend(tmp_path)
    return Macros(f"{package.name}.view")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('"><u>{{ 1 }}', "&#34;&gt;&lt;u&gt;{{ 1 }}"),
        ("}\n  {", "}\n  {"),
        ("\ud800", "?"),
        (None, ""),
        (Markup("&amp;"), "&amp;"),
    ],
    ids=range(5),
)
def test_text_stays_text_and_the_layout_of_a_macro_adds_no_space(macros, text, shown):
    assert macros.card(text) == f'<p title="{shown}"><b>{shown}</b> <i>a</i><i>b</i></p>'
