"""A search through a puzzle's states, which must find par."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from markupsafe import Markup

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.text import Message, quoted
from rd_widgets.execution.asking import ask_for_data
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.places import Outside
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.exercise import river_label
from rd_widgets.learning.exercises.named_function import Function, NamedFunction
from rd_widgets.learning.exercises.verdict import StateSearchTrace, Verdict
from rd_widgets.learning.plans.watched_state import WatchedState
from rd_widgets.puzzles.model import Puzzle


@dataclass(frozen=True, eq=False, kw_only=True)
class StateSearch(NamedFunction):
    """A function of the first state, which returns the actions of a shortest solution.

    It may open `share` times as many states as breadth-first search does, over all the rivers.
    """

    kind = "state_search"
    bundled_keys = ("make_river", "count", "share")
    time_factor = 3

    share: float

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        return cls(
            **file.shared, seeded_rivers=file.seeded_rivers(), share=file.table.value("share")
        )

    def prepare(self, seeds: Sequence[int]) -> None:
        for river in self._rivers_tried(seeds):
            _breadth_first(river)

    def _judged(self, function: Function, seeds: Sequence[int]) -> Verdict:
        searches: list[StateSearchTrace] = []
        for number, river in enumerate(self._rivers_tried(seeds), 1):
            with noting_variables(False):
                search = _search(function, river, river_label(number, self.river_count))
            searches.append(search)
            if search.error:
                evidence = {"position": river.position, "state_searches": tuple(searches)}
                return Verdict.of_error(search.error, search.label, **evidence)
        # Only the rivers that the pupil saw count, so that an unlucky one never takes a pass away.
        seen = searches[: self.river_count]
        opened = sum(len(search.opened) for search in seen)
        plain = sum(_breadth_first(search.puzzle)[1] for search in seen)
        if opened > (most := int(self.share * plain)):
            reason = Message("exercise.too_many_states", opened=opened, most=most)
            return Verdict.failed(Mistake.WRONG_SEARCH, reason, state_searches=tuple(searches))
        praise = Message("exercise.found_par", opened=opened)
        return Verdict(True, praise, state_searches=tuple(searches))

    def _paper_parts(self) -> Iterator[Markup]:
        yield paper.named_rivers([self.river()], out_of=self.river_count, with_widths=False)


def _search(function: Function, puzzle: Puzzle, label: Message) -> StateSearchTrace:
    opened: list[str] = []
    call = ask_for_data(
        function, WatchedState(puzzle, Outside(lambda way: opened.append(str(way))))
    )
    error = call.error
    if not error and (objection := _objection(puzzle, call.value, opened)):
        error = CodeError(Mistake.WRONG_SEARCH, objection)
    return StateSearchTrace(puzzle, label, tuple(opened), call, error)


def _objection(puzzle: Puzzle, actions: object, opened: list[str]) -> Message | None:
    if not isinstance(actions, list | tuple):
        return Message("exercise.not_actions", value=quoted(actions))
    state, par = puzzle.start(), _breadth_first(puzzle)[0]
    for number, action in enumerate(actions, 1):
        try:
            state = state.after(action)
        except ProgramError as error:
            return Message("exercise.bad_action", number=number, cause=error.reason)
    if not state.solved:
        return Message("exercise.actions_stop_short", at=state.position.pawns[puzzle.you])
    if len(actions) > par:
        return Message("exercise.not_par", slots=len(actions), par=par)
    return Message("exercise.no_states_opened") if len(opened) < par else None


@lru_cache(maxsize=64)
def _breadth_first(puzzle: Puzzle) -> tuple[int, int]:
    """Par, and how many states are opened on the way to it."""
    waiting, opened = deque([puzzle.start()]), 0
    seen = set(waiting)
    while not (state := waiting.popleft()).solved:
        opened += 1
        for following in map(state.after, state.actions()):
            if following not in seen:
                seen.add(following)
                waiting.append(following)
    return state.slots, opened
