"""The catalogues that go with a part of a course. A whole one would give the rest away."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rd_widgets.common.text.catalogues import (
    Language,
    catalogue,
    catalogue_file,
    catalogue_path,
    languages_in,
)
from rd_widgets.common.text.translating import paragraphs
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.exercises.kinds.prediction import Prediction
from rd_widgets.teaching.translations import course_entries

Catalogues = dict[str, bytes]  # by their paths in a course's folder


def catalogues_for_part(part: Course, *, with_why: bool) -> Catalogues:
    """For a course, or what `Course.only` gives."""
    assert part.folder
    lessons = tuple(
        lesson._replace(exercises=tuple(_as_shown(each, with_why) for each in lesson.exercises))
        for lesson in part.lessons
    )
    entries = course_entries(replace(part, lessons=lessons))
    return _catalogues({part.folder: [entry.msgid for entry in entries]})


def catalogues_for_paper(questions: Iterable[Exercise]) -> Catalogues:
    """Borrowed questions are translated where they come from."""
    shown: dict[Path, list[str]] = {}
    for each in questions:
        assert each.folder
        texts = _as_shown(replace(each, hints=()), with_why=False).words()
        shown.setdefault(each.folder, []).extend(p for text in texts for p in paragraphs(text))
    return _catalogues(shown)


def _as_shown(exercise: Exercise, with_why: bool) -> Exercise:
    """Its variants are for tests."""
    if isinstance(exercise, Prediction) and not with_why:
        exercise = replace(exercise, why="")
    return replace(exercise, variants=())


def _catalogues(shown: dict[Path, list[str]]) -> Catalogues:
    """Each is in the order of the alphabet, since an author may write the right option first."""
    found: dict[str, tuple[Language, dict[str, str]]] = {}
    for folder, texts in shown.items():
        for language in languages_in(folder):
            known = catalogue(folder, language.code).texts
            _, kept = found.setdefault(language.code, (language, {}))
            kept.update((text, known[None, text]) for text in texts if (None, text) in known)
    return {
        catalogue_path(Path(), code).as_posix(): catalogue_file(language, sorted(kept.items()))
        for code, (language, kept) in found.items()
    }
