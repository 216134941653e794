"""Break this program: the pupil finds a river or some replies on which a given program fails."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.execution.code_errors import too_long
from rd_widgets.execution.guard import noting_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console.bug_hunts import BugFinding, ReplyHunt, RiverHunt
from rd_widgets.learning.console.choices import (
    DRAWABLE,
    FEWEST_GAPS,
    MOST_CHOICES,
    ReplyChoice,
    ReplyChoices,
    RiverChoices,
)
from rd_widgets.learning.course_files.case_keys import read_case, read_replies
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.course_files.tables import FolderTable
from rd_widgets.learning.exercises import console_paper, paper
from rd_widgets.learning.exercises.exercise import BrokenExerciseError, Exercise, KeyEntry
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.pictures import river_from
from rd_widgets.puzzles.solver.limits import Limit

_USUAL_GAPS, _MOST_GAPS = 5, 8
_MOST_REPLIES = 10
_LARGEST_NUMBER = 10**9 - 1
_CHOICES_FOR_A_SANDBOX = 50  # each has a limit on its work


@dataclass(frozen=True, eq=False, kw_only=True)
class BreakExercise(Exercise):
    """Its `answer` is the right program. A pupil's answer is a picture, or a reply on each line."""

    kind = "break"
    public_keys = ("program", "replies", "files", "draw", "most_gaps")
    secret_keys = ("sealed",)

    hunt: ReplyHunt | RiverHunt
    sealed: Mapping[str, str] = field(default_factory=dict)  # right outputs, by `_digest`

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        table = file.table
        if not (program := table.code("program")):
            raise table.error("program", Message("toml.missing"))
        if error := too_long(program):
            raise table.error("program", error.reason)
        hunt = _read_hunt(table, program)
        if hunt.choices.count > MOST_CHOICES:
            key = "replies" if "replies" in table else "most_gaps"
            raise table.error(key, Message("breaking.too_many_choices", most=MOST_CHOICES))
        sealed = {digest: str(output) for digest, output in table.mapping("sealed").items()}
        return cls(**file.shared, hunt=hunt, sealed=sealed)

    @property
    def is_text(self) -> bool:
        return True

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        text = as_choice(answer)
        try:
            story = self.hunt.story(finding := self._finding(self.hunt.choices.read(text)))
        except BrokenExerciseError as broken:
            return broken.verdict()
        except RiverError as error:
            return Verdict.failed(Mistake.NO_ANSWER, error.reason)
        traces = (story.trace,) if story.trace else ()
        if finding.right_output is not None:
            return Verdict(True, story.words, traces=traces)
        position = story.trace.last_position if story.trace else None
        return Verdict.failed(Mistake.NOT_BROKEN, story.words, traces=traces, position=position)

    def passes_unseen(self, answer: object, seeds: Sequence[int]) -> bool:
        return True

    def _finding(self, choice: str) -> BugFinding:
        if self.answer is not None:
            return next(self._findings([choice]))
        if not self.sealed:
            raise BrokenExerciseError(self.name, Message("exercise.nothing_to_compare"))
        return BugFinding(choice, self.sealed.get(self._digest(choice)))

    def _digest(self, choice: str) -> str:
        """Whoever opens a pupils' copy learns no more than by trying each choice."""
        return hashlib.sha256(f"{self.name}\n{choice}".encode()).hexdigest()[:12]

    def _findings(self, choices: Sequence[str] = ()) -> Iterator[BugFinding]:
        """Of all the choices, by default. Raises `BrokenExerciseError`."""
        if self.answer is None:
            raise BrokenExerciseError(self.name, Message("proof.no_answer"))
        waiting = iter(choices or self.hunt.choices)
        while some := list(islice(waiting, _CHOICES_FOR_A_SANDBOX)):
            with noting_variables(False):
                findings = list(self.hunt.findings(self.answer, some))
            for finding in findings:
                if finding.models_fault:
                    raise BrokenExerciseError(self.name, finding.models_fault)
                yield finding

    def right_answer(self) -> str:
        """The first choice that breaks it."""
        for finding in self._findings():
            if finding.right_output is not None:
                return finding.choice
        raise BrokenExerciseError(self.name, Message("breaking.never_broken"))

    def _answers_fault(self, seeds: Sequence[int]) -> Wording | None:
        try:
            are_broken = {finding.right_output is not None for finding in self._findings()}
        except BrokenExerciseError as broken:
            has_none = self.answer is None
            return broken.cause if has_none else Message("proof.answer_fails", cause=broken.cause)
        if len(are_broken) > 1:
            return None
        return Message("breaking.always_broken" if True in are_broken else "breaking.never_broken")

    def doubts(self) -> Iterator[Wording]:
        if isinstance(self.hunt, RiverHunt) and self.mark(self.first_choice):
            yield Message("breaking.broken_at_once")

    @property
    def first_choice(self) -> str:
        """What a pupil finds on opening it."""
        is_river = isinstance(self.hunt, RiverHunt)
        return self.starter or (next(iter(self.hunt.choices)) if is_river else "")

    def constructs_used(self) -> set[str]:
        return set(constructs_in(self.hunt.program))

    def for_pupils(self, written: Mapping[str, Any], rivers: PupilsRivers) -> dict[str, Any]:
        found = (each for each in self._findings() if each.right_output is not None)
        return {"sealed": dict(sorted((self._digest(f.choice), f.right_output) for f in found))}

    def task(self) -> Message:
        return Message("breaking.draw" if isinstance(self.hunt, RiverHunt) else "breaking.choose")

    def _paper_parts(self) -> Iterator[Markup]:
        yield paper.parts.demands(self.task())
        yield from map(paper.parts.note, self.hunt.choices.descriptions())
        if isinstance(self.hunt, ReplyHunt):
            yield console_paper.given(self.hunt.given)

    def _room_to_answer(self) -> Markup:
        is_river = isinstance(self.hunt, RiverHunt)
        return console_paper.room_to_break(self.hunt.program, is_river=is_river)

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        parts = paper.parts
        try:
            choice = self.right_answer()
        except BrokenExerciseError as broken:
            return KeyEntry(parts.section(heading, parts.fault(broken.cause)), broken.cause)
        is_river = isinstance(self.hunt, RiverHunt)
        river = paper.mission_rivers([river_from(choice)], ()) if is_river else None
        story = parts.text(self.mark(choice).reason)
        return KeyEntry(parts.section(heading, river, story, parts.code(self.answer)))


def as_choice(answer: object) -> str:
    """A number, or a list of replies, as it would be typed."""
    return "\n".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)


def _read_hunt(table: FolderTable, program: str) -> ReplyHunt | RiverHunt:
    if "replies" not in table:
        if "input" in constructs_in(program):
            raise table.error("replies", Message("breaking.needs_replies"))
        drawable = table.some_of("draw", DRAWABLE) or DRAWABLE[:1]
        if "bare" in drawable:
            drawable = tuple(dict.fromkeys(("water", *drawable)))
        most_gaps = table.number("most_gaps", FEWEST_GAPS, _MOST_GAPS, _USUAL_GAPS)
        return RiverHunt(program, RiverChoices(drawable, most_gaps))
    table.check_counts(replies=_MOST_REPLIES)
    replies = tuple(_read_reply(table, at, each) for at, each in enumerate(table.items("replies")))
    if not replies or not all(replies):
        raise table.error("replies", Message("breaking.needs_replies"))
    return ReplyHunt(program, ReplyChoices(replies), read_case(table))


def _read_reply(table: FolderTable, at: int, written: object) -> ReplyChoice:
    if isinstance(written, list):
        return tuple(dict.fromkeys(read_replies(table, "replies", written)))
    if not isinstance(written, Mapping):
        raise table.error("replies", Message("breaking.not_a_choice", value=quoted(written)))
    bounds = FolderTable(written, ("least", "most"), ("replies", at + 1))
    least = bounds.number("least", -_LARGEST_NUMBER, _LARGEST_NUMBER)
    return range(least, bounds.number("most", least, _LARGEST_NUMBER) + 1)
