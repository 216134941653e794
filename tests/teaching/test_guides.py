"""Finding each lesson's notes in a teacher's guide."""

import pytest

import rd_widgets as rd
from rd_widgets.teaching.guides import lesson_notes
from tests.small_course import write_course

NOTES = "```python\n# 3. Then walk\nmove()\n```\n\n### 1. A first step\n\nMore."


@pytest.mark.parametrize(
    "heading", ["Lesson 2: Loops", "Lesson 2", "Week 2 – Loops", "2. Loops", "**Lesson\u00a02**"]
)
def test_a_lessons_notes_are_whole_whatever_is_in_them(tmp_path, heading):
    folder = write_course(tmp_path / "small")
    guide = f"# Week 4\n\n## {heading}\n{NOTES}\n## 3 common mistakes\n\nNo."
    (folder / "guide.md").write_text(guide, "utf-8")
    assert lesson_notes(rd.load_course(folder)) == {2: NOTES}
