"""How a question about somebody's work names it."""

import rd_widgets as rd
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.widgets.work.sitting import titles_of
from tests.small_course import write_course


def test_work_goes_by_its_title_where_its_course_is_at_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path))
    keys = "first-python/first_steps", "small/gaps", "elsewhere/count_wide"
    first = rd.load_course("first-python").exercise("first_steps").title
    assert titles_of(Progress.of(*map(Work, keys))) == [first, "Mind the gaps", "count wide"]
