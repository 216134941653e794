"""What the class server adds to the maker. `tests/browser/test_server_maker.py` has its page."""

import json
import tempfile
from contextlib import closing

import pytest

from rd_widgets.hosting.server import assignments, courses, maker_page
from rd_widgets.hosting.server.course_zips import packed
from rd_widgets.hosting.server.data.database import Database
from rd_widgets.hosting.server.data.tables import Assignment, SchoolClass, TeacherAccount
from rd_widgets.hosting.server.school import School
from rd_widgets.teaching.authoring.maker.replies import MakerRequest
from tests.teaching.authoring.folders import BRIDGE, write_course
from tests.teaching.authoring.maker_tab import TYPED, Tab

WRITTEN = "kind = 'written'"


class ServerTab(Tab):
    """Its `folder` is an `OwnCourse`."""

    def send(self, request):
        return maker_page.ask_maker(self.folder.school, self.folder.row, MakerRequest(**request))


class OwnCourse:
    """A teacher's course of two questions, `one` and `two`, and a class of theirs."""

    def __init__(self, school, folder):
        self.school = school
        with school.database.writing() as db:
            self.teacher = db.get(TeacherAccount, school.first_teacher_id)
            db.add(made := SchoolClass(title="9b"))
        self.class_id, self.folder = made.id, write_course(folder, one=WRITTEN, two=WRITTEN)
        self.upload()

    def upload(self):
        content = packed(self.folder)
        self.row = courses.take_in_course(self.school, self.teacher, content, replace=True)

    def new(self, kind, **values):
        return ServerTab(self, kind=kind).type(**{"title": "Mine", **TYPED[kind], **values})

    def open(self, name):
        return ServerTab(self, name=name)

    def set(self, *, lessons=(), names=()):
        chosen = {"lessons": lessons, "names": names, "group": "", "due": None, "title": ""}
        with self.school.database.writing() as db:
            assignments.set_work(db, self.teacher, self.class_id, self.row.name, **chosen)

    def titles_set(self):
        """As pupils have them, by name."""
        with self.school.database.reading() as db:
            all_set = assignments.set_to_class(db, self.class_id)
        return {task.name: task.title for each in all_set for task in each.tasks}


@pytest.fixture
def course(tmp_path):
    with closing(Database(tmp_path / "classes", None)) as database:
        yield OwnCourse(School(database, "token"), tmp_path / "course")


@pytest.mark.parametrize("kind", TYPED)
def test_each_kind_is_saved_and_can_be_set_at_once(course, kind):
    assert "Set it to a class" in course.new(kind).ask("save")
    course.set(names=["mine"])
    assert course.titles_set() == {"mine": "Mine"}


def test_the_teachers_code_runs_only_in_the_sandbox(course, tmp_path):
    witness = tmp_path / "ran"
    code = f"import pathlib\npathlib.Path({str(witness)!r}).touch()\n{TYPED['function']['answer']}"
    tab = course.new("function", answer=code)
    assert "Your answer fails" in tab.ask("try", key="answer")
    assert "cannot be handed out" in tab.ask("save")
    assert not witness.exists()


def test_the_teacher_is_told_when_another_exercise_holds_this_one_back(course):
    course.set(names=["one"])
    assert "Set it" not in course.new("mission", starter=BRIDGE).ask("save")
    said = course.open("one").type(title="New").ask("save")
    assert "pupils keep its last good version" in said
    assert "mine: Its starter already passes" in said
    assert course.titles_set() == {"one": "T"}
    course.open("mine").type(starter="").ask("save")
    assert course.titles_set() == {"one": "New"}


def test_what_is_set_follows_a_rename_while_the_course_has_a_fault_too(course):
    course.set(names=["one"])
    course.new("mission", starter=BRIDGE).ask("save")
    course.open("one").type(name="first").ask("rename")
    assert list(course.titles_set()) == ["one"]
    course.open("mine").ask("delete", is_sure=True)
    assert list(course.titles_set()) == ["first"]
    assert "under its old name" in course.new("written", name="one").ask("save")
    assert list(course.titles_set()) == ["first"]


def test_a_deleted_exercise_is_taken_back(course):
    course.set(names=["one"])
    course.open("one").ask("delete", is_sure=True)
    with course.school.database.reading() as db:
        assert db.query(Assignment).count() == 0
    assert "The course is empty now" in course.open("two").ask("delete", is_sure=True)


def test_a_new_lesson_is_not_set_because_it_takes_a_number_that_was(course):
    course.set(lessons=[1])
    course.new("written", lesson="new", new_lesson="The test").ask("save")
    assert list(course.titles_set()) == ["one", "two"]


def test_two_exercises_that_are_saved_at_once_are_both_kept(course, monkeypatch):
    first, second = course.open("one").type(title="A"), course.open("two").type(title="B")
    reply_to = maker_page.reply_to

    def overtaken(folder, request):
        monkeypatch.undo()
        second.ask("save")
        return reply_to(folder, request)

    monkeypatch.setattr(maker_page, "reply_to", overtaken)
    assert "Saved as one" in first.ask("save")
    course.set(lessons=[1])
    assert course.titles_set() == {"one": "A", "two": "B"}


def test_no_reply_names_a_folder_of_the_server(course):
    write_course(course.folder, files={"exercises/bad.toml": "= ?"})
    course.upload()
    tab = course.open("bad")
    assert "bad.toml" in tab.said
    replies = [tab.reply]
    tab = course.new("mission", rivers=[{"river": "gone.toml"}])
    for action in ("preview", "save", "list"):
        tab.ask(action)
        replies.append(tab.reply)
    assert tempfile.gettempdir() not in json.dumps(replies)
