"""A notebook's owner, and outputs of any size."""

import json

import pytest

from rd_widgets.common.files import bundled_folder
from rd_widgets.learning.courses.bundled import BUNDLED, default_course, load_course
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking import reading
from rd_widgets.teaching.marking.notebooks import notebook_answers
from tests.teaching.marking.hand_ins import write

COURSE = default_course()

ONE, TWO = {"name": "Pupil One", "ids": ["a"]}, {"name": "Pupil Two", "ids": ["b"]}


def saved(owner=None, checks=(), printed=""):
    outputs = [{"output_type": "stream", "text": printed}]
    outputs += [
        {"output_type": "display_data", "data": {}, "metadata": {"rd_widgets": {"owner": each}}}
        for each in checks
    ]
    cell = {"cell_type": "code", "outputs": outputs, "source": "total_width = 1"}
    return json.dumps({"cells": [cell], "metadata": {"rd_widgets": {"owner": owner}}}, indent=1)


def read(folder, content, name="a.ipynb"):
    [file] = reading.read_hand_ins(write(folder, {name: content}), COURSE)
    return file


@pytest.mark.parametrize(
    ("owner", "checks", "name", "ids", "other"),
    [
        (ONE, [], "Pupil One", "a", None),
        (None, [ONE], "Pupil One", "a", None),
        (ONE, [{"name": "Dragon", "ids": ["a", "c"]}], "Pupil One", "ac", None),
        ({"name": "", "ids": ["a"]}, [ONE], "Pupil One", "a", None),
        (ONE, [TWO, ONE], "Pupil One", "a", "Pupil Two"),
        (None, [ONE, TWO], "Pupil Two", "b", "Pupil One"),
        (ONE, [{"ids": ["b"]}], "Pupil One", "a", "a pupil with no name"),
        ({"name": 3, "ids": "abc"}, [[], "x", {"ids": [[], None, ""]}], "", "", None),
        ({"name": "a\x1b\n\ud800b", "ids": None}, [], "a b", "", None),
    ],
)
def test_the_owner_is_read_from_the_metadata_and_then_from_checks(
    tmp_path, owner, checks, name, ids, other
):
    file = read(tmp_path, saved(owner, checks))
    assert file.progress == Progress(name, ids=frozenset(ids))
    assert [other in str(note).partition("run by")[2] for note in file.notes] == [True] * bool(
        other
    )


@pytest.mark.parametrize("course", BUNDLED)
def test_an_untouched_lesson_answers_nothing_in_any_course(course):
    lessons = sorted(bundled_folder("notebooks").glob("lessons/*.ipynb"))
    answers = [notebook_answers(load_course(course), json.loads(p.read_bytes())) for p in lessons]
    assert lessons
    assert not any(answers)
