"""What a teacher must be told about an exercise before it is handed out."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.common.toml_tables import parse_toml
from rd_widgets.execution.sources import code_lines
from rd_widgets.learning.course_files.briefs import LARGEST_PICTURE, pictures_not_shown
from rd_widgets.learning.course_files.folder import EXERCISES_FOLDER, FolderFiles
from rd_widgets.learning.course_files.tables import peek
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.teaching.authoring.proof import Proof, not_yet_taught, prove, prove_helpers

_SHORTEST_SECRET = 15  # letters: any hint may well say `move()`


def review(exercise: Exercise, course: Course | None = None, *, strict: bool = False) -> Proof:
    """Try an exercise, as a part of its `course` if it has one. This runs the teacher's code.

    With `strict`, using what no lesson has taught is a fault.
    """
    faults, warnings = map(list, prove(exercise))
    if course:
        helpers = prove_helpers(course, exercise)
        faults += helpers.faults
        warnings += helpers.warnings
    if course and (too_soon := not_yet_taught(course, exercise)):
        (faults if strict else warnings).append(
            Message("proof.not_yet_taught", constructs=too_soon)
        )
    if any(holds_answer(text, exercise) for text in _texts_for_pupils(exercise)):
        warnings.append(Message("handout.answer_in_hint"))
    if exercise.folder:
        warnings += _lost_pictures(exercise, exercise.folder)
    return Proof(tuple(faults), tuple(warnings))


def left_out_files(files: FolderFiles) -> Iterator[Wording]:
    """Of those that look like exercises, but have the wrong ending or lie in the wrong folder."""
    names = {Path(name).stem for name in files.exercises}
    for path in sorted((*files.folder.glob("*"), *files.folder.glob(f"{EXERCISES_FOLDER}/*"))):
        name = path.name.partition(".")[0]
        if name.isidentifier() and name not in names and _looks_like_an_exercise(path):
            found = path.relative_to(files.folder).as_posix()
            yield Message("handout.left_out", path=found, wanted=f"{EXERCISES_FOLDER}/{name}.toml")


def _looks_like_an_exercise(path: Path) -> bool:
    with suppress(RiverError):
        return path.is_file() and peek(parse_toml(read_text(path)), "kind") is not None
    return False


def _lost_pictures(exercise: Exercise, folder: Path) -> Iterator[Wording]:
    for path in pictures_not_shown("\n\n".join(exercise.markdown()), folder):
        yield Message("handout.lost_picture", path=quoted(path), megabytes=LARGEST_PICTURE // 10**6)


def holds_answer(text: str, exercise: Exercise) -> bool:
    """Whether a text has the whole answer, however it is indented, and the starter has not."""
    answer = _in_one_line(exercise.answer or "")
    is_secret = len(answer) >= _SHORTEST_SECRET and answer not in _in_one_line(exercise.starter)
    return is_secret and exercise.kind != "prediction" and answer in _in_one_line(text)


def _texts_for_pupils(exercise: Exercise) -> Iterator[str]:
    yield from (exercise.brief, exercise.paper_brief, *exercise.hints)
    if puzzle := exercise.puzzle:
        yield from (puzzle.brief, *puzzle.hints)


def _in_one_line(text: str) -> str:
    return " ".join(" ".join(code_lines(text)).split())
