"""The manual's examples run, its links lead somewhere, and it lists every public name."""

import re
from pathlib import Path

import pytest

import rd_widgets as rd

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for number, example in enumerate(examples(page)):
        (source := tmp_path / f"example{number}.py").write_text(example, encoding="utf-8")
        exec(compile(example, str(source), "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_public_names_are_those_in_the_manual():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`rd\.([a-zA-Z]\w*)", manual)) == set(rd.__all__)
    assert all(getattr(rd, name).__doc__ for name in rd.__all__)
