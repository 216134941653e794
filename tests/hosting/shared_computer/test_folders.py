"""Each pupil's own folder: its name, its notebooks, and clearing them all."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest

import rd_widgets as rd
from rd_widgets.hosting.shared_computer import pupils
from rd_widgets.hosting.shared_computer.pupils import give_folder, pupils_in
from rd_widgets.learning import notebook_folder
from rd_widgets.learning.work.places import FILE_NAME, current_store
from rd_widgets.learning.work.record import Progress
from rd_widgets.widgets.work.computers import FolderComputer
from tests.saved_work import editor_at
from tests.source_files import PACKAGE
from tests.teaching.authoring.folders import code_of, contents, hand_out, type_into, write_course

TASK = """kind = 'function'\ncases = [[1]]
starter = '''def {0}(n):\n    ...  # {0}'''\nanswer = 'def {0}(n): return n'"""
LESSONS = """[[lessons]]\ntitle = 'Made'\nexercises = ['made']
[[lessons]]\ntitle = 'Own'\nnotebook = 'own/deep/Own.ipynb'\nexercises = ['own']"""
MADE, OWN = "Lesson-1.ipynb", "own/deep/Own.ipynb"
PICTURE = {"map.png": {"image/png": "AAAA"}}


@pytest.fixture
def teachers(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("![a map](attachment:map.png)", attachments=PICTURE),
        nbformat.v4.new_code_cell("import rd_widgets as rd\nprint('an example')"),
        nbformat.v4.new_code_cell("def own(n):\n    ...  # own\n\nrd.check('own', course='.')"),
    ]
    files = {OWN: nbformat.writes(nbformat.v4.new_notebook(cells=cells))}
    tasks = {name: TASK.format(name) for name in ("made", "own")}
    return write_course(tmp_path / "teachers", LESSONS, files, **tasks)


@pytest.fixture
def top(teachers, monkeypatch):
    monkeypatch.chdir(top := hand_out(teachers).path)
    current_store().save_name("Pupil One")
    return top


def computer_at(notebook):
    computer = FolderComputer(current_store(), (sent := []).append)
    computer.meet({"names": [], "notebook": notebook})
    return computer, sent


def arrive(name, notebook=MADE):
    """Where the page is sent, and what it is to say."""
    computer, sent = computer_at(notebook)
    computer.go_to(Progress(name))
    return Path(sent[-1]["go_to"]["path"]).resolve(), sent[-1]["go_to"]["words"]


def correct(teachers, name, old, new):
    (teachers / name).write_text((teachers / name).read_text().replace(old, new))
    hand_out(teachers)


def test_pupils_who_arrive_in_several_notebooks_at_once_get_one_folder_each(top, monkeypatch):
    def on_a_slow_disk(*arguments, choose=pupils._new_folder):
        folder = choose(*arguments)
        time.sleep(0.02)
        return folder

    monkeypatch.setattr(pupils, "_new_folder", on_a_slow_disk)
    with ThreadPoolExecutor(8) as notebooks:
        list(notebooks.map(lambda name: give_folder(top, Progress(name)), ["A B", "A-B"] * 8))
    assert sorted(each.identity.name for each in pupils_in(top)[1:]) == ["A B", "A-B"]


def test_any_name_gets_a_folder_of_its_own_inside_the_course(top):
    names = ["A B", "A-B", "../../up", "con", "???", "!!!", "李 小龙", "x" * 60, "x" * 59, "a\\b:c"]
    folders = [give_folder(top, Progress(name)).folder for name in names]
    assert {each.parent for each in folders} == {top / "river-dragons-pupils"}
    assert not {"con", ""} & {each.name for each in folders}
    assert sorted(each.identity.name for each in pupils_in(top)[1:]) == sorted(names)
    assert [give_folder(top, Progress(name)).folder for name in names] == folders


def test_the_second_pupil_gets_the_notebooks_as_they_were_handed_out(top):
    handed_out = {name: code_of(top / name) for name in (MADE, OWN, "Welcome.ipynb")}
    type_into(top / MADE, "...  # made", "return 'ONE'")
    type_into(top / OWN, "...  # own", "return 'ONE'")
    own = json.loads((top / OWN).read_text())
    own["cells"].append(nbformat.v4.new_code_cell("helper = 'ONE'"))
    (top / OWN).write_text(json.dumps(own))
    before = contents(top)
    folder = arrive("Pupil Two")[0].parent
    assert {name: code_of(folder / name) for name in handed_out} == handed_out
    assert nbformat.read(folder / OWN, 4).cells[0].get("attachments") == PICTURE
    assert before.items() <= contents(top).items()


def test_the_second_pupils_notebook_finds_its_course_and_saves_in_their_folder(top, monkeypatch):
    folder = arrive("Pupil Two")[0].parent
    monkeypatch.chdir((folder / OWN).parent)
    assert rd.load_course(".").folder == top
    assert current_store().file.path == folder / FILE_NAME
    assert arrive("Pupil One", "Own.ipynb")[0] == top / OWN


@pytest.mark.parametrize("has_worked", [True, False])
def test_the_second_pupil_gets_a_corrected_notebook_and_keeps_their_own(top, teachers, has_worked):
    notebook, _ = arrive("Pupil Two")
    if has_worked:
        type_into(notebook, "...  # made", "return 'TWO'")
    correct(teachers, "exercises/made.toml", "# made", "# corrected")
    _, words = arrive("Pupil Two")
    corrected = notebook.with_name("Lesson-1 (version 2).ipynb") if has_worked else notebook
    assert "# corrected" in corrected.read_text()
    assert ("TWO" in notebook.read_text(), corrected.name in words) == (has_worked, has_worked)
    assert arrive("Pupil Two") == (notebook, "")


def test_the_teachers_own_notebook_is_corrected_for_the_second_pupil_too(top, teachers):
    type_into(top / OWN, "...  # own", "return 'ONE'")
    correct(teachers, OWN, "a map", "a better map")
    text = (arrive("Pupil Two")[0].parent / OWN).read_text()
    assert ("a better map" in text, "ONE" in text) == (True, False)


def test_what_the_first_pupil_typed_in_the_welcome_notebook_stays_theirs(tmp_path, monkeypatch):
    own = write_course(tmp_path / "own", made=TASK.format("made"))
    monkeypatch.chdir(top := hand_out(own).path)
    handed_out = code_of(top / "Welcome.ipynb")
    type_into(top / "Welcome.ipynb", "rd.my_work()", "print('ONE')")
    assert code_of(arrive("Pupil Two", "Welcome.ipynb")[0]) == handed_out


def traces_of(top, *words):
    """The files and folders that have one of these in their name or their text."""
    paths = [path.relative_to(top).as_posix() for path in top.rglob("*")]
    texts = dict.fromkeys(paths, "") | contents(top)
    return [name for name, text in texts.items() if any(each in name + text for each in words)]


@pytest.mark.parametrize("cleared_by", ["Pupil One", "Pupil Two"])
def test_clearing_leaves_no_trace_of_any_pupil(top, teachers, monkeypatch, cleared_by):
    type_into(top / MADE, "...  # made", "return 'SECRET'")
    correct(teachers, "exercises/made.toml", "[[1]]", "[[2]]\nbrief = 'New.'")
    type_into(top / "Lesson-1 (version 2).ipynb", "...  # made", "return 'SECRET'")
    type_into(top / OWN, "...  # own", "return 'SECRET'")
    left_behind = [
        *(f"{folder}.0123456789ab.part" for folder in ("", "own/deep/")),
        *(f"{FILE_NAME}.damaged-1", f"{FILE_NAME}.earlier-1", ".river-dragons-autosaves/a.json"),
        "own/deep/.ipynb_checkpoints/Own-checkpoint.ipynb",
        "river-dragons-earlier-notebooks/a.ipynb",
    ]
    for name in [*left_behind, "own/.download.part"]:
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text("SECRET" if name in left_behind else "not ours")
    editors = [editor_at("a")]
    monkeypatch.chdir(arrive("Pupil Two")[0].parent)
    editors.append(editor_at("a"))
    for editor in editors:
        editor.type("SECRET")
    monkeypatch.chdir(arrive(cleared_by)[0].parent)
    computer, sent = computer_at(MADE)
    computer.clear()
    for editor in editors:  # in notebooks that are still open
        with pytest.raises(rd.RiverError, match="This computer was cleared"):
            editor.type("SECRET, and more")
    assert traces_of(top, "SECRET", "Pupil One", "Pupil Two", "Pupil-Two") == []
    assert [path.name for path in top.rglob("*.part")] == [".download.part"]
    assert nbformat.read(top / OWN, 4).cells[0].get("attachments") == PICTURE
    way_out = sent[-1]["cleared"].get("path")
    assert way_out == (None if cleared_by == "Pupil One" else f"../../{MADE}")


@pytest.mark.skipif(sys.platform == "win32", reason="there a folder that is in use stays")
@pytest.mark.parametrize("call", [rd.my_work, lambda: rd.check("made", course=".")])
def test_a_cell_that_is_run_in_a_folder_that_was_cleared_says_so(top, monkeypatch, call):
    monkeypatch.chdir(arrive("Pupil Two")[0].parent)
    script = "from tests.saved_work import clear_computer; clear_computer()"
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    subprocess.run([sys.executable, "-c", script], cwd=top, env=environment, check=True)
    with pytest.raises(rd.RiverError, match="folder is not there any more"):
        call()


def test_clearing_gives_the_bundled_lessons_back_as_they_came(tmp_path, monkeypatch):
    notebook_folder.hand_out(top := tmp_path / "top")
    before = contents(top)
    monkeypatch.chdir(top / "lessons")
    type_into(top / "lessons/06-functions.ipynb", "print(40 + 10", "return (30 + 10")
    current_store().save_name("Pupil One")
    computer_at("04-loops.ipynb")[0].clear()
    assert {name: text for name, text in contents(top).items() if name[0] != "."} == before
    assert current_store().progress == Progress()


def test_clearing_says_so_if_a_file_cannot_be_deleted(top, monkeypatch):
    (stuck := top / f"{FILE_NAME}.damaged-1").write_text("SECRET")
    unlink = Path.unlink

    def refuse(path, **options):
        if path == stuck:
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", refuse)
    computer, sent = computer_at(MADE)
    computer.clear()
    assert "damaged-1 could not be deleted" in sent[-1]["cleared"]["words"]
