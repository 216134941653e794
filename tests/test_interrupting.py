"""Stopping slow work in a notebook."""

import pytest

from tests.learning.answers.shell import session
from tests.teaching.marking.hand_ins import write


@pytest.mark.parametrize("call", ["tournament('random', 'greedy', cores=1", "grade(folder"])
def test_an_interrupt_shows_one_line(call, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    shown = []
    with session() as notebook:
        shell = notebook.shell
        shell._showtraceback = lambda kind, error, lines: shown.extend(lines)
        shell.push({"interrupt": interrupt, "folder": write(tmp_path, {"a.py": "total_width = 1"})})
        result = shell.run_cell(f"import rd_widgets as rd\nrd.{call}, progress=interrupt)")
    assert isinstance(result.error_in_exec, KeyboardInterrupt)
    assert [line.startswith("You stopped this") for line in shown] == [True]
