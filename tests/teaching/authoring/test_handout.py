import json
import re
import shutil
import tomllib
import zipfile
from dataclasses import replace

import nbformat
import pytest

import rd_widgets as rd
from rd_widgets.execution.sources import code_lines
from rd_widgets.learning.exercises.kinds import TEACHERS_KINDS
from rd_widgets.learning.exercises.reading import PUBLIC_KEYS, keys_of
from rd_widgets.learning.work.exercise_work import editor_of
from rd_widgets.learning.work.places import FILE_NAME, current_store
from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.teaching.authoring.proof import PROOF_SEEDS
from rd_widgets.teaching.authoring.starting import without_tag
from tests.samples import SAMPLES
from tests.teaching.authoring.folders import (
    BRIDGE,
    MISSION,
    WALK,
    code_of,
    contents,
    exit_code,
    hand_out,
    type_into,
    write_course,
)

RIVER = """# SECRET solution
format = 1
title = "R"
hints = ["{hint}"]
rounds = 2
stones = ["A"]
planks = ["wood 2 A-west", "wood 4 A-east"]
villages = {{ west = [40, 60], east = [{east}, 60] }}
islands = {{ A = [90, 60] }}
you = {{ colour = "red", home = "west", goal = "east" }}
"""


@pytest.fixture
def example(tmp_path):
    return rd.new_course(tmp_path / "week_4").folder


@pytest.fixture
def secretive(tmp_path):
    """Everything that pupils must not get says SECRET, or 157."""
    notebook = nbformat.v4.new_notebook(metadata={"note": "SECRET"})
    notebook.cells = [
        nbformat.v4.new_markdown_cell("![a map](map.svg)"),
        nbformat.v4.new_code_cell("def double(n):\n    ...\n\nrd.check('double', course='.')"),
        nbformat.v4.new_code_cell("SECRET = 1", metadata={"tags": ["teacher"]}),
    ]
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="SECRET")]
    code = SHARE_CODE.pack(RIVER.format(hint="SECRET", east=151))
    strays = ["marks.csv", "class.csv", "hand-ins/one.json", FILE_NAME, "Welcome.ipynb", "a.svg"]
    strays += ["exercises/.ipynb_checkpoints/walk-checkpoint.toml", "exercises/walk.toml~"]
    return write_course(
        tmp_path / "own",
        """files = ["data.txt", "extra.toml"]  # SECRET
        [[lessons]]
        title = "One"
        notebook = "own/Own.ipynb"
        exercises = ["double", "walk"]
        puzzles = ["puzzles/p.toml"]""",
        {
            **dict.fromkeys(strays, "SECRET"),
            **{"data.txt": "1 2", "own/map.svg": "<svg/>", "brief.svg": "<svg/>"},
            "own/Own.ipynb": nbformat.writes(notebook),
            "rivers/seen.toml": RIVER.format(hint="SECRET", east=150),
            "rivers/SECRET.toml": RIVER.format(hint="SECRET", east=157),
            "puzzles/p.toml": RIVER.format(hint="Walk.", east=152),
            "extra.toml": RIVER.format(hint="Walk.", east=153),
        },
        walk=f"""kind = "mission"  # SECRET
        brief = "![a river](brief.svg)"
        rivers = ["rivers/seen.toml", "{code}", {{ river = "H=o=o=G", variables = {{ n = [1] }} }}]
        UNSEEN = ["rivers/SECRET.toml", "H=o=o=o=o=o=o=o=o=o=G"]
        shortcuts = ["SECRET = 1\\nmove()"]
        Answer = '''SECRET = 1\n{WALK}'''""",
        count=f"""kind = "mission"
        prints = true
        reserve = [4, 5, 6]
        facts = {{ n = "gaps" }}
        recipe = {{ open = 1, seed = 157, dragons = true, count = 3 }}
        answer = '''SECRET = n\n{BRIDGE.replace("if", "while")}\nprint(" é", SECRET)'''""",
        maze="""kind = "mission"
        arrive = false
        allow_fixed_list = true
        recipe = { shape = "maze", count = 2 }
        answer = "SECRET = wait()" """,
        double="""kind = "function"
        cases = [[1], [2.5], ["a"], [[1, "b"]]]
        unseen = [[157], ["SECRET"]]
        answer = "def double(SECRET):\\n    return SECRET * 2" """,
        stated="""kind = "prediction"
        question = "Which?"
        code = "print(1)"
        options = { a = "One", b = "Two", c = "Three" }
        answer = "Two"
        why = "SECRET reason" """,
        ran="""kind = "prediction"
        question = "What?"
        code = "print(2)"
        options = ["1", "2"]
        asks = "printed"
        answer = "2"
        why = "SECRET reason" """,
        explain='kind = "written"\nanswer = "SECRET"',
    )


def test_new_starts_a_sound_course_with_every_kind_and_overwrites_nothing(tmp_path, capsys):
    mine = tmp_path / "first python/puzzles/one_plank_short.toml"
    mine.parent.mkdir(parents=True)
    mine.write_text(RIVER.format(hint="Mine.", east=150))
    folder = mine.parents[1]
    assert exit_code("new", folder) == 0
    course = rd.load_course(folder)
    assert (without_tag(course.id), course.title) == ("my-first-python", "First python")
    assert rd.load_course(rd.new_course(tmp_path / "other/first python").folder).id != course.id
    assert {each.kind for each in course.exercises.values()} == set(TEACHERS_KINDS)
    assert "Mine." in mine.read_text()
    (folder / "exercises/count_wide.toml").unlink()
    before = contents(folder)
    assert exit_code("new", folder) == 0
    assert contents(folder) == before
    assert exit_code("new", mine) == 2
    assert "is a file" in capsys.readouterr().err


def test_the_examples_need_no_warning_and_their_comments_are_true(example):
    assert hand_out(example).warnings == ()
    file = example / "course.toml"
    file.write_text(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", file.read_text()))
    assert hand_out(example).exercises == 12
    assert list(rd.load_course(example.parent / "copy").groups) == ["support", "stretch"]


def test_the_copy_holds_nothing_secret_and_no_stray_file(secretive):
    assert hand_out(secretive).warnings == ()
    copy = contents(secretive.parent / "copy")
    assert {name for name in copy if not name.startswith("exercises/")} == {
        *("course.toml", "Welcome.ipynb", "Lesson-2.ipynb", "own/Own.ipynb", "own/map.svg"),
        *("brief.svg", "data.txt", "extra.toml", "puzzles/p.toml", "rivers/seen.toml"),
    }
    text = "\n".join([*copy, *copy.values()])
    text += "".join(map(SHARE_CODE.unpack, re.findall(r'"(RD1[^"]+)"', text)))
    text = re.sub(r'"[0-9a-f]{8,}"', "", text)  # versions, fingerprints and seals
    for secret in ("SECRET", "157", "o=o=o=o=o=o=o=o=o", "at_goal", "recipe", "unseen"):
        assert secret not in text
    assert "east = [151, 60]" in text
    for name in copy.keys() - {"course.toml"}:
        if name.startswith("exercises/"):
            assert not {"answer", "why", "lines"} & tomllib.loads(copy[name]).keys()


def test_the_copy_gives_the_teachers_verdicts_on_what_pupils_see(secretive):
    own, copy = rd.load_course(secretive), rd.load_course(hand_out(secretive).path)
    assert list(copy.exercises) == list(own.exercises)
    for name, exercise in own.exercises.items():
        tries = [exercise.answer, WALK, BRIDGE, "def double(n):\n    return 2", "move A-west"]
        for answer in filter(None, [*tries, *getattr(exercise, "options", ())]):
            theirs, ours = copy.exercises[name].mark(answer), exercise.mark(answer)
            assert (theirs.passed, theirs.message) == (ours.passed, ours.message)
        assert copy.exercises[name].answer is None
        if exercise.kind == "mission":
            assert not copy.exercises[name].river_set.unseen(PROOF_SEEDS)
    assert copy.exercises["count"].rivers == own.exercises["count"].rivers
    assert copy.exercises["maze"].rivers == own.exercises["maze"].rivers
    assert copy.exercises["stated"].mark("b").message == "SECRET reason"


def test_every_key_is_either_for_pupils_or_known_to_be_left_out():
    left_out = {
        "answer",
        "paper_brief",
        "shortcuts",
        "unseen",
        "recipe",
        "why",
        "distractors",
        "lines_hint",
    }
    rewritten = {"rivers", "river", "reserve", "puzzle", "asks"}
    rewritten |= {"printed", "lines", "expected", "sealed", "worded", "wording", "must_matter"}
    kinds = TEACHERS_KINDS.values()
    keys = {key for kind in kinds for key in {*keys_of(kind)} - {*PUBLIC_KEYS, *kind.public_keys}}
    assert keys == left_out | rewritten | {"allow_fixed_list", "must_match"}


def test_lines_go_out_only_where_wanted_and_never_in_order(tmp_path):
    order = f"kind = 'order'\nrivers = ['H=o=G', 'H=o=o=G']\nanswer = '''{WALK}'''\n"
    exercises = {"two": order, "more": order + "distractors = ['jump()']"}
    exercises |= {"plain": MISSION, "hinted": MISSION + "lines_hint = true"}
    own = rd.load_course(write_course(tmp_path / "own", **exercises))
    copy = rd.load_course(hand_out(own.folder).path)
    assert copy.exercises["plain"].lines_to_order() == ()
    for name in ("two", "more", "hinted"):
        lines = copy.exercises[name].lines_to_order()
        assert lines == own.exercises[name].lines_to_order()
        assert lines != code_lines(own.exercises[name].answer)
    assert copy.exercises["more"].distractors == ()
    mission = own.exercises["hinted"]
    other = replace(mission, answer="move()\nwhile not at_goal():\nplank()\nif water_ahead():")
    assert other.lines_to_order() == mission.lines_to_order(), "the shuffle could be undone"


def test_every_fault_is_given_at_once_and_nothing_is_written(tmp_path, capsys):
    folder = write_course(
        tmp_path / "own",
        "files = ['exercises/fine.toml']\n[[lessons]]\ntitle = 'L'\nnotebook = 'n.ipynb'",
        {
            "n.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": BRIDGE}]}),
            "p.toml": RIVER.format(hint="", east=150).replace(
                '"east" }', '"east", hand = "jump" }'
            ),
        },
        fine=MISSION,
        both=f"kind = 'mission'\nrivers = ['H=o=G']\nanswer = 'move()'\nstarter = '''{WALK}'''",
        hidden=f"kind = 'mission'\nrivers = 'H=o=G'\nunseen = 'H-o=G'\nanswer = '''{WALK}'''",
        typo="kind = 'mission'\nrivres = []",
        broken="kind = ",
        none="kind = 'mission'\nrivers = ['H=o=G']",
        odd="kind = 'function'\ncases = [1]\nanswer = 'def odd(n): return range(n)'",
        stuck="kind = 'puzzle'\npuzzle = 'p.toml'",
    )
    assert exit_code("handout", folder, "--out", tmp_path / "copy") == 2
    said = capsys.readouterr().err
    for words in (
        *("both: Its answer fails", "both: Its starter already passes", "hidden: Its answer fails"),
        *("rivres", "broken.toml", "none: It has no answer", "odd: Its answer gives"),
        *("stuck: This puzzle has no solution", "holds the answer to fine", "must not get"),
    ):
        assert words in said
    assert not (tmp_path / "copy").exists()


def test_warnings_do_not_stop_it(tmp_path):
    plan = "def go(view):\n    return [[move(s)] for s in [*view.ahead, view.goal]]"
    folder = write_course(
        tmp_path / "own",
        "[groups]\na = ['fixed', 'go', 'told']",
        fixed=f"kind = 'mission'\nrivers = ['H=o=G', 'H=50=o=G']\nanswer = '''{WALK}'''",
        go=f"kind = 'plan'\nrivers = ['H=o=G']\nhand = 'move'\nanswer = '''{plan}'''",
        told=f"{MISSION}hints = ['''```\n{BRIDGE}\n```''']",
        spare=MISSION,
    )
    starts = ["fixed: A fixed list", "go: A fixed list", "told: Its brief", "No group is set spare"]
    warnings = hand_out(folder).warnings
    assert [each[: len(start)] for each, start in zip(warnings, starts, strict=True)] == starts


def test_handing_out_again_keeps_work_and_takes_back_what_is_now_secret(example):
    copy = hand_out(example).path
    type_into(copy / "Lesson-1.ipynb", "    ...\n", "    mine = 1\n")
    (copy / FILE_NAME).write_text("saved")
    worked = contents(copy)
    assert "somebody's work" in hand_out(example).warnings[0]
    assert contents(copy) == worked
    (example / "exercises/find_the_cards.toml").unlink()
    (example / "exercises/more.toml").write_text(f"format = 1\ntitle = 'More'\n{MISSION}")
    assert "Lesson-1 (version 2).ipynb" in hand_out(example).warnings[0]
    now = contents(copy)
    assert worked.keys() - now.keys() == {
        *("exercises/find_the_cards.toml", "puzzles/one_plank_short.toml")
    }
    assert now.keys() - worked.keys() == {"exercises/more.toml", "Lesson-1 (version 2).ipynb"}
    assert (now["Lesson-1.ipynb"], now[FILE_NAME]) == (worked["Lesson-1.ipynb"], "saved")
    assert "more" in rd.load_course(copy).exercises


def test_it_writes_over_nothing_but_its_own_copy(example, tmp_path):
    other = write_course(tmp_path / "other", walk=MISSION)
    hand_out(other, "others")
    for name in ("notes.txt", "notes.zip"):
        (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    for out in ("week_4", ".", "week_4/exercises", "other", "others", "notes.txt", "notes.zip"):
        with pytest.raises(rd.RiverError, match="Nothing was handed out"):
            hand_out(example, out)
    with pytest.raises(rd.RiverError, match="is a pupils' copy"):
        hand_out(tmp_path / "others", "again")
    assert contents(tmp_path) == before


def test_a_zip_is_replaced_only_while_it_holds_no_work(example):
    hand_out(example, "class.zip")
    path = hand_out(example, "class.zip").path
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(f"class/{FILE_NAME}", "saved")
    with pytest.raises(rd.RiverError, match="not an untouched copy"):
        hand_out(example, "class.zip")


def test_a_renamed_copy_works_from_any_of_its_folders(example, tmp_path, monkeypatch):
    shutil.unpack_archive(hand_out(example, "class.zip").path, tmp_path)
    mine = (tmp_path / "class").rename(tmp_path / "my work")
    (mine / "Welcome.ipynb").rename(mine / "Mine.ipynb")
    (deep := mine / "a/b/c/d").mkdir(parents=True)
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
    for here, notebook in ((mine, ""), (deep, ""), (tmp_path, str(mine / "Mine.ipynb"))):
        monkeypatch.chdir(here)
        monkeypatch.setenv("JPY_SESSION_NAME", notebook)
        assert rd.check("bridge_the_gaps", BRIDGE, course=".")
        assert current_store().file.path == mine / FILE_NAME
    monkeypatch.delenv("JPY_SESSION_NAME")
    with pytest.raises(rd.RiverError, match="needs the folder that it came in"):
        rd.load_course(".")
    before = contents(mine)
    assert exit_code("lab", mine, "--copy-only") == 0
    assert contents(mine) == before


def test_each_group_has_a_notebook_of_just_its_work(example, monkeypatch):
    with (example / "course.toml").open("a") as file:
        file.write('[groups]\n"9 \\"b\\"" = ["count_wide", "can_you_tell"]\nc = "cross_any_river"')
    monkeypatch.chdir(copy := hand_out(example).path)
    first, *rest = code_of(copy / "Group-9-b.ipynb")
    panel = eval(first.split("\n")[1])
    assert re.findall(r'data-action="open" data-value="(\w+)"', panel.screen.page) == [
        *("can_you_tell", "count_wide")
    ]
    assert re.findall(r'rd\.check\("(\w+)', "".join(rest)) == ["count_wide"]
    assert "(Group-c.ipynb)" in (copy / "Welcome.ipynb").read_text()
    with pytest.raises(rd.RiverError, match="sets nothing to a group"):
        rd.play(".", group="d")


def test_bundled_exercises_come_with_their_cells(tmp_path, monkeypatch):
    names = ["second-python/two_planks", "pathfinder", "first-python/first_steps", "loop_prints"]
    own = write_course(tmp_path / "own", f"[[lessons]]\ntitle = 'L'\nexercises = {names}")
    monkeypatch.chdir(copy := hand_out(own).path)
    assert "](pictures/two-planks.svg)" in (copy / "Lesson-1.ipynb").read_text()
    assert (copy / "pictures/two-planks.svg").exists()
    imports, _, *cells, _ = code_of(copy / "Lesson-1.ipynb")
    assert "move2" in imports
    assert cells.pop(1) == "import networkx as nx"
    assert [rd.load_course(own).is_starter(cell) for cell in cells] == [True, True, False, False]
    assert all('course="."' in cell for cell in cells)


def test_marking_knows_untouched_starters_whole_copies_and_plans_from_the_widget(example, tmp_path):
    course, copy = rd.load_course(example), hand_out(example).path
    one, two = (shutil.copytree(copy, tmp_path / "in" / f"Pupil {n}") for n in ("One", "Two"))
    type_into(one / "Lesson-1.ipynb", "    ...\n", "    count = sum(g > limit for g in gaps)\n")
    plan = course.exercises["cross_any_river"].answer
    editor = editor_of(Store(two / FILE_NAME), course, course.exercise("cross_any_river"))
    editor.run(plan, True, "")
    book = rd.grade(tmp_path / "in", course=example, progress=False)
    tried = {
        row.name: {
            task.name: mark.passed
            for task, mark in zip(book.tasks, row.marks, strict=True)
            if mark.passed is not None
        }
        for row in book.rows
    }
    assert tried == {"Pupil One": {"count_wide": True}, "Pupil Two": {"cross_any_river": True}}
    assert not [note for row in book.rows for note in row.notes if ".toml" in str(note)]


def test_work_in_a_teachers_own_notebook_is_not_taken_for_a_starter(secretive):
    copy = hand_out(secretive).path
    [starter] = code_of(copy / "own/Own.ipynb")
    type_into(copy / "own/Own.ipynb", "...", "return n + n")
    for course in map(rd.load_course, (secretive, copy)):
        assert course.is_starter(starter)
        assert not course.is_starter(starter.replace("...", "return n + n"))
        assert not course.is_starter("SECRET = 1")


def test_a_course_is_the_same_until_one_of_its_files_changes(secretive):
    course = rd.load_course(secretive)
    (secretive / "marks.csv").write_text("other")
    assert rd.load_course(str(secretive / "rivers/..")) is course
    for name, old, new in (
        ("course.toml", '"W"', '"X"'),
        ("exercises/explain.toml", '"T"', '"U"'),
        ("rivers/seen.toml", "150", "149"),
        ("puzzles/p.toml", "152", "151"),
        ("own/Own.ipynb", "a map", "a cap"),
    ):
        (secretive / name).write_text((secretive / name).read_text().replace(old, new))
        before, course = course, rd.load_course(secretive)
        assert course is not before
    (secretive / "exercises/explain.toml").unlink()
    assert "explain" not in rd.load_course(secretive).exercises


def test_a_picture_goes_along_by_a_windows_path_and_an_impossible_one_is_warned_of(tmp_path):
    brief = f"![](pictures\\a.png) ![](%00.png) ![]({'a' * 300}.png)"
    task = f"kind = 'written'\nbrief = '{brief}'"
    done = hand_out(write_course(tmp_path / "own", files={"pictures/a.png": "A"}, task=task))
    assert contents(done.path)["pictures/a.png"] == "A"
    assert ["will not see the picture" in each for each in done.warnings] == [True, True]


def test_a_copy_of_format_1_still_opens():
    copy = rd.load_course(SAMPLES / "copy-1")
    assert copy.exercises["stated"].mark("b").message == "Two is the only even one."
    assert not copy.exercises["stated"].mark("a")
    assert copy.exercises["double"].mark("def double(n): return n + n")
    assert copy.exercises["walk"].mark(f"{WALK}\nprint(n)")


def test_a_folder_of_format_1_and_its_copy_still_open_and_mark_alike():
    own, copy = (rd.load_course(SAMPLES / name) for name in ("course-1", "course-1-copy"))
    for course in (own, copy):
        assert [[each.kind for each in lesson.exercises] for lesson in course.lessons] == [
            ["mission", "mission", "order", "prediction"],
            ["mission", "function", "plan", "written", "puzzle", "puzzle"],
        ]
        assert course.groups == {"support": ("bridge", "maze", "sort", "guess", "explain")}
        assert course.exercises["guess"].mark("falls").message == "The second gap has no plank."
        for name in ("bridge", "maze", "sort", "double", "cross", "explain", "click"):
            exercise = course.exercises[name]
            assert exercise.mark(own.exercises[name].answer, [1])
            assert not exercise.mark(exercise.starter)
    for name in ("bridge", "maze", "cross"):  # the copy has the rivers that its recipe drew then
        assert own.exercises[name].river_set.seen == copy.exercises[name].river_set.seen


def test_prove_and_handout_tell_the_teacher_the_same(tmp_path, capsys):
    function = "kind = 'function'\ncases = [[1]]\nanswer = 'def {}'"
    guess = "kind = 'prediction'\nquestion = 'Q'\ncode = 'print(1 + 2)'\nanswer = '12'\noptions = "
    stuck = RIVER.format(hint="", east=150).replace('"east" }', '"east", hand = "jump" }')
    strays = {"exercises/typed.toml.txt": MISSION, "above.toml": MISSION, "p.toml": stuck}
    folder = write_course(
        tmp_path / "own",
        files=strays | {"exercises/slip.toml.bak": MISSION, "exercises/notes.txt": "My notes"},
        slip=f"{guess}['3', '12']",
        other=f"{guess}['12', '21']",
        shows=function.format("shows(n): print(n)"),
        two=function.format("two(a, b): return a"),
        stuck="kind = 'puzzle'\npuzzle = 'p.toml'",
    )
    out = tmp_path / "copy"
    assert (exit_code("prove", folder), exit_code("handout", folder, "--out", out)) == (1, 2)
    proved, refused = capsys.readouterr()
    for words in ("returns nothing", "wrong number of values", "has no solution"):
        assert (words in proved, words in refused) == (True, True)
    assert "Tell your teacher" not in proved + refused
    for name in ("shows", "two", "stuck"):
        (folder / f"exercises/{name}.toml").unlink()
    warnings = hand_out(folder).warnings
    assert [each.split()[0] for each in warnings] == [
        "above.toml",
        "exercises/typed.toml.txt",
        "slip:",
    ]
    assert all(each.removeprefix("slip: ") in proved for each in warnings)
    assert exit_code("prove", out) == 2
    assert "is a pupils' copy" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("all_stones = True", "small letters"),
        ("cases = [(1, 2)]", "square brackets"),
        ("cases = [\n  (1, 2),\n]", "square brackets"),
        ('rivers = ["rivers\\a.toml"]', "backslash"),
        ("answer = '''\nmove()", "three quotes"),
        ('answer = """\nmove()', "three quotes"),
        ("Top set = ['a']", "needs quotes"),
        ("brief = It is true", "text in quotes"),
    ],
)
def test_what_is_python_but_not_toml_is_named(tmp_path, typed, advice):
    with pytest.raises(rd.RiverError, match=advice):
        hand_out(write_course(tmp_path / "own", a=typed))


def test_a_borrowed_exercise_has_one_heading(tmp_path):
    lesson = "[[lessons]]\ntitle = 'L'\nexercises = ['long_walk']"
    text = (hand_out(write_course(tmp_path / "own", lesson)).path / "Lesson-1.ipynb").read_text()
    assert ("has no loop" in text, "## Investigate" in text) == (True, False)


PLANK_LENGTH = "second-python/plank_length"


def borrowing(tmp_path, *lessons, groups=""):
    text = "".join(f"[[lessons]]\ntitle = 'L'\nexercises = {names}\n" for names in lessons)
    return write_course(tmp_path / "own", f"{text}[groups]\n{groups}")


@pytest.mark.parametrize(
    ("names", "groups", "says"),
    [
        (["measured_bridge"], "", "add second-python/plank_list before measured_bridge"),
        (["best_plank"], "", "add second-python/plank_length"),
        ([PLANK_LENGTH, "shortest_plank", "thrifty", "cross_gap"], "", "move cross_gap before"),
        (["plank_list", "measured_bridge"], "g = ['measured_bridge']", "give it plank_list too"),
    ],
)
def test_a_borrowed_exercise_needs_its_helpers_before_it(tmp_path, capsys, names, groups, says):
    own = borrowing(tmp_path, names, groups=groups)
    with pytest.raises(rd.RiverError, match=says):
        hand_out(own)
    assert exit_code("prove", own) == 1
    report = capsys.readouterr().out
    assert (says in report, report.count("FAULT")) == (True, 1)


def test_a_helper_that_is_only_on_offer_may_be_left_out(tmp_path):
    own = borrowing(tmp_path, [PLANK_LENGTH, "shortest_plank", "cross_gap", "thrifty"])
    assert hand_out(own).warnings == ()


def test_a_helper_in_another_lessons_notebook_is_a_warning(tmp_path):
    [warning] = hand_out(borrowing(tmp_path, ["plank_list"], ["measured_bridge"])).warnings
    assert "notebook of lesson 1" in warning


@pytest.mark.parametrize("name", ["my_edges", "total_width", "plank_list", "measured_bridge"])
def test_the_cell_above_a_borrowed_exercise_draws_its_river(tmp_path, monkeypatch, name):
    own = borrowing(tmp_path, list(dict.fromkeys(["plank_list", name])))
    monkeypatch.chdir(copy := hand_out(own).path)
    imports, *_, setup, _, _ = code_of(copy / "Lesson-1.ipynb")
    above, _, last_line = f"{imports}\n{setup}".rpartition("\n")
    exec(above, names := {})
    assert eval(last_line, names)._repr_svg_() == rd.look(name)._repr_svg_()
