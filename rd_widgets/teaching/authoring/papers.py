"""One pupil's paper in a closed test: their own questions, and all that they may be sent of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_bytes
from rd_widgets.common.notebook_files import LARGEST_NOTEBOOK
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.learning.course_files.briefs import pictures_in, pictures_not_shown
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.courses.course_file import COPY_KEY
from rd_widgets.learning.courses.model import Course, Lesson
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.mission import Mission
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.learning.exercises.whole_program import WholeProgram
from rd_widgets.learning.work.record import Work
from rd_widgets.teaching.authoring.pupils_files import pupils_data
from rd_widgets.teaching.authoring.sent_translations import catalogues_for_paper

_HELP_KEYS = ("hints", "concepts", "tier", "sealed", "asks")


class PaperFiles(NamedTuple):
    """A course folder, as data."""

    course: dict[str, Any]
    questions: dict[str, dict[str, Any]]  # by name
    others: dict[str, bytes]  # pictures, rivers and catalogues, by path


def questions_for(course: Course, chosen: Sequence[object]) -> list[Exercise]:
    """Of exercises' names and lessons' numbers. A lesson gives its core. Raises `RiverError`."""
    found: list[Exercise] = []
    for each in chosen:
        exercises = course.chosen([each])
        if exercises and each not in course.exercises and whole_number(each) is not None:
            exercises = list(course.lesson_of(exercises[0].name).required)
        if not (usable := [one for one in exercises if one.has_own_view]):
            title = exercises[0].title if exercises else each
            raise RiverError(Message("tests.cannot_be_asked", title=quoted(title)))
        found += usable
    return [each for each in course.exercises.values() if each in found]


def differs_between_papers(exercise: Exercise) -> bool:
    """Another order of options is not enough, since a neighbour can say the answer."""
    has_recipe = isinstance(exercise, Mission) and exercise.river_set.recipe is not None
    return has_recipe or bool(exercise.variants)


def own_paper(course: Course, names: Sequence[str], id: str, title: str, seed: str) -> Course:
    """The same `seed` always gives the same paper."""
    questions = tuple(
        _own_question(course.exercises[name], Random(f"{seed} {name}"))
        for name in names
        if name in course.exercises  # a new release may have dropped one
    )
    lessons = (course.lesson_of(each.name) for each in questions)
    taught = tuple(sorted({name for lesson in lessons for name in course.taught_by(lesson)}))
    lesson = Lesson(1, title, questions, teaches=taught, is_test=True, is_picked=True)
    return Course(id, title, (lesson,))


def paper_files(paper: Course) -> PaperFiles:
    """With no hint, lesson text or answer. This runs the teacher's code."""
    (lesson,), questions = paper.lessons, {}
    others = catalogues_for_paper(lesson.exercises)
    for exercise in lesson.exercises:
        assert exercise.source
        rivers = PupilsRivers(folder := exercise.source.folder)
        questions[exercise.name] = _without_help(exercise, pupils_data(exercise, rivers))
        others |= {path: each.to_toml().encode() for path, each in rivers.puzzles.items()}
        text = "\n\n".join(replace(exercise, hints=()).markdown())
        for path in set(pictures_in(text)) - set(pictures_not_shown(text, folder.folder)):
            file = folder.named(path)
            others[folder.path_in_copy(file)] = read_bytes(file, limit=LARGEST_NOTEBOOK)
    lessons = [{"title": paper.title, "teaches": list(lesson.teaches), "exercises": [*questions]}]
    course = {"format": 1, "id": paper.id, "title": paper.title, COPY_KEY: {}, "lessons": lessons}
    return PaperFiles(course, questions, others)


def work_that_counts(exercise: Exercise, work: Work) -> Work:
    """An option can be changed until the end, and is known to the pupil only by its words."""
    if not isinstance(exercise, Prediction):
        return work
    ids = {words: id for id, words in exercise.options.items()}
    last = (each for each in work.attempts[-1:] if each.text in ids)
    return replace(work, attempts=tuple(replace(a, text=ids[a.text], version="") for a in last))


def _own_question(exercise: Exercise, random: Random) -> Exercise:
    exercise = random.choice([exercise, *exercise.variants])
    if isinstance(exercise, Prediction):
        options = random.sample(list(exercise.options.items()), len(exercise.options))
        return replace(exercise, options=dict(options), original=exercise)
    if isinstance(exercise, Mission) and (recipe := exercise.river_set.recipe):
        own = replace(recipe, seen_seed=str(random.random()))
        return replace(
            exercise, river_set=replace(exercise.river_set, recipe=own), original=exercise
        )
    return exercise


def _without_help(exercise: Exercise, written: Mapping[str, Any]) -> dict[str, Any]:
    data = {key: value for key, value in written.items() if key not in _HELP_KEYS}
    if isinstance(exercise, Prediction):  # an id such as `right` would give it away
        data["options"] = list(exercise.options.values())
        data["worded"] = [words for id, words in exercise.options.items() if id != words]
    if isinstance(exercise, WholeProgram) and not exercise.is_order:
        data.pop("lines", None)
    if isinstance(exercise, Mission):  # they may have come from its lesson
        data["commands"] = list(exercise.offered)
    return data
