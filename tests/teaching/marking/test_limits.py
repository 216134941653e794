"""Hand-ins that would take long to read. benchmarks/hand_ins.py times them."""

import json

import pytest

from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.work.formats import PROGRESS_CODE
from rd_widgets.teaching.marking.reading import read_hand_ins
from tests.teaching.marking.hand_ins import notebook, write, zipped
from tests.teaching.marking.homework import work

MB = 1024 * 1024


def problems(folder, name, content):
    files = read_hand_ins(write(folder, {name: content}), default_course())
    return [file.problem and file.problem.id.partition(".")[2] for file in files]


def code(letters):
    return PROGRESS_CODE.pack(work("x", a="x" * letters))


def with_outputs(outputs):
    data = json.loads(notebook("total_width = 1"))
    data["cells"][0]["outputs"] = outputs
    return json.dumps(data)


@pytest.mark.parametrize(
    ("name", "make", "problem"),
    [
        ("a.txt", lambda: f"{code(MB // 2)} " * 9, "too_much_work"),
        ("a.txt", lambda: f"{code(MB // 2)[:-9]}, " * 9, "too_much_work"),
        ("a.csv", lambda: "Name,Code\n" + f"x,{code(MB // 2)}\n" * 70, "too_much_work"),
        ("a.txt", lambda: "word " * 2 * MB, "too_much_text"),
        ("a.ipynb", lambda: with_outputs([[]] * MB), "too_much_output"),
        ("a.ipynb", lambda: with_outputs(["display_data"] * 501), "too_much_output"),
        ("a.ipynb", lambda: notebook(*["1"] * 5001), "too_many_cells"),
        ("a.ipynb", lambda: notebook("x;" * 10_001), "too_much_typed"),
        ("a.py", lambda: "x," * 50_001, "too_much_typed"),
        ("a.eml", lambda: "\n" * MB, "mail_too_big"),
        ("a.zip", lambda: zipped(dict.fromkeys("abc", " " * 30 * MB)), "zip_too_full"),
    ],
)
def test_it_is_refused_with_one_reason(tmp_path, name, make, problem):
    assert problems(tmp_path, name, make()) == [problem]


def test_a_notebook_that_printed_a_lot_is_read(tmp_path):
    printed = {"output_type": "stream", "text": ["x" * 99 + "\n"] * 100_000}
    assert problems(tmp_path, "a.ipynb", with_outputs([printed])) == [""]


def test_one_row_of_a_form_cannot_cost_the_others_their_marks(tmp_path):
    form = f"Name,Code\nOne,{code(3 * MB)}\nTwo,{code(9)}\n"
    assert problems(tmp_path, "a.csv", form) == ["too_much_work", ""]


def test_a_form_that_cut_every_code_short_says_so_for_each(tmp_path):
    cut = PROGRESS_CODE.pack(work("x", a=str([*range(5000)])))[:4000]
    assert problems(tmp_path, "a.csv", "Name,Code\n" + f"x,{cut}\n" * 300) == ["damaged"] * 300
