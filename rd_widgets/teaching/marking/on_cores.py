"""Marking a class on several cores. Threads would wait for Python's lock at each command."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial

from rd_widgets.common import host
from rd_widgets.common.text import Message
from rd_widgets.execution.processes import OtherProcess
from rd_widgets.learning.courses.bundled import load_course, source_of
from rd_widgets.learning.courses.model import Course
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.marker import Marker
from rd_widgets.teaching.marking.marks import Mark
from rd_widgets.teaching.marking.stored_marks import mark_json, read_mark

NewMarker = Callable[[Sequence[HandIn]], Marker]

_MOST_CORES = 4  # each takes 150 MB
_ANSWERS_FOR_A_CORE = 40  # with fewer, marking would be over before a process had started


@contextmanager
def markers_on_cores(course: Course, seconds: float, answers: int) -> Iterator[list[NewMarker]]:
    """One for each core that so many typed answers can use. The first marks in this process."""
    source = source_of(course)
    cores = min(host.usable_cores(), _MOST_CORES, answers // _ANSWERS_FOR_A_CORE) if source else 1
    with ExitStack() as stack:
        stopped = Message("marking.marker_stopped")
        others = [stack.enter_context(closing(OtherProcess(stopped))) for _ in range(cores - 1)]
        yield [
            partial(Marker, course, seconds=seconds),
            *(partial(_FarMarker, each, source, course, seconds=seconds) for each in others),
        ]


class _FarMarker(Marker):
    def __init__(
        self,
        process: OtherProcess,
        source: str,
        course: Course,
        hand_ins: Sequence[HandIn],
        seconds: float,
    ) -> None:
        super().__init__(course, hand_ins, seconds)
        self._process, self._source = process, source

    def run(self, name: str, script: str, seconds: float) -> tuple[Mark, float]:
        mark, used = self._process.call(
            _marked_far, self._source, self._seconds, name, script, seconds
        )
        return read_mark(mark, self._course.folder), used


def _marked_far(
    source: str, time_limit: float, name: str, script: str, seconds: float
) -> tuple[str, float]:
    """As JSON, since a pickle would lose the translations, and copy a board for each failure."""
    mark, used = Marker(_course_from(source), (), time_limit).run(name, script, seconds)
    return mark_json(mark), used


_course_from = cache(load_course)
