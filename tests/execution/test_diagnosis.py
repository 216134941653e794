import re
import time
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rd_widgets.execution.explaining import diagnosis
from rd_widgets.execution.explaining.syntax_errors import first_syntax_error
from rd_widgets.execution.explaining.tokens import parsed
from rd_widgets.execution.guard import ANSWER_LIMITS, run_guarded
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import run_source
from tests.execution.beginners_programs import RIGHT, WRONG

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")

CASES = [(Mistake(kind), *case) for kind, cases in WRONG.items() for case in cases]
SECOND_COURSE = re.compile(r"\b(cards?|view|cells?|import\w*|rounds)\b", re.IGNORECASE)
PIECES = [
    *"()[]{}:;,.=!<>+-*/\\#\"'“–?\t\n\r\f\0 _3xé²",
    *("    ", '"""', "else", "if ", " not ", "def ", "return", "for ", " in ", "move", "f'{", "()"),
]


def error_of(program):
    commands = {
        "move": lambda: None,
        "plank": lambda number=None: None,
        "turn_left": lambda: None,
        "at_goal": lambda: False,
        "water_ahead": lambda: False,
        "gap": lambda: 50,
        "reserve": lambda: [2, 3],
    }
    limits = replace(ANSWER_LIMITS, lines=600)
    return run_guarded(run_source, program, commands, limits=limits).error


@pytest.mark.parametrize(("mistake", "program", "line", "words"), CASES, ids=[c[1] for c in CASES])
def test_a_beginner_is_told_what_to_change_and_where(mistake, program, line, words):
    error = error_of(program)
    assert (error.mistake, error.lines[-1].number) == (mistake, line), error.message
    assert str(error.message).startswith(f"Line {line}: ")
    assert words in str(error.reason)
    assert not SECOND_COURSE.search(str(error.reason))


def test_there_is_one_way_to_ask_whether_python_could_read_the_code():
    unread, ran = error_of("While 1: pass"), error_of("Move()")
    assert unread.mistake is ran.mistake
    assert (unread.is_syntax_error, ran.is_syntax_error) == (True, False)
    assert error_of(" move()").is_syntax_error


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ('print("Gap" int(gap()))', 'Put a comma after "Gap"'),
        ('ans = 3\nprint("It is" ans "wide")', 'Put a comma after "It is"'),
        ("for i int range(3):\n    move()", "as in for i in range(3):"),
        ("notes = 3\nnotes 4", "round brackets"),
    ],
)
def test_a_name_that_python_knows_is_not_taken_for_a_misspelt_keyword(program, words):
    assert words in str(error_of(program).reason)


@pytest.mark.parametrize("program", ["{" * 20_000, "(" * 10_000 + "]" * 10_000], ids=["{", "(]"])
def test_the_longest_unreadable_line_is_explained_within_a_second(program):
    began = time.process_time()
    assert error_of(program).mistake is Mistake.UNMATCHED_BRACKET
    assert time.process_time() - began < 1


def test_the_mistake_nearest_the_top_comes_first():
    assert error_of('if at_goal()\n    move()\nprint("done)').lines[-1].number == 1


def test_a_script_with_cards_still_gets_advice_about_cards():
    error = run_guarded(run_source, "from rd_widgets import move\nplan = [move(east)]").error
    assert error.mistake is Mistake.NAME_WITHOUT_QUOTES


@pytest.mark.parametrize(
    ("name", "guess"),
    [
        *[(name, None) for name in ("cards", "goal", "value", "rival", "frontier")],
        *[("lsit", "list"), ("enumarate", "enumerate"), ("Abs", "abs"), ("ture", "True")],
    ],
)
def test_a_rare_builtin_is_guessed_only_from_a_name_very_like_it(name, guess):
    reason = str(run_guarded(run_source, f"import rd_widgets\nplan = [{name}]").error.reason)
    assert guess in reason if guess else "Did you mean" not in reason


def test_a_module_that_is_called_is_not_taken_for_a_variable():
    error = run_guarded(run_source, "import random\nnumber = random(5)").error
    assert "After random, write a dot" in str(error.reason)


def test_a_cell_is_read_when_python_has_not_kept_it():
    cell = "if 1:\n    a = 1\n  b = 2"
    with pytest.raises(IndentationError) as raised:
        compile(cell, "<tokenize>", "exec")
    assert "under line 2" in str(diagnosis.diagnose(raised.value, cell=cell).reason)
    assert diagnosis.diagnose(raised.value).mistake is Mistake.UNEVEN_INDENT


def test_no_line_of_right_python_is_blamed():
    sources = [path.read_text("utf-8") for path in Path(diagnosis.__file__).parent.glob("*.py")]
    assert [first_syntax_error(each) for each in (*RIGHT, *sources)] == [()] * (4 + len(sources))


@st.composite
def mutants(draw):
    program = draw(st.sampled_from(RIGHT))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(program)))
        end = start + draw(st.integers(0, 5))
        program = program[:start] + draw(st.sampled_from(["", *PIECES])) + program[end:]
    return program


@settings(max_examples=150, derandomize=True, deadline=None)
@given(mutants())
def test_any_slip_gets_a_sentence_and_a_line_of_the_program(program):
    error = error_of(program)
    if not parsed(program):
        assert error.is_syntax_error
    if not (error and error.is_syntax_error):
        assert not first_syntax_error(re.sub(r"\r\n?", "\n", program))
    if error:
        assert 1 <= error.lines[-1].number <= len(re.split(r"\r\n?|\n", program.rstrip("\n")))
        assert str(error.reason).isprintable()
        assert not SECOND_COURSE.search(str(error.reason))
