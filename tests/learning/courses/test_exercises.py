import subprocess
import sys

import pytest

import rd_widgets as rd
from rd_widgets.learning.courses.bundled import default_course
from rd_widgets.learning.exercises.kinds.function import FunctionExercise
from rd_widgets.learning.exercises.kinds.plan import Plan
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer
from rd_widgets.learning.plans.attempts import attempt
from rd_widgets.teaching.marking import notebooks
from tests.learning.courses.answers import answers_in, model_answers, starters
from tests.pupil_code import written
from tests.teaching.marking.hand_ins import lesson_cells

COURSE = default_course()

UNSEEN = range(1000, 1008)


def each(*kinds, but=()):
    chosen = [
        e for e in COURSE.exercises.values() if isinstance(e, kinds) and not isinstance(e, but)
    ]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def test_there_are_ten_lessons_with_forty_exercises_besides_the_predictions():
    listed = [exercise for lesson in COURSE.lessons for exercise in lesson.exercises]
    assert len(COURSE.lessons) == 10
    assert len(listed) == len(COURSE.exercises)
    assert not COURSE.exercises.keys() & set(rd.puzzle_names())  # rd.look takes either kind of name
    assert sum(not isinstance(exercise, Prediction) for exercise in listed) >= 40
    assert all(
        isinstance(exercise, CardPuzzle | Prediction | WrittenAnswer)
        for exercise in COURSE.lessons[0].exercises
    )


def test_the_course_needs_no_widgets():
    script = "import sys, rd_widgets as rd; rd.look('long_walk'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rd_widgets.content.courses.second-python.hooks.strategy" in modules
    assert "ipywidgets" not in modules


@each(object)
def test_the_model_answer_passes_on_unseen_rivers(exercise):
    verdict = exercise.mark(model_answers()[exercise.name], UNSEEN)
    assert verdict.passed, verdict.message


@each(object, but=Prediction)
def test_the_starter_does_not_pass(exercise):
    starter = exercise.starter if isinstance(exercise, CardPuzzle) else starters()[exercise.name]
    verdict = exercise.mark(starter)
    assert not verdict.passed
    assert verdict.mistake
    assert verdict.message


@each(object, but=WrittenAnswer)
def test_an_answer_of_any_wrong_kind_gets_a_verdict(exercise):
    values = [None, 7, "east", [], [[]], [[[1], {}]], {"west": [0]}, [1, "2", None], float("nan")]
    for value in values:
        assert not exercise.mark(value).passed
        assert not exercise.mark(lambda *_, value=value: value).passed


@each(Plan)
def test_no_fixed_list_of_cards_that_crosses_one_river_crosses_them_all(exercise):
    for number in range(1, exercise.river_count + 1):
        model = attempt(
            model_answers()[exercise.name], exercise.river(number), once=not exercise.each_round
        )
        assert model.passed
        assert not exercise.mark(lambda _, cards=model.program: cards).passed


@each(Plan)
def test_leaving_out_the_choices_is_no_way_round_a_challenge(exercise):
    model = attempt(
        model_answers()[exercise.name], exercise.river(), once=not exercise.each_round
    ).program
    bare = [[card.name for card in cards] for cards in model]
    assert not exercise.mark(lambda _: bare).passed


def test_unseen_rivers_catch_an_answer_that_has_learnt_the_seen_ones():
    exercise, model = COURSE.exercise("long_walk"), model_answers()["long_walk"]
    views = [rd.look("long_walk", number) for number in range(1, exercise.river_count + 1)]
    learnt = {str(view.gaps): model(view) for view in views}
    assert exercise.mark(lambda view: learnt[str(view.gaps)]).passed
    verdict = exercise.mark(lambda view: learnt[str(view.gaps)], UNSEEN)
    assert verdict.message.startswith("A new river.")
    assert verdict.position is not None


@each(CardPuzzle)
def test_par_is_proven_and_the_model_answer_meets_it(exercise):
    assert rd.solve(exercise.puzzle).par == exercise.puzzle.par
    assert exercise.puzzle.run(model_answers()[exercise.name]).slots == exercise.puzzle.par


@each(Prediction)
def test_exactly_one_option_is_true(exercise):
    assert sum(exercise.mark(option).passed for option in exercise.options) == 1


def test_the_greedy_starter_crosses_some_mazes_and_paces_to_and_fro_in_others():
    attempts = COURSE.exercise("pathfinder").mark(starters()["pathfinder"]).attempts
    trapped = [tried for tried in attempts if not tried.passed]
    assert 0 < len(trapped) < len(attempts)
    assert all(len(set(tried.program.cards)) < len(tried.program.cards) for tried in trapped)


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("total_width", "plan = '170'", "no quotes"),
        ("plank_list", "plan = [50, 70, 60]", "not its length"),
        ("plank_list", "plan = [2, 3, 3]", "too short"),
        ("plank_list", "plan = [2, 5, 3]", "shorter one would reach"),
        ("shortest_plank", "plan = lambda gap: (gap - 20) // 10", "(60) gave 4"),
        ("test_planks", "def plan(f):\n    assert f(45) == 3", "the test is wrong"),
        ("my_edges", "plan = [['west', 'east']]", "not an edge"),
        ("my_edges", "plan = [['west', 'Z']]", 'no place "Z"'),
        ("ripple", "plan = lambda graph, start: [start]", "never visited"),
        ("distances", "plan = lambda graph, start: dict.fromkeys(graph, 0)", "its distance is"),
        ("distances", "from networkx import shortest_path_length as plan", "yourself"),
        ("find_route", "plan = lambda graph, start, goal: [start, goal]", "no plank could"),
        ("deadlock", "plan = 'plank 1; move2; stone A; stone2 B C'", "Blue got all three"),
        ("deadlock", "plan = 'stone2 A B; plank 1; stone C; move2'", "Red starts. Red got all"),
        ("deadlock", "plan = 'stone2 A B'", "Play all 4 cards"),
        ("long_walk", "plan = lambda view: [move(s) for s in view.ahead]", "brackets of its own"),
        ("two_away", "plan = lambda graph, start: list(graph[start])", "distance from west is 1"),
        ("total_width", "plan = 115", "only two of the gaps"),
        ("river_width", "plan = lambda view: 170", 'river_width(rd.look("river_width", 1)) gave'),
        ("legal_bot", "plan = lambda view: ['move']", "needs 5"),
        ("my_bot", "def plan(view):\n    while True: pass", "Line 2: This did not end"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(name, source, words):
    assert words in COURSE.exercise(name).mark(written(source)).message


def test_a_search_is_recorded_in_the_order_in_which_it_spread():
    exercise = COURSE.exercise("ripple")
    breadth_first = exercise.mark(model_answers()["ripple"]).searches[0]
    depth_first = exercise.mark(starters()["ripple"]).searches[0]
    assert breadth_first.visits == breadth_first.networkx_visits == tuple(breadth_first.call.value)
    assert depth_first.visits == tuple(depth_first.call.value) != depth_first.networkx_visits


def test_a_downloaded_bot_can_enter_a_tournament(tmp_path):
    path = tmp_path / "pupil1.py"
    script = notebooks.answers_in(COURSE, lesson_cells(10))["my_bot"][0]
    path.write_text(COURSE.exercise("my_bot").download(script)[1])
    standings = rd.tournament(path, "random", games=2, seed=1, cores=1, progress=False)
    assert standings.wins["pupil1"] > 0
    assert not standings.forfeits


@each(FunctionExercise)
def test_no_constant_answers_a_function_exercise(exercise):
    wanted = {str(case.wanted) for case in exercise.mark(model_answers()[exercise.name]).cases}
    assert len(wanted) > 1


def lesson_6(*solved):
    """Its functions, when the pupil has solved only these and left the other starters alone."""
    right, left = lesson_cells(6), lesson_cells(6, solved=False)
    checks = [f'rd.check("{name}")' for name in solved]
    cells = [a if a.endswith(tuple(checks)) else b for a, b in zip(right, left, strict=True)]
    return answers_in(cells)[0]


@pytest.mark.parametrize(
    ("solved", "name", "blamed"),
    [
        (["thrifty"], "thrifty", "cross_gap"),
        (["thrifty", "cross_gap"], "thrifty", "shortest_plank"),
        (["thrifty", "cross_gap", "shortest_plank"], "thrifty", "plank_length"),
        (["shortest_plank"], "shortest_plank", "plank_length"),
        (["best_plank"], "best_plank", "plank_length"),
    ],
)
def test_a_right_answer_that_calls_an_unsolved_one_is_sent_back_to_it(solved, name, blamed):
    verdict = COURSE.exercise(name).mark(lesson_6(*solved)[name])
    assert not verdict.passed
    assert verdict.message.startswith(f"{name} calls your {blamed}, which is not right yet.")


def test_an_unsolved_function_that_is_never_called_is_not_blamed():
    answer = written("""
        def shortest_plank(gap): ...
        def plan(view): return [[plank(1, span), move(span)] for span in view.ahead]
    """)
    assert COURSE.exercise("thrifty").mark(answer).message.startswith("River 1.")


@pytest.mark.parametrize("kind", [tuple, iter])
def test_the_right_cards_in_something_other_than_a_list_are_told_so(kind):
    exercise = COURSE.exercise("cross_gap")
    model = exercise.value_in(exercise.answer)
    verdict = exercise.mark(lambda *arguments: kind(model(*arguments)))
    assert verdict.message.endswith("Return a list, which has square brackets: [ ].")


def test_a_wrong_name_or_river_gets_a_message():
    with pytest.raises(rd.RiverError, match='Did you mean "long_walk"'):
        COURSE.exercise("longwalk")
    with pytest.raises(rd.RiverError, match="rivers 1 to 8"):
        rd.look("any_hurdle", 9)
    assert rd.look("first-bridge").at == "west"
