"""A teacher can tell a helped pass from an independent one."""

import pytest

from rd_widgets.learning.work.attempts import Help
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import Work
from rd_widgets.learning.work.store import Store
from tests.small_course import BRIDGE
from tests.teaching.marking.homework import grade, saved_rows


@pytest.fixture
def marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {}
    for name, help in {"Alone": Help(), "Helped": Help(hints=2, lines=True)}.items():
        (store := Store(tmp_path / name)).save_name(name)
        editor = Editor(store, Work("week-4/gaps"))
        editor.run("move()", False, "")
        editor.take_help(help)
        editor.run(BRIDGE, True, "")
        editor.take_help(Help(model=True))
        editor.run(f"{BRIDGE}  # again", True, "")
        files[f"{name}.json"] = store.file.path.read_text()
    return grade(files)


def test_only_help_before_the_first_pass_counts(marks):
    assert marks.mark("Alone", "gaps").effort == "2 runs"
    assert marks.mark("Helped", "gaps").effort == "2 runs, 2 hints, the lines of the answer"


def test_the_page_shows_it(marks, tmp_path):
    marks.save_html("marks.html")
    assert (tmp_path / "marks.html").read_text(encoding="utf-8").count("✓ʰ<") == 1


def test_the_spreadsheet_shows_it_and_takes_it_for_its_own_column(marks):
    for _ in range(2):
        marks.save_csv("marks.csv")
    helped = {name: row["Help taken"] for name, row in saved_rows().items()}
    assert helped == {"Alone": "", "Helped": "gaps: 2 runs, 2 hints, the lines of the answer"}
    assert not any(row.edits.own_cells for row in marks.rows)
