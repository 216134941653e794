"""A prediction: a pupil locks in one option, and the truth is found by running the thing."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.markup import with_code
from rd_widgets.common.text import Message, Wording, quoted
from rd_widgets.common.text.translating import Authored
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.console.cases import ConsoleCase
from rd_widgets.learning.console.runner import ConsoleRunner
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.course_files.case_keys import read_case
from rd_widgets.learning.course_files.exercise_file import ExerciseFile
from rd_widgets.learning.course_files.pupils_rivers import PupilsRivers
from rd_widgets.learning.course_files.tables import FolderTable
from rd_widgets.learning.exercises import console_paper, paper
from rd_widgets.learning.exercises.exercise import BrokenExerciseError, Exercise, KeyEntry
from rd_widgets.learning.exercises.seals import seal, unseal
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.asks import ASKS, usual_asks
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.pictures import plain_river
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.session import MissionRunner
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.learning.plans.attempts import PlanAttempt
from rd_widgets.learning.plans.trials import Trial, as_it_stands, whoever_starts
from rd_widgets.puzzles.paper import slot_table
from rd_widgets.puzzles.solver.limits import Limit

MOST_OPTIONS = 8

_CASE_KEYS = ("typed", "files", "seed")


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction(Exercise):
    """A question about some `code`, or about a `puzzle` and a `program` of cards on it.

    The truth is what `find_truth` says, or what `asks` finds in a run of the code, or else the
    stated `answer`. With a `river_set`, of one river, the code is a mission's program.
    """

    kind = "prediction"
    public_keys = ("question", "options", "code", "facts", "endless_planks", "scenery", *_CASE_KEYS)
    secret_keys = ("why", "sealed", "worded", "asks", "river", "reserve")
    bundled_keys = ("puzzle", "cards", "trial", "truth")
    unjudged_keys = ("why", "scenery")
    is_clicked = True

    question: str
    options: Mapping[str, str]  # the words for each id. Only the id is stored.
    why: str = ""
    sealed: str = ""  # a pupil's copy has this in place of `answer` and `why`
    code: str = ""
    case: ConsoleCase | None = None  # what the code is given, if it asks or reads files
    asks: str = ""  # a key of ASKS
    program: str = ""
    trial: Trial = as_it_stands
    find_truth: Callable[["Prediction"], str] | None = None

    @classmethod
    def read(cls, file: ExerciseFile) -> Self:
        table, rivers, answer = file.table, file.rivers("river"), file.shared["answer"]
        code, options = table.code("code"), _read_options(table)
        if rivers.count > 1:
            raise table.error("river", Message("course_file.one_river"))
        case = read_case(table) if any(key in table for key in _CASE_KEYS) else None
        if case and rivers.count:
            raise table.error("river", Message("console.no_river"))
        if "asks" in table and not code:
            raise table.error("code", Message("toml.missing"))
        is_settled = answer or "sealed" in table or "truth" in table
        asks = "" if is_settled or not code else usual_asks(rivers.count > 0)
        if answer and answer not in options:
            by_words = {words: id for id, words in options.items()}
            if answer not in by_words:
                raise table.error("answer", Message("exercise.choose_an_option", options=options))
            answer = by_words[answer]
        authored = file.folder.authored
        # An option that is its own id is what the code prints, unless a test's paper hid its id.
        printed = {id for id, words in options.items() if id == words} - {*table.texts("worded")}
        return cls(
            **{**file.shared, "answer": answer},
            question=authored(table.text("question", file.shared["brief"] or None)),
            options={
                id: words if id in printed else authored(words) for id, words in options.items()
            },
            why=authored(table.text("why", "")),
            sealed=table.text("sealed", ""),
            code=code,
            case=case,
            river_set=rivers if rivers.count else None,
            asks=table.one_of("asks", ASKS) if "asks" in table else asks,
            puzzle=file.puzzle() if "puzzle" in table else None,
            program=table.code("cards"),
            trial=file.trial(),
            find_truth=file.optional_hook("truth"),
        )

    @property
    def mission_river(self) -> MissionRiver | None:
        return self.river_set.seen[0] if self.river_set else None

    @cached_property
    def trace(self) -> Trace:
        """The run of the code."""
        river = self.mission_river or plain_river()
        return MissionRunner(self.code, VOCABULARY if self.river_set else ()).run(river).trace

    @cached_property
    def attempts(self) -> tuple[PlanAttempt, ...]:
        """The runs of the cards."""
        return tuple(self.trial(self.program, self.river())) if self.program else ()

    def right_answer(self) -> str:
        """The true option's id."""
        return (self.original if isinstance(self.original, Prediction) else self)._truth

    @cached_property
    def _truth(self) -> str:
        if self.find_truth:
            return self.find_truth(self)
        if not self.asks:
            opening = (id for id in self.options if unseal(self.sealed, self.name, id) is not None)
            if (stated := self.answer or next(opening, None)) is None:
                raise BrokenExerciseError(self.name, Message("exercise.nothing_to_compare"))
            return stated
        found = self._printed(self.case) if self.case else ASKS[self.asks](self.trace)
        for id, words in self.options.items():
            if found in (" ".join(id.split()), " ".join(words.split())):
                return id
        cause = Message("exercise.not_among_options", truth=quoted(found))
        raise BrokenExerciseError(self.name, cause)

    def _printed(self, case: ConsoleCase) -> str:
        """Less the prompts."""
        run = ConsoleRunner(self.code).run(case)
        if run.is_waiting:
            too_few = Message("console.too_few_replies", count=len(case.typed))
            raise BrokenExerciseError(self.name, too_few)
        if run.error:
            return "endless" if run.error.mistake.is_runaway else "error"
        return " ".join(" ".join(run.printed).split())

    def mark(self, answer: object, seeds: Sequence[int] = ()) -> Verdict:
        """The answer is an option's id or, as a teacher would type it, its words."""
        chosen = next((id for id, words in self.options.items() if answer in (id, words)), None)
        if chosen is None:
            reason = Message("exercise.choose_an_option", options=map(repr, self.options.values()))
            return Verdict.failed(Mistake.NO_PREDICTION, reason)
        try:
            truth = self.right_answer()
        except BrokenExerciseError as broken:
            return broken.verdict()
        why = self.why or unseal(self.sealed, self.name, truth) or ""
        why = Authored(why, self.folder) if self.folder else why
        traces = (self.trace,) if self.river_set and self.code else ()
        if chosen == truth:
            return Verdict(True, why, attempts=self.attempts, traces=traces)
        reason = Message("exercise.true_option", option=self.options[truth], why=why)
        label = Message("exercise.predicted", option=self.options[chosen])
        return Verdict(False, reason, label, attempts=self.attempts, traces=traces)

    def faults(self, seeds: Sequence[int]) -> Iterator[Wording]:
        try:
            yield from self._disagreement(self.right_answer())
        except BrokenExerciseError as broken:
            yield broken.cause
        self.prepare(seeds)  # a river that cannot be built raises

    def doubts(self) -> Iterator[Wording]:
        """A stated answer is taken on trust, so a slip in it would mark the whole class wrongly."""
        if self.code and not self.asks:
            with suppress(RiverError):  # the question is about something else
                as_run = replace(self, asks=usual_asks(bool(self.river_set)))
                yield from self._disagreement(as_run.right_answer())

    def _disagreement(self, truth: str) -> Iterator[Wording]:
        if self.answer not in (None, truth):
            yield Message("proof.other_truth", truth=quoted(truth), answer=quoted(self.answer))

    def constructs_used(self) -> set[str]:
        return set(constructs_in(self.code))

    def for_pupils(self, written: Mapping[str, Any], rivers: PupilsRivers) -> dict[str, Any]:
        sealed = seal(self.why, self.name, self.right_answer())
        asks = {"asks": self.asks} if self.asks else {}
        return {**rivers.seen(self.river_set, "river"), "sealed": sealed, **asks}

    def markdown(self) -> Iterable[str]:
        return *super().markdown(), self.question

    def words(self) -> Iterable[str]:
        return *super().words(), *self.options.values(), self.why

    def on_paper(self, heading: Wording) -> Markup:
        parts = paper.parts
        brief = "" if self.brief == self.question else self._brief_on_paper()
        question = self.question if brief else self.paper_brief or self.question
        return parts.section(
            heading,
            parts.task(brief),
            *self.subject_on_paper(),
            parts.task(markdown_html(question, self.folder)),
            parts.options(self.options.values()),
            parts.note(Message("worksheet.why")),
            parts.ruled(1),
        )

    def subject_on_paper(self) -> Iterator[Markup]:
        parts = paper.parts
        if river := self.mission_river:
            picture = paper.mission_rivers([river], {*constructs_in(self.code), "plank"})
            yield parts.halves(parts.code(self.code), picture) if self.code else picture
        elif self.puzzle:
            played = self.puzzle.read(self.program).cards
            lays_planks = any(card.name.startswith("plank") for card in played)
            facts = paper.plank_facts(self.puzzle) if lays_planks else []
            yield paper.named_rivers([self.puzzle], [facts], with_widths=lays_planks)
            if self.program:
                anyone_starts = self.trial is whoever_starts
                yield slot_table(self.puzzle, self.program, anyone_starts=anyone_starts)
        elif self.code:
            yield parts.code(self.code)
            if self.case:
                yield console_paper.given(self.case)

    def in_key(self, heading: Wording, limit: Limit) -> KeyEntry:
        parts = paper.parts
        try:
            truth = self.right_answer()
        except BrokenExerciseError as broken:
            return KeyEntry(parts.section(heading, parts.fault(broken.reason)), broken.reason)
        why = with_code(self.mark(truth).reason)
        return KeyEntry(parts.section(heading, parts.true_option(self.options[truth], why)))


def _read_options(table: FolderTable) -> dict[str, str]:
    written = table.value("options")
    pairs = list(written.items()) if isinstance(written, Mapping) else []
    pairs = pairs or [(each, each) for each in table.items("options")]
    if not all(isinstance(words, str | int | float) for _, words in pairs):
        raise table.error("options", Message("toml.not_text"))
    options = {str(id).strip(): str(words).strip() for id, words in pairs}
    if not 2 <= len(set(options.values())) == len(pairs) <= MOST_OPTIONS:
        raise table.error("options", Message("course_file.options", most=MOST_OPTIONS))
    return options
