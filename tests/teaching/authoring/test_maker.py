"""The maker's core, asked as the browser asks it."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.learning.course_files.folder import BUNDLED_FOLDERS
from rd_widgets.learning.exercises.kinds import TEACHERS_KINDS
from rd_widgets.teaching.authoring.maker.boxes import changed_data, shown_values
from rd_widgets.teaching.authoring.maker.forms import FORMS
from rd_widgets.teaching.authoring.maker.replies import reply_to
from rd_widgets.teaching.marking.typed_answers import place_for
from tests.teaching.authoring.folders import BRIDGE, MISSION, contents, hand_out, write_course
from tests.teaching.authoring.maker_tab import DOUBLE, TYPED, Tab, rivers, words_of

LESSONS = """
[[lessons]]  # the first
title = "One"
teaches = ["move"]
exercises = [
    "other",  # easy
    "exercises/walk.toml",  # hard
]

[[lessons]]
title = "Two"
exercises = ["first-python/first_steps"]

[groups]
quick = ["walk", "other"]  # mine
"""


def new(folder, kind, /, **values):
    return Tab(folder, kind=kind).type(**{"title": "Mine", **TYPED[kind], **values})


def data_of(folder, name):
    return tomllib.loads((folder / f"exercises/{name}.toml").read_text("utf-8"))


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course", LESSONS, walk=MISSION, other=MISSION)


@pytest.mark.parametrize("kind", TEACHERS_KINDS)
def test_each_kind_is_made_in_a_folder_that_did_not_exist(tmp_path, kind):
    tab = new(folder := tmp_path / "new", kind, title="<b>", name="mine", hints=[{"hint": "<i>"}])
    assert "<b>" in tab.ask("preview")
    assert "<i>" not in json.dumps(tab.reply)
    assert not folder.exists()
    assert "It is ready to hand out" in tab.ask("save")
    exercise = rd.load_course(folder).exercises["mine"]
    assert (exercise.kind, exercise.title, exercise.hints) == (kind, "<b>", ("<i>",))
    assert exercise.mark_text(exercise.right_answer())
    assert "&lt;b&gt;" in reply_to(folder, {"action": "list"})["page"]
    hand_out(folder)


def bundled_files():
    for course in ("example", "first-python"):
        yield from (BUNDLED_FOLDERS / course).glob("exercises/*.toml")


def test_every_box_writes_what_it_shows():
    """Each bundled file is typed into an empty form, and must then fill the form as it did."""
    for file in bundled_files():
        data = tomllib.loads(file.read_text("utf-8"))
        boxes = FORMS[data["kind"]].boxes
        shown = shown_values(boxes, data)
        typed = changed_data(boxes, {"format": 1, "kind": data["kind"]}, shown)
        assert shown_values(boxes, typed) == shown, file.name
        assert typed.keys() <= data.keys(), file.name


def test_saving_what_was_not_touched_changes_no_byte(tmp_path):
    before = contents(rd.new_course(tmp_path).folder)
    for name in rd.load_course(tmp_path).exercises:
        assert "ready to hand out" in Tab(tmp_path, name=name).ask("save")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_and_keys_that_have_no_box_stay(tmp_path, encoding):
    keys = f"{MISSION}# a\nMust_Use = ['if']  # b\nfacts = {{ n = 'gaps' }}\n"
    keys += "hints = [\n'x',  # c\n'y',\n]\n[recipe]\n# d\ncount = 2\nwidths = [45, 50]\n"
    file = write_course(tmp_path, walk=keys) / "exercises/walk.toml"
    before = tomllib.loads(file.read_text())
    file.write_text(file.read_text(), encoding=encoding)
    tab, brief = Tab(tmp_path, name="walk"), "Say '''this'''\nand \\ that \x1b"
    tab.type(brief=brief, must_use="if, while", hints=[{"hint": "x"}, {"hint": "z"}])
    tab.type(recipe=tab.draft["values"]["recipe"] | {"seed": "1"}).ask("save")
    assert re.findall("# (.)", file.read_text()) == list("abcd")
    assert data_of(tmp_path, "walk") == before | {
        "brief": brief,
        "Must_Use": ["if", "while"],
        "hints": ["x", "z"],
        "recipe": before["recipe"] | {"seed": 1, "shape": "line"},
    }


def test_a_misspelt_key_can_be_mended(tmp_path):
    tab = Tab(write_course(tmp_path, walk=f"{MISSION}fact = {{ n = 'gaps' }}"), name="walk")
    assert "It cannot be read" in reply_to(tmp_path, {"action": "list"})["page"]
    assert '"fact"' in tab.ask("save")
    tab.type(other_keys=tab.draft["values"]["other_keys"].replace("fact", "facts")).ask("save")
    assert rd.load_course(tmp_path).exercises["walk"].river_set.facts == {"n": "gaps"}


def test_boxes_that_are_hidden_by_a_choice_leave_the_file(tmp_path):
    tab = new(tmp_path, "order", recipe={"shape": "line", "gaps": "3 - 4", "rivals": "1"})
    tab.ask("save")
    assert data_of(tmp_path, "mine")["recipe"] == {"shape": "line", "gaps": [3, 4], "rivals": 1}
    tab.type(kind="mission", recipe=tab.draft["values"]["recipe"] | {"shape": "maze"}).ask("save")
    assert data_of(tmp_path, "mine")["recipe"] == {"shape": "maze"}
    assert "distractors" not in data_of(tmp_path, "mine")
    tab.type(recipe={"shape": ""}).ask("save")
    assert "recipe" not in data_of(tmp_path, "mine")


def test_each_river_is_drawn_though_another_box_is_wrong(tmp_path):
    code = rd.load_puzzle("leapfrog").share_code()
    typed = rivers("H=o+G", "", code, hidden=["H=o o\n  | |\n  o=o=G"])
    tab = new(tmp_path, "mission", rivers=typed, name="1", other_keys="?", most_lines="x")
    tab.type(recipe={"shape": "bends", "count": "3"}).ask("preview")
    wrong, empty, *drawn = tab.reply["pictures"]["rivers"]
    assert words_of([wrong]).strip().startswith("Gap 2")
    assert [each.count("<svg") for each in (empty, *drawn)] == [0, 1, 1]
    assert tab.reply["pictures"]["recipe"][0].count("<svg") == 3


@pytest.mark.parametrize(
    ("kind", "values", "key", "told"),
    [
        ("mission", {}, "answer", "Your answer passes."),
        ("mission", {}, "starter", "fails, as it should.*told: .*fell in the water"),
        ("mission", {"starter": BRIDGE}, "starter", "passes already"),
        ("mission", {"answer": "move()\nplank()\nmove()\nmove()"}, "answer", "fails.*new river"),
        ("mission", {"answer": "print('<u>')\nwhile 1: pass"}, "answer", "fails.*<u>"),
        ("function", {}, "answer", r"mine\('a'\) +'aa'.*mine\(\[2\]\) +Hidden +\[2, 2\]"),
        ("function", {"starter": DOUBLE[:-4]}, "starter", r"as it should.*mine\(1\) +2 +1"),
        ("plan", {"starter": "def mine(view): return []"}, "starter", "as it should.*River 2"),
        ("puzzle", {"starter": "move A-home"}, "starter", "as it should.*you are at A-home"),
        ("prediction", {}, "options", '✗ +Dry +The answer is "Wet".*✓ +Wet'),
        ("prediction", {"code": "jump("}, "options", '"error"'),
    ],
)
def test_trying_says_what_a_pupil_would_be_told(tmp_path, kind, values, key, told):
    assert re.search(told, new(tmp_path, kind, **values).ask("try", key=key), re.S | re.I)


def test_save_says_what_prove_and_review_say(course):
    tab = new(course, "mission", starter=BRIDGE)
    assert re.search("cannot be handed out yet.*Its answer fails", tab.ask("save"), re.S)
    tab.type(commands="move, plank, at_goal, water_ahead")
    assert re.search("starter already passes.*no lesson has taught", tab.ask("save"), re.S)


@pytest.mark.parametrize(
    ("kind", "values", "box", "told"),
    [
        ("mission", {"title": " "}, "title", "a title first"),
        ("mission", {"name": "../up"}, "name", "not a name"),
        ("mission", {"name": "Walk"}, "name", "already has"),
        ("mission", {"name": "first_steps"}, "name", "already has"),
        ("mission", {"lesson": "new"}, "new_lesson", "a title first"),
        ("mission", {"lesson": "7"}, "", "no longer in the course"),
        ("mission", {"rivers": []}, "rivers", "Add a river"),
        ("mission", {"rivers": rivers("H=G", hidden=["H=o+G"])}, "rivers", "Rivers: "),
        ("mission", {"rivers": rivers("../../secret.toml")}, "rivers", "outside the course"),
        ("mission", {"rivers": [{"river": "H=o=G", "settings": "?"}]}, "rivers", "like this"),
        ("mission", {"recipe": {"shape": "line", "gaps": "9-3"}}, "recipe", "Gaps: "),
        ("mission", {"must_use": "whlie"}, "must_use", 'Must use: .*mean "while"'),
        ("mission", {"other_keys": "title = 'x'"}, "other_keys", "a box of its own"),
        ("mission", {"brief": "x" * 300_000}, "", "256"),
        ("mission", {"hints": "text"}, "hints", "cannot be read"),
        ("function", {"cases": "None"}, "cases", "not a list of arguments"),
        ("function", {"cases": "[" * 999}, "cases", "not a list of arguments"),
        ("function", {"cases": ""}, "cases", "Fill in this box"),
        ("prediction", {"options": [{"option": "a"}]}, "options", "from 2 to 8"),
        ("prediction", {"options": [{"option": "a", "result": "b"}] * 2}, "options", "same result"),
        ("puzzle", {"puzzle": "nowhere"}, "puzzle", "Puzzle: "),
    ],
)
def test_bad_input_names_its_box_and_writes_nothing(course, kind, values, box, told):
    before, tab = contents(course), new(course, kind, **values)
    assert re.search(told, said := tab.ask("save"))
    assert str(course) not in said
    assert tab.reply["box"] == box
    assert contents(course) == before


@pytest.mark.parametrize(
    "request_",
    [
        *(None, [], {}, {"action": "burn"}, {"action": "list", "more": 1}),
        *({"action": "new", "kind": "bot"}, {"action": "save", "base": "=", "values": {}}),
        *({"action": "open", "name": "../course"}, {"action": "save", "values": []}),
        {"action": "delete", "name": "../course", "is_sure": True},
    ],
)
def test_a_request_that_makes_no_sense_is_refused(course, request_):
    before = contents(course)
    assert reply_to(course, request_)["is_refused"]
    assert contents(course) == before


def test_a_new_title_keeps_the_name_and_one_file(tmp_path):
    tab = new(tmp_path, "written")
    tab.ask("save")
    tab.type(title="Yours", name="").ask("save")
    assert list(contents(tmp_path)) == ["course.toml", "exercises/mine.toml"]
    assert data_of(tmp_path, "mine")["title"] == "Yours"


def test_renaming_asks_and_then_moves_the_file_and_mends_the_course(course):
    before, tab = contents(course), Tab(course, name="walk")
    assert "already has" in tab.type(name="other").ask("rename", is_sure=True)
    assert "work on it stays" in tab.type(name="stroll").ask("save")
    assert contents(course) == before
    tab.agree()
    before["exercises/stroll.toml"] = before.pop("exercises/walk.toml")
    before["course.toml"] = re.sub(r'"[\w/]*walk[.\w]*"', '"stroll"', before["course.toml"])
    before["course.toml"] += 'old_names = {stroll = "walk"}'
    assert sorted(contents(course).pop("course.toml").split()) == sorted(
        before.pop("course.toml").split()
    )
    assert before.items() <= contents(course).items()


def test_a_renamed_exercise_keeps_its_work_to_itself(course):
    key = rd.load_course(course).progress_key("walk")
    for name, new_name in (("walk", "stroll"), ("stroll", "amble")):
        Tab(course, name=name).type(name=new_name).ask("rename")
        assert rd.load_course(course).progress_key(new_name) == key
    assert "under its old name" in new(course, "written", name="walk").ask("save")
    Tab(course, name="amble").type(name="walk").ask("rename")
    assert "old_names" not in contents(course)["course.toml"]


def test_a_function_follows_its_new_name(tmp_path):
    tab = new(tmp_path, "function", brief="Write `mine(n)`. It is mine.")
    tab.ask("save")
    assert "ready to hand out" in tab.type(name="twice").ask("rename")
    assert tab.draft["values"]["answer"].startswith("def twice(n)")
    assert tab.draft["values"]["brief"] == "Write `twice(n)`. It is mine."


def test_a_rename_that_fails_half_way_is_undone(course, monkeypatch):
    before, replace = contents(course), Path.replace

    def fail_on_course_file(source, target):
        if target.name == "course.toml":
            raise OSError(28, "No space left")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", fail_on_course_file)
    assert "no space left" in Tab(course, name="walk").type(name="a", title="B").ask("rename")
    assert contents(course) == before


def lessons_of(folder):
    return {e.title: [each.name for each in e.exercises] for e in rd.load_course(folder).lessons}


def test_an_exercise_is_put_in_a_lesson_and_moved(course):
    tab = new(course, "written", lesson="1")
    tab.ask("save")
    assert lessons_of(course) == {"One": ["other", "walk", "mine"], "Two": ["first_steps"]}
    tab.type(lesson="new", new_lesson="Three").ask("save")
    assert lessons_of(course)["Three"] == ["mine"]
    assert tab.draft["values"]["lesson"] == "3"
    tab.type(lesson="").ask("save")
    assert lessons_of(course)["More exercises"] == ["mine"]
    assert re.findall("# (.*)", contents(course)["course.toml"]) == re.findall("# (.*)", LESSONS)


def test_the_first_lesson_leaves_the_comments_of_a_new_course(tmp_path):
    before = contents(rd.new_course(tmp_path, examples=False).folder)["course.toml"]
    new(tmp_path, "written", lesson="new", new_lesson="Loops").ask("save")
    assert contents(tmp_path)["course.toml"].startswith(before)
    assert lessons_of(tmp_path) == {"Loops": ["mine"]}


def test_deleting_asks_and_mends_the_course(course):
    tab = Tab(course, name="walk")
    assert "for good" in tab.ask("delete")
    assert "walk" in rd.load_course(course).exercises
    tab.agree()
    assert lessons_of(course)["One"] == ["other"]
    assert rd.load_course(course).groups == {"quick": ("other",)}
    assert "no exercise of its own" in Tab(course, name="walk").said


def test_a_file_is_replaced_only_after_a_question(course):
    first, second = Tab(course, name="walk"), Tab(course, name="walk")
    first.type(title="First").ask("save")
    assert "changed somewhere else" in second.type(title="Second", name="run").ask("save")
    third = new(course, "written", title="Walk")
    assert "called walk already" in third.ask("save")
    assert data_of(course, "walk")["title"] == "First"
    third.agree()
    assert data_of(course, "walk")["kind"] == "written"
    assert "Rename walk to run?" in second.agree()
    second.agree()
    assert rd.load_course(course).exercises["run"].title == "Second"


@pytest.mark.parametrize("name", ["", "walk"])
def test_a_save_whose_reply_was_lost_can_be_repeated(course, name):
    tab = Tab(course, name=name).type(name="run") if name else new(course, "written")
    tab.type(lesson="new", new_lesson="Three")
    reply_to(course, {**tab.draft, "action": "rename"})
    saved = contents(course)
    assert "Saved as" in tab.ask("rename")
    assert contents(course) == saved


def test_a_draft_outlives_its_file(course):
    draft = Tab(course, name="walk").type(title="Kept").draft
    reply_to(course, {"action": "delete", "name": "walk", "is_sure": True})
    Tab(course, name="walk", base=draft["base"]).type(**draft["values"]).ask("save")
    assert data_of(course, "walk")["title"] == "Kept"


def test_a_pupils_copy_is_refused(tmp_path):
    copy = hand_out(write_course(tmp_path / "own", walk=MISSION)).path
    assert "is a pupils' copy" in Tab(copy, name="walk").said


@pytest.mark.parametrize("kind", ["mission", "function", "plan", "prediction"])
def test_the_teachers_code_runs_in_the_place_that_is_chosen(tmp_path, kind):
    key, witness = "code" if kind == "prediction" else "answer", tmp_path / "ran"
    code = f"import pathlib\npathlib.Path({str(witness)!r}).touch()\n{TYPED[kind][key]}"
    tab = new(tmp_path / "course", kind, **{key: code})
    with place_for(rd.load_course("first-python"), 10, progress=False):
        tab.ask("try", key="answer")
        assert "Saved as" in tab.ask("save")
    assert not witness.exists()
    tab.ask("try", key="answer")
    assert witness.exists()
