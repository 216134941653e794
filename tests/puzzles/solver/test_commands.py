from dataclasses import replace

import pytest

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.puzzles.catalogue import load_puzzles


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return run


def test_solve_prints_a_program_that_runs(command):
    code, printed, _ = command("solve", "leapfrog")
    assert code == 0
    assert rd.load_puzzle("leapfrog").run(printed).solved


def test_no_solution_and_not_known_have_their_own_exit_codes(command):
    impossible = replace(rd.load_puzzle("head-start"), rounds=1).share_code()
    assert command("solve", impossible) == (1, "No program solves this puzzle in 1 round.\n", "")
    code, printed, complaint = command("solve", "caterpillar", "--time-limit", "0.001")
    assert (code, printed) == (3, "")
    assert "not known" in complaint


def test_generate_writes_what_python_gives_and_overwrites_nothing(command, tmp_path):
    arguments = ("generate", "--seed", 4, "--rounds", 1, "--count", 2, "--out", tmp_path / "new")
    assert command(*arguments)[0] == 0
    assert load_puzzles(tmp_path / "new") == rd.generate(seed=4, rounds=1, count=2)
    first, second = sorted((tmp_path / "new").iterdir())
    first.unlink()
    second.write_text("mine")
    code, _, complaint = command(*arguments)
    assert (code, first.exists(), second.read_text()) == (2, False, "mine")
    assert "already exists" in complaint


def test_generate_refuses_a_file_for_a_folder(command, tmp_path):
    (tmp_path / "file").touch()
    code, _, complaint = command("generate", "--out", tmp_path / "file")
    assert code == 2
    assert "needs a folder" in complaint
