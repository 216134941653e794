import jinja2
import pytest
from markupsafe import Markup

from rd_widgets.common import templates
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
def module(tmp_path, monkeypatch):
    (package := tmp_path / tmp_path.name).mkdir()
    (package / "__init__.py").touch()
    (package / "view.jinja").write_text(MACROS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(templates, "_COMPILED", tmp_path / "compiled")
    return f"{package.name}.view"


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
def test_text_stays_text_and_the_layout_of_a_macro_adds_no_space(module, text, shown):
    assert Macros(module).card(text) == f'<p title="{shown}"><b>{shown}</b> <i>a</i><i>b</i></p>'


def test_macros_are_compiled_only_once(module, monkeypatch):
    card = Macros(module).card("a")
    monkeypatch.delattr(jinja2.Environment, "compile")
    assert Macros(module).card("a") == card


def test_a_changed_macro_is_compiled_again(module, tmp_path):
    Macros(module).card("a")
    next(tmp_path.rglob("*.jinja")).write_text("{% macro card(text) %}new{% endmacro %}")
    assert Macros(module).card("a") == "new"


@pytest.mark.parametrize("length", [0, 20, 200])
def test_a_half_written_compiled_file_does_no_harm(module, tmp_path, length):
    card = Macros(module).card("a")
    [file] = (tmp_path / "compiled").iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert Macros(module).card("a") == card


def test_macros_work_where_nothing_can_be_written(module, tmp_path):
    (tmp_path / "compiled").touch()
    assert "<b>a</b>" in Macros(module).card("a")
