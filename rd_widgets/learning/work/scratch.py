"""What a pupil keeps that answers no exercise. It is saved as drafts, which marking never sees."""

import json
from collections.abc import Mapping

from rd_widgets.common.json_shapes import structured
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.record import SCRATCH_PREFIX, Work
from rd_widgets.learning.work.store import Store

# These keys have no "/", since an earlier release would take what is before it for a course.
FREE_PLAY_PREFIX = f"{SCRATCH_PREFIX}free play "
_FILES_PREFIX = f"{SCRATCH_PREFIX}files "


def free_play_editor(store: Store, course: Course) -> Editor:
    """Each course has its own, so that no notes come along into a test."""
    editor = Editor(store, Work(f"{FREE_PLAY_PREFIX}{course.id}"))
    editor.follow()
    return editor


class KeptFiles:
    """The files that a project's runs have written, by name."""

    def __init__(self, store: Store, course: Course, project: str) -> None:
        self._editor = Editor(store, Work(f"{_FILES_PREFIX}{course.id} {project}"), starter="{}")

    def news(self) -> Mapping[str, str] | None:
        """Those that were saved earlier or elsewhere, if they have not been given yet."""
        if not self._editor.follow():
            return None
        try:
            return structured(json.loads(self._editor.text), dict[str, str])
        except (ValueError, RecursionError):  # the progress file was changed by hand
            return None

    def save(self, files: Mapping[str, str]) -> None:
        """Raises `RiverError`."""
        self._editor.type(json.dumps(files, ensure_ascii=False))
