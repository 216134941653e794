"""What every kind of exercise has, and all that the rest of the product may ask of one."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.execution.code_errors import CodeError, CodeFailedError, too_long
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.scripts import run_cells
from rd_widgets.execution.sources import nodes_of
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.folder import FolderFiles
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.exercises import paper
from rd_widgets.learning.exercises.advice import with_safe_advice, with_tried_advice
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.plans.river_builders import SeededRivers
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.solver.limits import Limit
from rd_widgets.rules.cards import FULL_HAND

Tier = Literal["support", "core", "stretch"]

IMPORT_PACKAGE = "import rd_widgets as rd"
IMPORT_CARDS = f"from rd_widgets import {', '.join(sorted(FULL_HAND))}"


class ExerciseSource(NamedTuple):
    """What an exercise was read from."""

    data: Mapping[str, Any]  # with its numbers filled in
    folder: FolderFiles


class KeyEntry(NamedTuple):
    """An exercise's part of an answer key, and what is wrong with that, if anything is."""

    html: Markup
    fault: Wording | None = None


@dataclass(frozen=True, eq=False)
class Exercise(ABC):
    """One exercise. Its `name` is also the variable or function that holds a pupil's answer."""

    kind: ClassVar[str]
    # Its own keys in a file. A pupils' copy leaves out the secret ones, and only a bundled course
    # may have the bundled ones, since those name Python that is not run under the guard.
    public_keys: ClassVar[tuple[str, ...]] = ()
    secret_keys: ClassVar[tuple[str, ...]] = ()
    bundled_keys: ClassVar[tuple[str, ...]] = ()
    unjudged_keys: ClassVar[tuple[str, ...]] = ()  # those that can change no verdict
    is_clicked: ClassVar[bool] = False  # whether it is answered with no typing
    time_factor: ClassVar[int] = 1  # for marking's time limit

    name: str
    title: str
    _: KW_ONLY
    version: str = ""  # it changes with whatever can change a verdict; "" if that is not known
    tier: Tier = "core"
    brief: str = ""  # in Markdown
    paper_brief: str = ""  # in its place on a worksheet
    hints: tuple[str, ...] = ()  # in Markdown
    folder: Path | None = None  # where the pictures in those are
    concepts: tuple[str, ...] = ()
    starter: str = ""
    answer: str | None = None  # a pupil's copy has none
    shortcuts: tuple[str, ...] = ()  # answers that must fail
    # It has its rivers, if any, in one of these three.
    puzzle: Puzzle | None = None
    river_set: RiverSet | None = None
    seeded_rivers: SeededRivers | None = None
    in_page: bool = False  # whether it is a part of a lesson's page, and is answered there
    setup: str = ""  # what its cell needs from that page's earlier cells
    helpers: tuple["Exercise", ...] = ()  # earlier exercises whose answers it may use
    source: ExerciseSource | None = None  # a bundled puzzle has none
    variants: tuple["Exercise", ...] = ()  # the same with other numbers, for tests
    original: "Exercise | None" = None  # if this is one pupil's copy of that, in a test

    @classmethod
    def keys_not_judged(cls, data: Mapping[str, Any]) -> tuple[str, ...]:
        """Those of this file's that can change no verdict."""
        return cls.unjudged_keys

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        """The exercise in a file. None of its code is run. Raises `RiverError`."""
        return cls(**file.shared)

    # Judging.

    @property
    def is_text(self) -> bool:
        """Whether `mark` takes what was typed, rather than its value."""
        return False

    @property
    def is_answered_in_a_cell(self) -> bool:
        return not (self.is_text or self.is_clicked)

    @property
    def has_own_view(self) -> bool:
        """Whether the mission screen can show it, as a closed test needs."""
        return not self.in_page

    @abstractmethod
    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """Judge an answer. Each of `seeds` adds a river or a case that the pupil has not seen."""

    def mark_value(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """`mark`, for what a script has left. If that is a text, it is never run."""
        return self.mark(answer, seeds)

    def mark_text(self, text: str, seeds: Sequence[int] = ()) -> Verdict:
        """Judge an answer as a file writes it: a cell's code is run, and its value is judged."""
        if not self.is_answered_in_a_cell:
            return self.mark(text, seeds)
        judge = partial(self._mark_cell, seeds=seeds)
        return self.advised(judge(text), text, judge)

    def advised(self, verdict: Verdict, text: str, judge: Callable[[str], Verdict]) -> Verdict:
        """`with_tried_advice`. Where judging is slow, no correction is run."""
        if self.time_factor > 1:
            return with_safe_advice(verdict)
        return with_tried_advice(verdict, text, judge)

    def _mark_cell(self, text: str, seeds: Sequence[int]) -> Verdict:
        try:
            return self.mark_value(self.value_in(text), seeds)
        except CodeFailedError as failure:
            return Verdict.of_error(failure.error)

    def value_in(self, cell: str) -> Any:
        """What a cell leaves under the exercise's name. Raises `CodeFailedError`.

        It runs beside the model answers of the `helpers`, so a hand-in must not come this way.
        """
        before = [*self.imports, self.setup] if self.in_page else []
        helpers = [helper.answer or "" for helper in self.helpers]
        if error := too_long(cell):
            raise CodeFailedError(error)
        variables, error, _ = run_cells([*before, *helpers, cell], self.given_names())
        if error:
            raise CodeFailedError(error)
        try:
            return variables[self.name]
        except KeyError:
            raise CodeFailedError(CodeError(Mistake.NO_ANSWER, self._missing())) from None

    def _missing(self) -> Message:
        return Message("exercise.no_value", name=self.name)

    def passes_unseen(self, answer: object, seeds: Sequence[int]) -> bool:
        """Whether an answer that passes what the pupil sees also passes with these `seeds`."""
        return self.mark(answer, seeds).passed

    def prepare(self, seeds: Sequence[int]) -> None:
        """Work out now, and keep, whatever `mark` will need for every answer."""
        list(self._rivers_tried(seeds))

    def given_names(self) -> dict[str, Any]:
        """What the text of an answer can use with no import."""
        return {}

    @property
    def imports(self) -> tuple[str, ...]:
        """The lines that a notebook needs above its cell."""
        has_cards = self.in_page and self.is_answered_in_a_cell
        return (IMPORT_PACKAGE, IMPORT_CARDS) if has_cards else (IMPORT_PACKAGE,)

    def download(self, script: str) -> tuple[str, str] | None:
        """The name and the text of a file that a pupil can make of their answer."""
        return None

    # Rivers.

    @property
    def river_count(self) -> int:
        """How many a pupil can look at."""
        several = self.river_set or self.seeded_rivers
        return several.count if several else int(self.puzzle is not None)

    def river(self, number: int = 1) -> Puzzle:
        """One of the rivers that a pupil can look at, counted from 1. Raises `RiverError`."""
        name, count, wanted = self.name, self.river_count, quoted(number)
        if not count:
            raise RiverError(Message("exercise.no_river", name=name))
        if isinstance(number, int) and 1 <= number <= count:
            return next(islice(self._rivers_tried(()), number - 1, None))
        if count == 1:
            raise RiverError(Message("exercise.one_river", name=name, number=wanted))
        raise RiverError(Message("exercise.no_such_river", name=name, count=count, number=wanted))

    def seen_rivers(self) -> list[Puzzle]:
        return list(self._rivers_tried(()))

    def _rivers_tried(self, seeds: Sequence[int]) -> Iterator[Puzzle]:
        """Those that pupils see, and then the unseen ones of these `seeds`."""
        if rivers := self.river_set:
            yield from (river.puzzle for river in (*rivers.seen, *rivers.unseen(seeds)))
        elif self.seeded_rivers:
            yield from self.seeded_rivers.seen_and(seeds)
        elif self.puzzle:
            yield self.puzzle

    # Proving. All of this runs the teacher's code, under the same guard as a pupil's.

    def right_answer(self) -> str | None:
        """What must pass `mark_text`, if that is known. Raises `BrokenExerciseError`."""
        return self.answer

    def faults(self, seeds: Sequence[int]) -> Iterator[Wording]:
        """The reasons not to hand it out. Its answer must pass, and nothing else that it lists."""
        if fault := self._answers_fault(seeds):
            yield fault
        if self.starter and self.mark_text(self.starter):
            yield Message("proof.starter_passes")
        for number, shortcut in enumerate(self.shortcuts, 1):
            verdict = self.mark_text(shortcut)
            if verdict.passed:
                yield Message("proof.shortcut_passes", number=number)
            elif verdict.traces and not any(trace.steps for trace in verdict.traces):
                yield Message("proof.shortcut_never_runs", number=number, cause=verdict.reason)

    def _answers_fault(self, seeds: Sequence[int]) -> Wording | None:
        if self.answer is None:
            return Message("proof.no_answer")
        verdict = self.mark_text(self.answer, seeds)
        return None if verdict else Message("proof.answer_fails", cause=verdict.reason)

    def doubts(self) -> Iterable[Wording]:
        """What its author should look at, although it has no fault."""
        return ()

    def constructs_used(self) -> set[str]:
        """What a pupil must have been taught."""
        return {*constructs_in(self.answer or ""), *constructs_in(self.starter)}

    def needed_helpers(self) -> list[str]:
        """Those that it cannot do without. The rest of `helpers` are only on offer."""
        nodes = (*nodes_of(self.starter), *nodes_of(self.answer or ""))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        return [helper.name for helper in self.helpers if helper.name in used]

    # The pupils' copy.

    def for_pupils(self, written: Mapping[str, Any], rivers: PupilsRivers) -> dict[str, Any]:
        """The keys that stand in for the secret ones of its file, which has `written`."""
        return {**rivers.seen(self.river_set)}

    def markdown(self) -> Iterable[str]:
        """Every text of it that may show a picture."""
        return self.brief, *self.hints

    def words(self) -> Iterable[str]:
        """Every text of it that a pupil reads on the screen, and that can be translated."""
        return self.title, *self.markdown()

    # Paper.

    def on_paper(self, heading: Wording) -> Markup:
        """Its part of a worksheet."""
        task = [paper.parts.task(self._brief_on_paper()), *self._paper_parts()]
        return paper.parts.task_and_room(heading, task, self._room_to_answer())

    def _brief_on_paper(self) -> Markup:
        return markdown_html(self.paper_brief or self.brief, self.folder)

    def _paper_parts(self) -> Iterator[Markup]:
        """What comes between its brief and the room for an answer."""
        if self.river_count:
            yield paper.named_rivers(self._rivers_on_paper(), out_of=self.river_count)

    def _rivers_on_paper(self) -> list[Puzzle]:
        return self.seen_rivers()[: paper.MOST_NAMED_RIVERS if self.seeded_rivers else None]

    def _room_to_answer(self) -> Markup:
        # What only draws the river in a notebook is no use under a printed one.
        kept = (each for each in ast.parse(self.setup).body if not isinstance(each, ast.Expr))
        setup = "\n".join(ast.get_source_segment(self.setup, each) or "" for each in kept)
        starter = "\n\n".join(filter(None, (setup, self.starter)))
        return paper.room_for_code(starter, self.answer or "")

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        """Its part of the answer key. `limit` is for a search for the answer."""
        if self.answer is None:
            fault = Message("worksheet.no_model")
            return KeyEntry(paper.parts.section(heading, paper.parts.fault(fault)), fault)
        if verdict := self.mark_text(self.answer):
            return KeyEntry(paper.parts.section(heading, self._answer_on_paper(self.answer)))
        fault = Message("proof.answer_fails", cause=verdict.reason)
        return KeyEntry(
            paper.parts.section(heading, paper.parts.code(self.answer), paper.parts.fault(fault)),
            fault,
        )

    def _answer_on_paper(self, answer: str) -> Markup:
        return paper.parts.code(answer)


class BrokenExerciseError(RiverError):
    """The teacher's own answer fails, so nothing can be compared with it."""

    def __init__(self, name: str, cause: Wording) -> None:
        super().__init__(Message("exercise.broken", name=name, cause=cause))
        self.cause = cause

    def verdict(self) -> Verdict:
        return Verdict.failed(Mistake.BROKEN_EXERCISE, self.reason)


def river_label(number: int, seen: int) -> Message:
    """What a river is called, when pupils have `seen` so many."""
    return (
        Message("attempt.river", number=number) if number <= seen else Message("attempt.new_river")
    )
