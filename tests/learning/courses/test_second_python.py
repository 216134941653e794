import pytest

import rd_widgets as rd
from rd_widgets.teaching.authoring.review import review
from tests.teaching.authoring.folders import write_course

COURSE = rd.load_course("second-python")


@pytest.mark.parametrize("name", COURSE.exercises)
def test_it_is_held_to_the_same_proof_as_any_course(name):
    assert review(COURSE.exercises[name], COURSE, strict=True).faults == ()


@pytest.mark.parametrize(
    "keys",
    [
        "kind = 'plan'\nmake_river = 'loops.two_planks'",
        "kind = 'value'\nobjection = 'faults.bluff_objection'",
        "kind = 'written'\nsetup = 'import os'",
    ],
)
def test_a_teachers_folder_cannot_name_python_to_run(tmp_path, keys):
    with pytest.raises(rd.RiverError, match=r"make_river|value|setup"):
        rd.load_course(write_course(tmp_path, own=keys))
