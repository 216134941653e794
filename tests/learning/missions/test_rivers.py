import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rd_widgets as rd
from rd_widgets.learning.missions.pictures import RiverSetup
from rd_widgets.learning.missions.recipes import Between, Recipe, RiverShape
from rd_widgets.learning.missions.session import MissionSession
from tests.learning.missions.rivers import CROSS, place, river

HAND_RULES = [
    "if way_right():\n  turn_right()\n  move()\n elif way_ahead(): move()\n else: turn_left()",
    "turn_right()\n while not way_ahead():\n  turn_left()\n move()",
    "if way_left(): turn_left()\n elif way_ahead(): pass\n elif way_right(): turn_right()\n"
    " else: turn_around()\n move()",
]
SEEDED = settings(max_examples=60, deadline=None, derandomize=True)


def crosses(made, text):
    trace = MissionSession(made).run(text)
    return trace.passed and place(trace) == "goal"


def test_a_line_is_built_as_it_is_drawn():
    position = river("H #*# o =70r= o -55- . - G", reserve=(2, 5)).puzzle.position
    assert position.to_dict() | {"supply": 0} == {
        "pawns": {"red": "A-home", "blue": "A-B"},
        "stones": ["A", "B"],
        "planks": {"A-B": ["wood", 4], "A-home": ["red", 2]},
        "reserves": {"red": [5], "blue": []},
        "supply": 0,
    }
    gaps = {span: position.board.gap(span) for span in position.board.spans}
    assert gaps == {"A-home": 40, "A-B": 70, "B-C": 55, "C-goal": 40}


@pytest.mark.parametrize(
    ("picture", "id"),
    [
        ("H=o=o", "line_ends"),
        ("H=G", "islands"),
        ("H=o=G=o=G", "villages"),
        ("H=oo=G", "bad_gap"),
        ("H=x=o=G", "bad_gap"),
        ("H-91-o=G", "bad_width"),
        ("H-r-o=G", "pawn_in_water"),
        ("H=o-.=G", "plank_without_stone"),
        ("H=o=m=G", "moving_at_end"),
        ("H=o=G\n |", "bad_sign"),
        ("H" + "=o" * 21 + "=G", "too_long"),
    ],
)
def test_a_wrong_picture_is_refused(picture, id):
    with pytest.raises(rd.PuzzleError) as refused:
        river(picture)
    assert refused.value.reason.id == f"river_picture.{id}"


@SEEDED
@given(st.integers(), st.integers(0, 2), st.integers(0, 2), st.booleans(), st.booleans())
def test_every_line_can_be_crossed(seed, standing, moving, dragons, start_on_plank):
    recipe = Recipe(
        "test",
        gaps=Between(2, 12),
        open=Between(0, 5),
        bare=Between(0, 2),
        widths=Between(30, 90),
        rivals=Between(0, standing),
        moving_rivals=Between(0, moving),
        dragons=dragons,
        start_on_plank=start_on_plank,
    )
    made = recipe.unseen(seed)
    assert crosses(made, CROSS), made.picture
    assert rd.load_puzzle(made.puzzle.share_code()).fingerprint == made.puzzle.fingerprint


@SEEDED
@given(st.integers())
def test_a_moving_rival_can_be_waited_for(seed):
    made = Recipe("test", gaps=Between(3, 9), moving_rivals=Between(1, 2)).unseen(seed)
    assert made.puzzle.scripts
    assert crosses(made, "while not at_goal():\n while rival_ahead(): wait()\n move()")


@SEEDED
@given(st.integers(), st.sampled_from(RiverShape), st.sampled_from([(2, 2), (4, 3), (6, 4)]))
def test_every_way_of_keeping_a_hand_on_the_rail_gets_through(seed, shape, size):
    made = Recipe("test", shape, gaps=Between(2, 12), size=size).unseen(seed)
    for rule in HAND_RULES:
        assert crosses(made, f"while not at_goal():\n {rule}"), made.picture


def test_seen_rivers_differ_cover_the_range_and_are_the_same_every_time():
    recipe = Recipe("test", gaps=Between(3, 8), open=Between(2, 2), setup=RiverSetup((5, 6)))
    positions = [each.puzzle.position for each in recipe.seen()]
    assert sorted(len(each.board.spans) for each in positions) == [3, 4, 5, 6, 7, 8]
    assert {len(each.board.spans) - len(each.planks) for each in positions} == {2}
    assert recipe.seen() == recipe.seen()
    assert recipe.unseen(0) not in recipe.seen()
