import re
from html import unescape

import pytest

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.editing.puzzle_edits import with_settings
from rd_widgets.worksheet.pages import answer_key, worksheet
from tests.rivers import CROSSING, MARKED_UP, MARKUP


def test_a_page_has_the_board_the_scripts_and_empty_slots():
    page = worksheet([rd.load_puzzle("leapfrog")])
    assert "<svg" in page
    assert "<td>–</td><td>dragon red</td>" in page
    assert page.count("<td></td>") == 5


def test_the_key_holds_a_solution_and_the_page_does_not():
    answer = answer_key([CROSSING]).partition('<div class="rd-answer">')[2]
    program = re.sub("<.*?>", "", answer.replace("</div>", "\n"))
    assert CROSSING.run(program).slots == 6
    assert "Round 1:</b>" not in worksheet([CROSSING])


def test_the_key_explains_a_card_that_looks_like_a_mistake():
    assert "is there for the dragon to cancel." in answer_key([rd.load_puzzle("leapfrog")])


def test_the_key_says_when_there_is_no_solution():
    assert "There is no solution." in answer_key([with_settings(CROSSING, rounds=1)])


@pytest.mark.parametrize("paper", [worksheet, answer_key])
def test_markup_stays_text(paper):
    page = paper([MARKED_UP])
    assert "<img" not in page
    assert MARKUP in unescape(page)


def test_the_command_writes_two_files_and_overwrites_neither(tmp_path, capsys):
    command = ["worksheet", "leapfrog", "building", "--out", str(tmp_path / "class.html")]
    codes = []
    for _ in range(2):
        with pytest.raises(SystemExit) as ending:
            main(command)
        codes.append(ending.value.code)
    assert codes == [0, 2]
    assert "already exists" in capsys.readouterr().err
    assert ". First bridge" in (tmp_path / "class-answers.html").read_text(encoding="utf-8")
