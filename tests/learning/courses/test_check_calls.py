import pytest

from rd_widgets.learning.courses.check_calls import call_text, checks_in


@pytest.mark.parametrize(
    "call",
    [
        'rd.check("gap")',
        "rd_widgets.check('gap')",
        'river.check( "gap" )',
        'check("gap")',
        'rd.check(name="gap")',
        'rd.check(\n    "gap",\n    course=".",\n)',
        'rd.check("gap", course=rd.load_course("own"))',
        call_text("check", "gap", 'a "b"'),
    ],
)
def test_a_check_is_found_however_it_is_written_and_whatever_else_is_wrong(call):
    assert checks_in(f"def gap(:\n    return 1\n\nverdict = {call}  # go") == {"gap": call}


@pytest.mark.parametrize(
    "code", ['rd.check("gap", 5)', '# rd.check("gap")', 'spell_check("gap")', "rd.check(gap)"]
)
def test_other_calls_make_no_cell_an_exercises(code):
    assert checks_in(code) == {}
