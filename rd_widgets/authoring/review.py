"""What a teacher must be told about an exercise before it is handed out."""

from collections.abc import Iterator
from typing import NamedTuple

from rd_widgets.course.crossings import CardPuzzle
from rd_widgets.course.exercise import Exercise
from rd_widgets.course.missions import code_lines
from rd_widgets.course.model import Course
from rd_widgets.course.proof import not_yet_taught, prove
from rd_widgets.solver import NotKnownError, solve
from rd_widgets.text import Message, Wording

_SOLVER_SECONDS = 10
_SHORTEST_SECRET = 15  # letters: any hint may well say `move()`


class Review(NamedTuple):
    """A fault stops the course from being handed out, and a warning does not."""

    faults: tuple[Wording, ...]
    warnings: tuple[Wording, ...]


def review(exercise: Exercise, course: Course | None = None) -> Review:
    """Try an exercise, as a part of its `course` if it has one. This runs the teacher's code."""
    proof = prove(exercise)
    faults, warnings = list(proof.faults), list[Wording]()
    if proof.fixed_list_passes:
        warnings.append(Message("handout.fixed_list"))
    if course and (too_soon := not_yet_taught(course, exercise.name, proof)):
        warnings.append(Message("proof.not_yet_taught", constructs=too_soon))
    if any(holds_answer(text, exercise) for text in _texts_for_pupils(exercise)):
        warnings.append(Message("handout.answer_in_hint"))
    if isinstance(exercise, CardPuzzle) and exercise.answer is None:
        try:
            if solve(exercise.river(), time_limit=_SOLVER_SECONDS) is None:
                faults.append(Message("handout.no_solution"))
        except NotKnownError as unknown:
            warnings.append(unknown.reason)
    return Review(tuple(faults), tuple(warnings))


def holds_answer(text: str, exercise: Exercise) -> bool:
    """Whether a text has the whole answer, however it is indented, and the starter has not."""
    answer = _in_one_line(exercise.answer or "")
    is_secret = len(answer) >= _SHORTEST_SECRET and answer not in _in_one_line(exercise.starter)
    return is_secret and exercise.kind != "prediction" and answer in _in_one_line(text)


def _texts_for_pupils(exercise: Exercise) -> Iterator[str]:
    yield from (exercise.brief, *exercise.hints)
    if puzzle := exercise.puzzle:
        yield from (puzzle.brief, *puzzle.hints)


def _in_one_line(text: str) -> str:
    return " ".join(" ".join(code_lines(text)).split())
