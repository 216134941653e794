import pytest

from rd_widgets.learning.work.store import Store
from rd_widgets.puzzles.stars import stars
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.parts.timeline import Timeline
from rd_widgets.widgets.puzzles.workspace import PuzzleWorkspace
from tests.rivers import CROSSING, CROSSING_SOLUTION
from tests.saved_work import latest, puzzle_work


@pytest.fixture
def store(progress_file):
    return Store(progress_file)


def write(workspace, program):
    workspace.editor.load(Draft.read(CROSSING, program))
    workspace.save_draft()


@pytest.mark.parametrize(
    ("slots", "par", "given", "expected"),
    [(6, 6, 0, 3), (7, 6, 0, 2), (11, 6, 0, 1), (6, 6, 1, 2), (7, 6, 5, 1), (9, None, 0, 3)],
)
def test_stars(slots, par, given, expected):
    assert stars(slots, par, given) == expected


def test_a_saved_draft_wins_over_the_starter(store):
    write(PuzzleWorkspace(CROSSING, store, "move"), "stone A; _; jump")
    assert str(PuzzleWorkspace(CROSSING, store, "move").editor.draft) == "stone A; _; jump"


def test_a_solution_outlives_later_drafts(store):
    workspace = PuzzleWorkspace(CROSSING, store)
    write(workspace, CROSSING_SOLUTION)
    workspace.save_run(workspace.result)
    write(workspace, "move")
    workspace.save_run(workspace.result)
    work = puzzle_work(CROSSING, store)
    assert (work.solution, work.stars) == (CROSSING_SOLUTION, 3)
    assert latest(CROSSING.fingerprint, store) == ["move"]


def test_a_card_given_away_costs_a_star_even_after_a_restart(store):
    workspace = PuzzleWorkspace(CROSSING, store)
    workspace.hint_search()(None)  # never shown, so never counted
    assert workspace.take_hint(workspace.hint_search()(None)).number == 1
    while not workspace.take_hint(workspace.hint_search()(None)).card:
        pass
    assert PuzzleWorkspace(CROSSING, store).stars_for(CROSSING.run(CROSSING_SOLUTION)) == 2


def test_copying_the_model_answer_earns_one_star(store):
    workspace = PuzzleWorkspace(CROSSING, store)
    answer = workspace.find_model_answer()
    workspace.count_model_answer()
    assert workspace.stars_for(CROSSING.run(answer)) == 1


def test_the_model_answer_takes_nothing_from_a_run_that_came_before_it(store):
    workspace = PuzzleWorkspace(CROSSING, store)
    write(workspace, CROSSING_SOLUTION)
    workspace.save_run(workspace.result)
    workspace.count_model_answer()
    assert workspace.stars_for(workspace.result) == 3


def test_a_timeline_has_a_step_for_each_deed():
    result = CROSSING.run("stone2 A B; move")
    timeline = Timeline(CROSSING.position, result.events)
    seen = []
    for step in range(-1, 5):
        timeline.seek(step)
        seen.append((timeline.position.stones, timeline.revealed and timeline.revealed.slot))
    both = ("A", "B")
    assert seen == [((), None), ((), None), (("A",), 1), (both, 1), (both, 2), (both, 2)]
