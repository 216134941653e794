"""Pupils share a computer, and no work ever changes its owner."""

from dataclasses import replace

import pytest

from rd_widgets import RiverError
from rd_widgets.hosting.shared_computer.pupils import pupils_in
from rd_widgets.learning.notebook_folder import hand_out
from rd_widgets.learning.work.formats import read_progress
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.work.computers import FolderComputer, SiteComputer
from rd_widgets.widgets.work.sitting import Sitting
from tests.saved_work import editor_at, texts


class Desk:
    """An open notebook. `work_of` tells what each pupil would find in their own place."""

    def __init__(self, top, kind, names=()):
        self.top, self.kind, self.sent = top, kind, []
        self.store = Store(current_store().file.path, top / ".river-dragons-cleared")
        computer = kind(self.store, self.sent.append)
        computer.meet({"names": list(names), "notebook": "06-functions.ipynb"})
        self.sitting = Sitting(self.store, computer)

    def work(self, key, text="x"):
        editor_at(f"course/{key}", self.store).run(text, True, "")

    def answer(self, *labels):
        for label in labels:
            {str(words): step for words, step in self.sitting.question.answers.items()}[label]()

    @property
    def question(self):
        return self.sitting.question and str(self.sitting.question.text)

    @property
    def gone_to(self):
        return [each["go_to"]["name"] for each in self.sent if "go_to" in each]

    def work_of(self, name):
        if self.kind is FolderComputer:
            copies = [Store(each.file).progress for each in pupils_in(self.top)]
        else:
            sent = (read_progress(each["go_to"]["work"]) for each in self.sent if "go_to" in each)
            copies = [Store(self.store.file.path).progress, *sent]
        theirs = (each for each in copies if each.name == name)
        return sorted(key.partition("/")[2] for each in theirs for key in each.work)


@pytest.fixture
def top(tmp_path, monkeypatch):
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
    hand_out(tmp_path)
    monkeypatch.chdir(tmp_path / "lessons")
    return tmp_path


@pytest.fixture(params=[FolderComputer, SiteComputer])
def open_desk(top, request):
    return lambda *names: Desk(top, request.param, names)


@pytest.fixture
def after_pupil_one(open_desk):
    (first := open_desk()).sitting.type_name("Pupil One")
    first.work("ones")
    return open_desk("Pupil One")


def file_of(name, key="from_home"):
    store = Store(current_store().file.path.with_name("elsewhere") / f"{name}.json")
    editor_at(f"course/{key}", store).run("x", True, "")
    return replace(store.progress, name=name)


def test_somebody_alone_is_never_asked_though_they_type_their_name_last(open_desk):
    (desk := open_desk()).work("mine")
    desk.sitting.type_name("  Pupil   One ")
    assert (desk.question, desk.gone_to, desk.work_of("Pupil One")) == (None, [], ["mine"])


def test_the_next_pupil_goes_to_a_place_of_their_own(after_pupil_one):
    (desk := after_pupil_one).sitting.arrive("Pupil Two")
    assert (desk.question, desk.gone_to) == (None, ["Pupil Two"])
    assert (desk.work_of("Pupil One"), desk.work_of("Pupil Two")) == (["ones"], [])


@pytest.mark.parametrize("typed", ["pupil one", "PUPIL ONE"])
def test_the_owner_stays_and_keeps_their_capitals_however_they_type_their_name(
    after_pupil_one, typed
):
    (desk := after_pupil_one).sitting.arrive(typed)
    desk.sitting.type_name(typed)
    assert (desk.question, desk.gone_to, desk.store.progress.name) == (None, [], "Pupil One")


def test_capitals_can_be_added_to_a_name(open_desk):
    for typed in ("zoë", "Zoe\u0308"):
        (desk := open_desk()).sitting.type_name(typed)
    assert (desk.store.progress.name, desk.store.progress.former_names) == ("Zoe\u0308", set())


@pytest.mark.parametrize(
    ("reply", "twos"), [("Yes, I did it", ["later"]), ("No, somebody else did it", [])]
)
def test_a_pupil_who_types_their_name_only_at_the_end_takes_their_work_along(
    after_pupil_one, reply, twos
):
    (desk := after_pupil_one).work("later")
    desk.sitting.type_name("Pupil Two")
    assert desk.question == "The work here is Pupil One's. Are you Pupil One?"
    desk.answer("No, I am Pupil Two")
    assert "later. Did you do it, Pupil Two?" in desk.question
    desk.answer(reply)
    assert (desk.question, desk.work_of("Pupil Two")) == (None, twos)
    assert "ones" in desk.work_of("Pupil One")


@pytest.mark.parametrize("is_typed", [True, False])
def test_the_last_pupils_fix_goes_along_if_it_was_typed_and_not_if_it_was_only_run(
    after_pupil_one, is_typed
):
    (desk := after_pupil_one).store.is_held = True
    editor = editor_at("course/ones", desk.store)
    for text in ("", "x") * is_typed:
        editor.type(text)
    editor.run("x", True, "")
    desk.sitting.arrive("Pupil Two")
    desk.answer(*["Yes, I did it"] * is_typed)
    assert (desk.question, desk.work_of("Pupil Two")) == (None, ["ones"] * is_typed)


@pytest.mark.parametrize(
    ("name", "replies", "ones", "twos"),
    [
        ("Pupil One", [], ["early", "ones"], []),
        ("Pupil Two", ["Yes, I did it"], ["ones"], ["early"]),
        ("Pupil Two", ["No, somebody else did it"], ["early", "ones"], []),
    ],
)
def test_what_was_run_before_the_page_could_ask_is_saved_only_for_whoever_did_it(
    after_pupil_one, name, replies, ones, twos
):
    (desk := after_pupil_one).store.is_held = True
    desk.work("early")
    assert desk.work_of("Pupil One") == ["ones"]
    desk.sitting.arrive(name)
    desk.answer(*replies)
    assert (desk.work_of("Pupil One"), desk.work_of("Pupil Two")) == (ones, twos)


@pytest.mark.parametrize(
    ("reply", "name"),
    [("Cancel", "Pupil One"), ("Yes, I am Pupil One and I am changing my name", "Pupil 1")],
)
def test_a_name_changes_only_after_a_yes(after_pupil_one, reply, name):
    (desk := after_pupil_one).sitting.type_name("Pupil 1")
    desk.answer(reply)
    assert (desk.question, desk.gone_to, desk.work_of(name)) == (None, [], ["ones"])


def test_nobody_can_change_their_name_to_another_pupils(after_pupil_one, open_desk):
    after_pupil_one.sitting.arrive("Pupil Two")
    (desk := open_desk("Pupil One", "Pupil Two")).sitting.type_name("pupil two")
    assert [*map(str, desk.sitting.question.answers)] == ["No, I am pupil two", "Cancel"]


@pytest.mark.parametrize(
    ("reply", "ones", "nobodys"),
    [("Yes, it is mine", ["old"], []), ("No, somebody else worked here", [], ["old"])],
)
def test_work_with_no_name_from_an_earlier_sitting_gets_one_only_after_a_question(
    open_desk, reply, ones, nobodys
):
    open_desk().work("old")
    (desk := open_desk()).sitting.type_name("Pupil One")
    assert desk.question == "The work here has no name yet: old. Is it all yours, Pupil One?"
    desk.answer(reply)
    assert (desk.work_of("Pupil One"), desk.work_of("")) == (ones, nobodys)


def test_ones_own_file_is_restored_with_no_question(open_desk):
    desk = open_desk()
    for key in ("first", "second"):
        desk.sitting.restore(file_of("Pupil One", key))
    assert (desk.question, desk.work_of("Pupil One")) == (None, ["first", "second"])
    assert "2 exercises passed" in str(desk.sitting.note)


@pytest.mark.parametrize(
    ("name", "reply", "ones", "twos"),
    [
        ("Pupil Two", "Cancel", ["ones"], []),
        ("Pupil Two", "I am Pupil Two", ["ones"], ["from_home"]),
        ("Pupil Two", "Both are mine: join them", ["from_home", "ones"], []),
        ("", "Yes, it is mine", ["from_home", "ones"], []),
    ],
)
def test_a_file_that_may_be_anothers_is_not_joined_unasked(
    after_pupil_one, name, reply, ones, twos
):
    (desk := after_pupil_one).sitting.restore(replace(file_of(name), named_at=5 if name else 0))
    assert desk.work_of("Pupil One") == ["ones"]
    desk.answer(reply)
    assert (desk.work_of("Pupil One"), desk.work_of("Pupil Two")) == (ones, twos)


def test_clearing_needs_a_yes_and_then_nothing_more_is_saved(after_pupil_one):
    (desk := after_pupil_one).sitting.ask_to_clear()
    desk.answer("No, keep it")
    assert (desk.sent, desk.work_of("Pupil One")) == ([], ["ones"])
    desk.sitting.ask_to_clear()
    desk.answer("Yes, clear it")
    assert (desk.sent, desk.store.progress) == ([{"cleared": {}}], Progress())
    with pytest.raises(RiverError, match="This computer was cleared"):
        desk.work("late")


def test_pupils_take_turns_each_in_their_own_notebook(top, monkeypatch):
    Desk(top, FolderComputer).sitting.type_name("Pupil One")
    for turn in "ab":
        for name in ("Zoë Ñandú", "Pupil Two", "Pupil One"):
            (desk := Desk(top, FolderComputer)).sitting.arrive(name.lower() if turn > "a" else name)
            notebook = (top.cwd() / desk.sent[-1]["go_to"]["path"]).resolve()
            assert (notebook.name, notebook.is_file()) == ("06-functions.ipynb", True)
            monkeypatch.chdir(notebook.parent)
            assert current_store().progress.name == name
            editor_at("course/same").run(f"{name} {turn}", True, "")
    saved = {each.folder.name: Store(each.file).progress for each in pupils_in(top)}
    assert {folder: texts(each.at("course/same").attempts) for folder, each in saved.items()} == {
        top.name: ["Pupil One a", "Pupil One b"],
        "Pupil-Two": ["Pupil Two a", "Pupil Two b"],
        "Zoë-Ñandú": ["Zoë Ñandú a", "Zoë Ñandú b"],
    }
    assert FolderComputer(current_store(), print).names() == ["Pupil One", "Pupil Two", "Zoë Ñandú"]


def test_where_no_folder_can_be_made_the_pupil_is_told_and_held_work_stays_held(top):
    Desk(top, FolderComputer).sitting.type_name("Pupil One")
    (top / "river-dragons-pupils").write_text("")  # unlike permissions, this stops root too
    (desk := Desk(top, FolderComputer)).store.is_held = True
    desk.work("early")
    desk.sitting.arrive("Pupil Two")
    with pytest.raises(RiverError, match="river-dragons-pupils"):
        desk.answer("Yes, I did it")
    assert (desk.gone_to, desk.work_of("Pupil One"), desk.store.is_held) == ([], [], True)
