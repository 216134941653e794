import datetime

import pytest

import rd_widgets as rd
from rd_widgets.puzzles import days
from rd_widgets.widgets.puzzles import picker
from tests.widgets.driving import control, parts, press, text_of

TUESDAY = datetime.date(2027, 1, 5)


@pytest.fixture(autouse=True)
def on_tuesday(monkeypatch):
    for module in (days, picker):
        monkeypatch.setattr(module, "today", lambda: TUESDAY)


def solve(date):
    widget = rd.play(puzzle := rd.daily(date), rd.solve(puzzle))
    widget.run()
    return widget


@pytest.mark.parametrize(
    ("solved", "streak"),
    [((), 0), ((5,), 1), ((4,), 1), ((3,), 0), ((2, 3, 4), 3), ((2, 4, 5), 2), ((5, 6, 7), 1)],
)
def test_a_streak_runs_up_to_today_or_yesterday(solved, streak):
    assert days.streak({f"daily-2027-01-0{day}" for day in solved}) == streak


def test_the_result_comes_once_it_is_solved_and_spoils_nothing():
    assert "rd-hidden" in rd.play(rd.daily())._daily.widget._dom_classes
    solve("2027-01-04")
    widget = solve(None)
    assert "rd-hidden" not in widget._daily.widget._dom_classes
    assert control(widget, "Share").value == (
        "River Dragons, 2027-01-05: ★★★ with 0 hints. Difficulty: 2 of 5. Solved in a row: 2 days."
    )


def test_the_picker_has_a_tile_for_today_and_reopens_it():
    solve("2027-01-04")
    widget = rd.play(resume=False)
    press(widget, "Daily puzzle")
    assert "Solved in a row: 1 day." in text_of(widget)
    assert control(widget, "Monday\n★★★")
    press(widget, "Today\n☆☆☆")
    widget.program = "stone B"
    assert widget._open.puzzle.fingerprint == rd.daily().fingerprint
    assert str(rd.play().program) == "stone B"
    press(widget, "‹ All puzzles")
    assert control(widget, "Today\nbegun")


def test_a_teachers_folder_has_no_daily_tab():
    def labels(widget):
        return [getattr(part, "description", "") for part in parts(widget)]

    assert "Daily puzzle" not in labels(rd.play("dragons"))
    assert "Daily puzzle" in labels(rd.play())


def test_after_yesterdays_puzzle_welcome_opens_at_the_list_of_days():
    solve("2027-01-04")
    assert control(rd.play(start="first-bridge", resume=True), "Today\n☆☆☆")
