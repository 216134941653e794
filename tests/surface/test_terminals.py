"""Where no notebook can show a widget, it is words."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

import rd_widgets as rd
from rd_widgets.widgets.base import terminal
from tests.learning.answers.shell import FIRST_CELL, session

NEEDS_NOTEBOOK = "To see this widget, run your code in a Jupyter notebook."
WIDGETS = [
    *("rd.play()", 'rd.play("first-steps")', 'rd.play("first-python")', "rd.free_play()"),
    *('rd.exercise("plank_first")', 'rd.exercise("three_cards")'),
    *("rd.game()", "rd.sandbox()", "rd.my_work()", 'rd.make_mission(rd.new_course("c").folder)'),
    'rd.what_if_program("first-steps", "move A-west", {"planks_per_stone": 4})',
    'rd.what_if_par("first-steps", {"planks_per_stone": 4})',
    'rd.what_if_games("greedy", "random", rules={"planks_per_stone": 4})',
]
PROGRAM = """\
import rd_widgets as rd
total_width = sum(rd.look("total_width").gap(span) for span in ["A-west", "A-B", "B-east"])
rd.check("total_width")
rd.check("first_steps", "move()", course="first-python")
rd.watch("move A-west; move2 east", "first-steps")
rd.whoever_starts("move A-B; move2 east", "race")
rd.any_one_dragon("move east; move2 east", "last_step")
kept = rd.watch("move A-west; move2 east", "first-steps"), rd.play()
""" + "".join(f"{call}\n" for call in WIDGETS)
PRINTED_ONCE = [
    "Passed. ",
    "Not yet. Line 1: The program ended here",
    "You reached east in round 1, slot 2.",
    "A race: your plan works only when Red starts.\nBlue starts. In round 1",
    "Your plan survives 1 of 1 dragon.",
]


@pytest.mark.parametrize(
    "command",
    [["program.py"], ["-i"], ["-m", "IPython", "--simple-prompt", "--HistoryManager.enabled=0"]],
    ids=["script", "prompt", "IPython"],
)
def test_each_call_prints_its_words_once(command, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    # What a notebook starts has its variable, but is no notebook.
    more = {"IPYTHONDIR": str(tmp_path / "ipython"), "JPY_SESSION_NAME": "other.ipynb"}
    run = subprocess.run(
        [sys.executable, *command],
        input=PROGRAM,
        cwd=tmp_path,
        env=os.environ | more,
        capture_output=True,
        text=True,
        check=True,
    )
    assert not re.search(r"<[A-Z]\w+|Traceback", run.stdout + run.stderr)
    assert [run.stdout.count(words) for words in PRINTED_ONCE] == [1] * len(PRINTED_ONCE)
    assert run.stdout.count(NEEDS_NOTEBOOK) == len(WIDGETS)


def one_of_each_kind():
    courses = map(rd.load_course, ["first-python", "second-python"])
    found = {(type(e), e.kind): (c, e.name) for c in courses for e in c.exercises.values()}
    return [pytest.param(course, name, id=name) for course, name in found.values()]


@pytest.mark.parametrize(("course", "name"), one_of_each_kind())
def test_every_kind_of_exercise_prints_its_verdict(course, name, capsys):
    verdict = rd.check(name, "move()", course=course)
    assert capsys.readouterr().out == f"{verdict}\n"
    assert str(verdict) == f"{'Passed' if verdict.passed else 'Not yet'}. {verdict.message}"


def test_a_right_answer_that_cannot_be_marked_says_so(capsys):
    exec("def plank_length(number): return 30 + 10 * number\nrd.check('plank_length')", {"rd": rd})
    assert capsys.readouterr().out.startswith("Right, but not ready to hand in. Your answer works")


def test_a_cell_that_fails_before_its_check_gives_the_reason():
    with session() as notebook:
        notebook.run(FIRST_CELL, 'rd.check("total_width", 1)')
        notebook.run('total_width = 1 / 0\nrd.check("total_width")')
        assert re.match(r"Not yet\. .*(zero|0)", repr(notebook.panels[-1]))


def test_a_pupils_text_stays_text(capsys):
    def plank_length(number):
        raise ValueError("\x1b[2J<b>a & b</b>")

    rd.check("plank_length", plank_length)
    printed = capsys.readouterr().out
    assert "<b>a & b</b>" in printed
    assert "\x1b" not in printed


def test_no_words_can_command_a_terminal_or_fail_in_its_encoding(monkeypatch):
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(encoding="cp1252"))
    assert terminal.terminal_text("\x1b[2Jé\r\n✓") == "?[2Jé?\n?"


def test_a_notebook_gets_the_widget_and_no_words(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "get_ipython", lambda: SimpleNamespace(kernel=object()))
    rd.play("first-steps")
    assert capsys.readouterr().out == ""
    bundle = rd.play("first-steps")._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert NEEDS_NOTEBOOK not in bundle["text/plain"]
