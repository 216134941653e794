from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rd_widgets import graphs
from rd_widgets.learning.plans import trials
from rd_widgets.learning.plans.river_builders import blue, line_river, line_spans, maze_river
from tests.pupil_code import ONE_GAP, plan_of

RACE = line_river(
    "Race", [50] * 3, "move move2", wood=range(3), at="west-A", rivals=blue("B-east", "move A-B")
)


def outcomes(attempts):
    return [(str(tried.label), tried.passed) for tried in attempts]


def test_whoever_starts_tries_each_first_player():
    attempts = trials.whoever_starts("move A-B; move2 east", RACE)
    assert outcomes(attempts) == [("Red starts", True), ("Blue starts", False)]


def test_any_one_dragon_cancels_each_card_that_was_played():
    attempts = list(
        trials.any_one_dragon("plank 3 A-east; move2 A-west; move A-east\nmove east", ONE_GAP)
    )
    assert [tried.cancelled_slot for tried in attempts] == [None, 1, 2, 3, 6]
    assert trials.survival(attempts) == (0, 4)


def test_a_function_can_recover_from_a_dragon_where_a_fixed_program_cannot():
    river = line_river("Walk", [50, 50], "move", wood=[0, 1], rounds=4)
    plan = plan_of("return [move((view.ahead + [view.goal])[0])]")
    assert trials.survival(trials.any_one_dragon(plan, river)) == (3, 3)
    fixed = "move A-west\nmove A-east\nmove east"
    assert trials.survival(trials.any_one_dragon(fixed, river)) == (0, 3)


def test_no_dragon_is_sent_at_a_plan_that_fails_anyway():
    assert outcomes(trials.any_one_dragon("move", ONE_GAP)) == [("No dragon", False)]


def test_code_that_ran_away_is_not_tried_again():
    assert len(trials.until_runaway(trials.whoever_starts(plan_of("while 1: pass"), RACE))) == 1


@given(st.lists(st.integers(30, 90), min_size=2, max_size=8))
def test_a_line_river_has_exactly_the_gaps_asked_for_and_no_other_spans(gaps):
    board = line_river("SourceLine", gaps, "move").position.board
    assert {span: board.gap(span) for span in board.spans} == dict(
        zip(line_spans(len(gaps)), gaps, strict=True)
    )


def test_a_maze_follows_from_its_seed_and_has_no_round_to_spare():
    mazes = [maze_river(Random(seed)) for seed in (1, 1, 2)]
    assert mazes[0] == mazes[1] != mazes[2]
    assert mazes[0].rounds == len(graphs.shortest_way(mazes[0].position, "red")) - 1
