import datetime
import tomllib

import pytest

import rd_widgets as rd
from rd_widgets.puzzles.days import read_day
from rd_widgets.puzzles.difficulty import measure
from rd_widgets.puzzles.solver.daily import LISTED, daily_puzzle, find_draft

LIST = tomllib.loads(LISTED.read_text(encoding="utf-8"))
WEEK = [datetime.date(2027, 1, day) for day in range(4, 11)]
FINGERPRINTS = [
    "c13d7d85562d",
    "74fa446f442a",
    "012f781393b4",
    "1e6f6e6e8522",
    "ad5b93c6b52a",
    "e6fd39007d80",
    "f2724df92348",
]


def test_a_day_keeps_its_puzzle_in_every_release():
    assert [daily_puzzle(day).fingerprint for day in WEEK] == FINGERPRINTS


def test_the_week_gets_harder():
    assert [measure(daily_puzzle(day)) for day in WEEK] == [1, 2, 2, 3, 3, 4, 5]


@pytest.mark.parametrize("day", WEEK[:5], ids=str)
def test_the_list_has_what_a_search_finds(day):
    assert list(find_draft(day)) == LIST[day.isoformat()]


def test_no_listed_day_has_another_days_puzzle():
    assert len({daily_puzzle(read_day(day)).fingerprint for day in LIST}) == len(LIST) > 365


@pytest.mark.parametrize("day", [*LIST][::41])
def test_a_listed_par_is_proven(day):
    puzzle = rd.daily(day)
    assert rd.solve(puzzle).par == puzzle.par


def test_a_day_that_is_not_listed_is_found():
    puzzle = rd.daily(date=datetime.datetime(2040, 1, 2, 9, 30))
    assert (puzzle.name, rd.solve(puzzle).par) == ("daily-2040-01-02", puzzle.par)


@pytest.mark.parametrize("date", ["31/01/2027", "2027-02-30", "", 5, ["2027-01-04"]])
def test_a_bad_date_is_explained(date):
    with pytest.raises(rd.RiverError, match="year, month and day"):
        rd.daily(date)
