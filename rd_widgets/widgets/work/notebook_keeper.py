"""Keeping the open notebook's cells with the pupil who typed them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from rd_widgets.common.errors import RiverError
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message, sentences
from rd_widgets.learning.courses.answer_cells import THIS_COURSE
from rd_widgets.learning.courses.bundled import default_course, load_course
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.notebook_folder import TEACHER_FOLDER
from rd_widgets.learning.work.earlier import CellData
from rd_widgets.learning.work.owners import is_same_pupil, passes_at
from rd_widgets.learning.work.record import ExerciseWork, Progress
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.work import exercise_cells
from rd_widgets.widgets.work.cell_owners import is_saved_by, saved_in_place_of, with_unclaimed
from rd_widgets.widgets.work.exercise_cells import checks_of, is_same_code, latest_cell, passed_cell

Request = Mapping[str, Any]  # what a pupil asked for; it goes to the browser and comes back


@dataclass(frozen=True)
class OpenNotebook:
    """A notebook as the browser has it, or as it is to have it."""

    path: str
    cells: list[CellData]
    owner: Progress | None = None  # a name and ids
    first_cells: list[CellData] = field(default_factory=list)  # from when it was first stamped
    outputs_to_clear: Sequence[str] = ()  # the ids of cells, when another's code leaves them
    passed: dict[str, str] = field(default_factory=dict)  # the owner's scripts, in its stamp
    touched: frozenset[str] = frozenset()  # the ids of cells edited or run since it was opened

    @property
    def has_exercises(self) -> bool:
        """Whether pupils answer in it. The answers in a teacher's notebook are nobody's work."""
        is_teachers = PurePath(self.path).parent.name == TEACHER_FOLDER
        return not is_teachers and any(map(checks_of, [*self.cells, *self.first_cells]))


class NotebookKeeper:
    """Decides how the open notebook must change. `look` has the browser show it to `revised`.

    Some front ends never show it. There `is_reachable` stays false, and `other_author` is the only
    guard.
    """

    def __init__(self, store: Store, look: Callable[[Request], None]) -> None:
        self.store = store
        self.changes = Listeners()
        self.changed_hands = Listeners()  # told when a lesson's variables are the pupil's before
        self.question: Question | None = None
        self.advice: Message | None = None  # after a change of pupil, until an answer is checked
        self.is_reachable = False
        self.unused_answers: list[str] = []  # exercises with saved code, and a starter in the cell
        self._look = look
        self._courses: list[Course] = []
        self._is_lesson = False
        self._own: OpenNotebook | None = None  # once it is seen to bear this pupil's stamp
        self._others_cells: list[tuple[Progress, str]] = []
        self._others_scripts: dict[str, Progress] = {}  # which Python may still hold
        self._as_opened: dict[str, str] = {}  # the source of another pupil's cells, by their ids
        self._last = store.progress
        self._handovers = store.handovers
        self._departed: set[str] = set()  # the ids of those who left while this kernel ran
        self._cleared: set[str] = set()
        store.changes.add(self._follow_store)

    def meet(self, course: Course) -> None:
        """Note that this notebook checks exercises of a course."""
        self._is_lesson = True
        if self.advice:
            self.advice = None
            self.changes.notify()
        if course not in self._courses:
            self._courses.append(course)

    def course_of(self, name: str) -> Course | None:
        return next((course for course in self._known_courses() if name in course.exercises), None)

    def notice(self, notebook: OpenNotebook) -> None:
        """Remember the code in a notebook that bears somebody else's stamp."""
        owner = notebook.owner
        if owner and notebook.has_exercises and not is_same_pupil(owner, self.store.progress):
            cells = [(owner, cell["source"]) for cell in notebook.cells if checks_of(cell)]
            self._others_cells += [each for each in cells if each not in self._others_cells]
            self._as_opened = self._as_opened or {c["id"]: c["source"] for c in notebook.cells}

    def other_author(self, course: Course, name: str, code: str, cell: str) -> Progress | None:
        """The earlier pupil whose code this seems to be, if it came with the notebook."""
        me, own = self.store.progress, self.store.answers_to(course, name)
        if course.is_starter(cell) or code in (own.code, own.passed_code):
            return None
        if (author := self._others_scripts.get(code)) and not is_same_pupil(author, me):
            return author
        for owner, source in self._others_cells:
            if is_same_code(source, cell) and not is_same_pupil(owner, me):
                return owner
        if self._own and not any(is_same_code(c["source"], cell) for c in self._own.first_cells):
            return None
        for pupil in self.store.earlier.pupils():
            work = pupil.exercises.get(course.progress_key(name))
            if work and not is_same_pupil(pupil, me) and _has_saved(work, code, cell):
                return pupil
        return None

    def use_code(self, name: str, source: str, cell_id: str | None) -> None:
        """Put code in an exercise's cell."""
        self._request(use=name, source=source, cell=cell_id)

    def take_out(self, author: Progress, code: str, cell: str) -> None:
        """Put the pupil's own code, or the starter, in place of a cell that is another's."""
        self._others_scripts[code] = author
        self._request(take_out=cell)

    def use_saved_answers(self) -> None:
        """Put the latest saved code in each cell that still holds its starter."""
        self._request(use_all=True)

    def revised(self, notebook: OpenNotebook, request: Request) -> OpenNotebook:
        """The notebook as it should be for the pupil who is here now."""
        self.store.reload()
        if request.get("handovers") != self.store.handovers:
            request = {}
        self.is_reachable, self.question, self._own = True, None, None
        self._is_lesson |= notebook.has_exercises
        self.notice(notebook)
        owner, me = notebook.owner, self.store.progress
        if not notebook.has_exercises:
            revised = self._stamped(notebook)
        elif owner is None or is_same_pupil(owner, me):
            first = notebook.first_cells if owner else []
            revised = self._stamped(replace(notebook, first_cells=first or notebook.cells))
            self._own, self._as_opened = revised, {}
        else:
            revised = self._from_another(notebook, owner, request)
        if not self.question:
            revised = replace(revised, cells=self._with_requested_code(revised.cells, request))
            revised = self._without_cell(revised, request.get("take_out"))
        self.unused_answers = list(self._unused(revised.cells).values()) if self._own else []
        self.changes.notify()
        return revised

    def _request(self, **request: object) -> None:
        self._look(request | {"handovers": self.store.handovers})

    def _follow_store(self) -> None:
        last, me = self._last, self.store.progress
        self._last = me
        if self._handovers != self.store.handovers:
            self._handovers, self._own, self.unused_answers = self.store.handovers, None, []
            self._departed |= last.ids
            if not me.name:
                self._cleared |= last.ids
            if self._is_lesson:
                self.changed_hands.notify()
        if (last.name, last.ids, last.exercises) != (me.name, me.ids, me.exercises):
            self._request()

    def _stamped(self, notebook: OpenNotebook) -> OpenNotebook:
        me = self.store.progress
        if not me.ids:
            return replace(notebook, owner=None, passed={})
        cells = [*notebook.cells, *notebook.first_cells] if notebook.has_exercises else []
        passed = passes_at(me, {name for cell in cells for name in checks_of(cell)})
        return replace(notebook, owner=me.identity, passed=notebook.passed | passed)

    def _from_another(
        self, notebook: OpenNotebook, owner: Progress, request: Request
    ) -> OpenNotebook:
        if owner.ids & self._departed or self.store.earlier.work_of(owner).ids:
            return self._handed_over(notebook, owner)
        # It comes from another computer: from this same pupil, a friend, or a teacher who tried it
        # out. Whatever they added to the lesson stays in it.
        notebook_now = replace(notebook, first_cells=notebook.cells, passed={})
        is_unanswered = all(self._is_starter(c["source"]) for c in notebook.cells if checks_of(c))
        if request.get("is_mine") is False:
            return self._handed_over(notebook_now, owner)
        if request.get("is_mine"):
            self._others_cells = [each for each in self._others_cells if each[0] != owner]
            return self._stamped(notebook)
        if is_unanswered:
            return self._stamped(notebook_now)
        text = Message("my_work.others_notebook", owner=owner.name)
        self.question = Question(
            text if owner.name else Message("my_work.unnamed_notebook"),
            {
                Message("my_work.fresh_cells"): partial(self._request, is_mine=False),
                Message("my_work.mine"): partial(self._claim, owner),
            },
        )
        return notebook

    def _claim(self, owner: Progress) -> None:
        self.store.reload_for_same_pupil()
        if not self.store.progress.name:
            self.store.merge(owner)
        self._request(is_mine=True)

    def _handed_over(self, notebook: OpenNotebook, owner: Progress) -> OpenNotebook:
        earlier, path, me = self.store.earlier, notebook.path, self.store.progress
        theirs = earlier.work_of(owner)
        fresh = exercise_cells.without_answers(
            notebook.first_cells or notebook.cells,
            partial(self._starter, theirs),
            self._is_starter,
        )
        mine, unclaimed = self._not_the_owners(notebook, owner, fresh)
        left = self._put_back(notebook.cells, [*mine, *unclaimed], theirs, fresh)
        left = with_unclaimed(left, unclaimed)
        if left != (earlier.cells_of(owner, path) or fresh):
            earlier.keep_cells(owner, path, left, on_disk=not owner.ids & self._cleared)
        cells = earlier.cells_of(me, path) or self._with_saved_answers(fresh)
        for cell in mine:
            for name in checks_of(cell):
                cells = self._with_answer(cells, name, saved_in_place_of(me, cell))
        cells = with_unclaimed(cells, unclaimed)
        self.advice = sentences(
            Message("my_work.run_from_the_top"),
            Message("my_work.unclaimed_code") if unclaimed else None,
        )
        self.changed_hands.notify()
        cleared = exercise_cells.outdated_outputs(notebook.cells, cells)
        return self._stamped(
            replace(notebook, cells=cells, first_cells=fresh, outputs_to_clear=cleared, passed={})
        )

    def _not_the_owners(
        self, notebook: OpenNotebook, owner: Progress, fresh: Sequence[CellData]
    ) -> tuple[list[CellData], list[CellData]]:
        """The cells that the newcomer has saved in the owner's turn, and those that are in doubt.

        If the owner left before this kernel started, the newcomer may have typed in their cells.
        """
        theirs, me = self.store.earlier.work_of(owner), self.store.progress
        unsaved = [
            cell
            for cell in notebook.cells
            if cell["cell_type"] == "code" and cell["source"].strip() and cell not in fresh
            if not (self._is_starter(cell["source"]) or is_saved_by(theirs, cell))
        ]
        mine = [cell for cell in unsaved if is_saved_by(me, cell, after=theirs.named_at)]
        touched = frozenset() if owner.ids & self._departed else notebook.touched
        return mine, [cell for cell in unsaved if cell["id"] in touched and cell not in mine]

    def _put_back(
        self,
        cells: Sequence[CellData],
        foreign: Sequence[CellData],
        pupil: Progress,
        fresh: Sequence[CellData],
    ) -> list[CellData]:
        """Cells with what a pupil had in place of the `foreign` ones, which may be nothing."""

        def before(cell: CellData) -> str:
            versions = (
                self._as_opened.get(cell["id"]),
                saved_in_place_of(pupil, cell),
                *(self._starter(pupil, name, cell) for name in checks_of(cell)),
                *(each["source"] for each in fresh if each["id"] == cell["id"]),
                *checks_of(cell).values(),
            )
            return next((each for each in versions if each and each != cell["source"]), "")

        restored = (cell | {"source": before(cell)} if cell in foreign else cell for cell in cells)
        return [cell for cell in restored if cell["source"] or cell in cells]

    def _without_cell(self, notebook: OpenNotebook, source: str | None) -> OpenNotebook:
        foreign = [c for c in notebook.cells if source and is_same_code(c["source"], source)]
        if not foreign:
            return notebook
        cells = self._put_back(notebook.cells, foreign, self.store.progress, notebook.first_cells)
        cleared = [*notebook.outputs_to_clear, *(cell["id"] for cell in foreign)]
        return replace(notebook, cells=cells, outputs_to_clear=cleared)

    def _starter(self, earlier: Progress, name: str, cell: CellData) -> str:
        """Where no course has it, the first that was seen will do, unless it was an answer."""
        if starter := self._handed_out(name):
            return starter
        saved = (work for key, work in earlier.exercises.items() if key.endswith(f"/{name}"))
        is_answer = any(_has_saved(work, "", cell["source"]) for work in saved)
        return checks_of(cell)[name] if is_answer else str(cell["source"])

    def _handed_out(self, name: str) -> str:
        course = self.course_of(name)
        return (course and exercise_cells.starter_of(course, name)) or ""

    def _is_starter(self, source: str) -> bool:
        return any(course.is_starter(source) for course in self._known_courses())

    def _known_courses(self) -> Iterator[Course]:
        """The newest first. A handed-out notebook's own is known before any check has run."""
        yield from reversed(self._courses)
        with suppress(RiverError):
            yield load_course(THIS_COURSE)
        yield default_course()

    def _saved(self, name: str) -> ExerciseWork:
        course = self.course_of(name)
        return self.store.answers_to(course, name) if course else ExerciseWork()

    def _unused(self, cells: Sequence[CellData]) -> dict[int, str]:
        return {
            at: name
            for at, cell in enumerate(cells)
            for name in checks_of(cell)
            if (saved := latest_cell(self._saved(name), name, cell["source"]))
            if self._is_starter(cell["source"]) and not is_same_code(saved, cell["source"])
        }

    def _with_requested_code(self, cells: list[CellData], request: Request) -> list[CellData]:
        if request.get("use_all"):
            return self._with_saved_answers(cells)
        if name := request.get("use"):
            return self._with_answer(cells, name, request["source"], request["cell"])
        return cells

    def _with_saved_answers(self, cells: list[CellData]) -> list[CellData]:
        for at, name in self._unused(cells).items():
            source = latest_cell(self._saved(name), name, cells[at]["source"])
            cells = exercise_cells.with_source(cells, at, source, keep=False)
        return cells

    def _with_answer(
        self, cells: list[CellData], name: str, source: str, cell_id: str | None = None
    ) -> list[CellData]:
        """The code that it replaces stays below it, unless that can be had again."""
        places = [at for at, cell in enumerate(cells) if cell["id"] == cell_id]
        places += [at for at, cell in enumerate(cells) if name in checks_of(cell)]
        if not places:
            return cells
        old = cells[places[0]]["source"]
        replaceable = source, passed_cell(self._saved(name), name, old), self._handed_out(name), ""
        keep = not any(is_same_code(old, each) for each in replaceable)
        return exercise_cells.with_source(cells, places[0], source, keep=keep)


def _has_saved(work: ExerciseWork, code: str, cell: str) -> bool:
    cells = filter(None, (work.cell, work.passed_cell))
    is_same_script = bool(code) and code in (work.code, work.passed_code)
    return is_same_script or any(is_same_code(each, cell) for each in cells)
