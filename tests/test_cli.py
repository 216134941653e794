"""`check`, `list`, `show` and `--version`."""

import json
import os
import subprocess
import sys

import pytest

import rd_widgets
from rd_widgets.cli import main
from tests.samples import SAMPLES, sample

PUZZLE, PROGRAM = SAMPLES / "puzzle-1.toml", SAMPLES / "program-1.txt"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("puzzle", [PUZZLE, sample("share-code-1.txt")], ids=["file", "code"])
def test_check_exits_with_0_and_tells_the_story(command, puzzle):
    code, out, _ = command("check", puzzle, PROGRAM)
    assert code == 0
    assert "Blue's dragon cancels Red's stone card.\n" in out
    assert out.endswith("Solved! You reached east in round 1, slot 5.\n")


def test_check_exits_with_1_when_not_solved_and_can_print_json(command, tmp_path):
    (tmp_path / "try.txt").write_text("move", encoding="utf-16")
    code, out, _ = command("check", PUZZLE, tmp_path / "try.txt", "--json")
    assert (code, json.loads(out)["outcome"], json.loads(out)["slot"]) == (1, "unfinished", 2)


def test_check_exits_with_2_and_names_the_file_and_line(command, tmp_path):
    path = tmp_path / "try.txt"
    path.write_text("# first try\nmvoe")
    message = f'{path}, line 2: There is no card called "mvoe". Did you mean "move"?\n'
    assert command("check", PUZZLE, path) == (2, "", message)
    assert command("check", PUZZLE, "gone.txt") == (2, "", "There is no file called gone.txt.\n")
    assert command("check", "no-such-river", PROGRAM)[0] == 2


def test_list_gives_every_bundled_puzzle_in_course_order(command):
    code, out, _ = command("list")
    names = [line.split()[0] for line in out.splitlines() if line.startswith(" ")]
    assert (code, names) == (0, rd_widgets.puzzle_names())


def test_show_describes_and_draws_but_overwrites_nothing(command, tmp_path):
    picture = tmp_path / "board.svg"
    code, out, _ = command("show", PUZZLE, "--svg", picture)
    assert code == 0
    assert "Blue's script:\n  wait; dragon red\n" in out
    assert "A-B 3, A-west 2, B-east 3." in out
    assert "<svg" in picture.read_text(encoding="utf-8")
    assert command("show", PUZZLE, "--svg", picture)[0] == 2


def test_version(command):
    assert command("--version")[:2] == (0, f"rd-widgets {rd_widgets.__version__}\n")


def test_a_console_without_accents_gets_no_traceback():
    arguments = [sys.executable, "-m", "rd_widgets", "show", str(PUZZLE)]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = subprocess.run(arguments, env=environment, capture_output=True, check=True)
    assert shown.stdout.startswith(rb"Leapfrog \xe0 deux")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["check", "leapfrog", "move; jump"], "Save the program in a text file"),
        (["list", "dragon"], 'Did you mean "dragons"?'),
        (["show", "1"], "rd-widgets list"),
        (["grade", ".", "--csv", "marks.xlsx"], "must end in .csv"),
    ],
)
def test_a_likely_slip_gets_the_way_out(arguments, advice, command):
    code, _, message = command(*arguments)
    assert code == 2
    assert advice in message
