import pytest

import rd_widgets as rd
from rd_widgets.common.errors import RiverError
from rd_widgets.hosting.server.closed_tests.own_papers import as_zip
from rd_widgets.hosting.server.course_zips import unpack
from rd_widgets.learning.courses.bundled import BUNDLED, TESTED_COURSES
from rd_widgets.teaching.authoring.papers import own_paper, paper_files
from rd_widgets.teaching.authoring.proof import prove


@pytest.mark.parametrize("name", [*TESTED_COURSES, "example"])
def test_every_question_can_be_answered_from_its_paper_alone(name, tmp_path):
    course = rd.load_course(name if name in BUNDLED else rd.new_course(tmp_path / "new").folder)
    names = [each.name for each in course.exercises.values() if each.has_own_view]
    paper = own_paper(course, names, "paper:1", "A test", "a seed")
    sent = rd.load_course(unpack(as_zip(paper_files(paper)), tmp_path / "sent"))
    for question in paper.exercises.values():
        seen = sent.exercises[question.name]
        assert (seen.answer, seen.hints) == (None, ())
        if question.answer and question.kind not in ("prediction", "break"):
            assert seen.mark_text(question.answer), question.name


def course_with(tmp_path, numbers):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "course.toml").write_text('format = 1\nid = "c"\ntitle = "C"')
    (tmp_path / "exercises/far.toml").write_text(
        f'format = 1\nkind = "mission"\ntitle = "Far"\nnumbers = {numbers}\n'
        'brief = "Cross $n gaps for $5."\n'
        'recipe = { gaps = "$n", count = 1 }\nallow_fixed_list = true\n'
        'answer = "for step in range(4):\\n    move()"'
    )
    return rd.load_course(tmp_path).exercises["far"]


def test_the_first_numbers_are_used_outside_a_test_and_all_are_proven(tmp_path):
    exercise = course_with(tmp_path, "[{ n = 3 }, { n = 5 }]")
    assert exercise.brief == "Cross 3 gaps for $5."
    assert [str(each)[:26] for each in prove(exercise).faults] == ["With set 2 of its numbers:"]


@pytest.mark.parametrize("numbers", ["[]", "3", "[{ n = 3 }, { m = 4 }]", "[[3]]"])
def test_numbers_of_another_shape_are_refused(tmp_path, numbers):
    with pytest.raises(RiverError, match="numbers"):
        course_with(tmp_path, numbers)


@pytest.mark.parametrize("course", ["first-python", "village-python"])
def test_a_question_with_numbers_has_more_than_one_right_answer(course):
    tests = (each for each in rd.load_course(course).lessons if each.is_test)
    questions = [
        q for test in tests for q in test.exercises if q.kind == "prediction" and q.variants
    ]
    answers = {q.name: {v.options[v.right_answer()] for v in (q, *q.variants)} for q in questions}
    assert questions
    assert [name for name, each in answers.items() if len(each) == 1] == []
