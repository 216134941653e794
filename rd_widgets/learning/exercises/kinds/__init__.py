"""The kinds of exercise. Each module owns its reading, judging, proof, pupils' copy and paper form.

A new kind is a subclass of `Exercise` in a module here, and a place in one of these lists.

It needs its keys, `read` and `mark`. It must run code only through `ask`, `run_cells`,
`MissionRunner` or `ConsoleRunner`, so that marking runs that in the sandbox. If typing and a
verdict are not enough, add a view in `widgets/missions/`.

If teachers may use it, give it pages in the maker's `FORMS`, words in `maker.toml` and
`maker_box.toml`, an exercise in the example course, and a filled form in the tests' `TYPED`.
"""

from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.bot import Contest
from rd_widgets.learning.exercises.kinds.breaking import BreakExercise
from rd_widgets.learning.exercises.kinds.cards import TypedCards
from rd_widgets.learning.exercises.kinds.function import FunctionExercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.kinds.order import OrderMission
from rd_widgets.learning.exercises.kinds.plan import Plan
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.kinds.program import ProgramExercise
from rd_widgets.learning.exercises.kinds.project import Project
from rd_widgets.learning.exercises.kinds.puzzle import CardPuzzle
from rd_widgets.learning.exercises.kinds.search import GraphSearch
from rd_widgets.learning.exercises.kinds.state_search import StateSearch
from rd_widgets.learning.exercises.kinds.tests import TestsExercise
from rd_widgets.learning.exercises.kinds.value import ValueExercise
from rd_widgets.learning.exercises.kinds.written import WrittenAnswer


def _by_name(*kinds: type[Exercise]) -> dict[str, type[Exercise]]:
    return {kind.kind: kind for kind in kinds}


TEACHERS_KINDS = _by_name(
    *(Mission, ProgramExercise, OrderMission, Prediction, FunctionExercise, Plan),
    *(BreakExercise, WrittenAnswer, Project, CardPuzzle),
)
# The rest need hooks, which only a bundled course has.
KINDS = TEACHERS_KINDS | _by_name(
    TypedCards, ValueExercise, TestsExercise, GraphSearch, StateSearch, Contest
)
