"""The manual's examples run, its links lead somewhere, and it lists every public name."""

import re
from pathlib import Path

import pytest

import rd_widgets as rd

ROOT = Path(__file__).resolve().parents[1]
GUIDES = sorted(ROOT.glob("rd_widgets/content/courses/*/guide.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md")), *GUIDES]


def links_in(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / (path or page.name)).resolve(), heading) for path, heading in links]


def headings_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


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
    for target, heading in links_in(page):
        assert target.exists()
        assert not heading or heading in headings_of(target), (target.name, heading)


def test_the_readme_leads_to_every_page():
    assert {target for target, _ in links_in(PAGES[0])} >= set(PAGES[1:])


def test_one_thing_has_one_word():
    others = re.compile(r"\b(robots?|opponents?|learners?|card puzzles?|free board)\b", re.I)
    folders = ("notebooks", "puzzles", "rd_widgets/content")
    paths = [*PAGES, *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    texts = (path for path in paths if path.suffix in (".md", ".toml", ".ipynb"))
    assert [path for path in texts if others.search(path.read_text(encoding="utf-8"))] == []


def test_the_public_names_are_those_in_the_manual():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`rd\.([a-zA-Z]\w*)", manual)) == set(dir(rd))
