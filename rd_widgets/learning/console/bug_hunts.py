"""Running a faulty program beside a right one, on a choice of replies or of river."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.learning.console.cases import ConsoleCase
from rd_widgets.learning.console.choices import ReplyChoices, RiverChoices
from rd_widgets.learning.console.expectation import Expectation
from rd_widgets.learning.console.judging import case_label, fault_in_run, in_quotes, output_in_brief
from rd_widgets.learning.console.model_runs import why_unusable
from rd_widgets.learning.console.questions import with_questions_marked
from rd_widgets.learning.console.runner import ConsoleRunner
from rd_widgets.learning.console.tokens import wording_of
from rd_widgets.learning.missions.goals import MissionGoal
from rd_widgets.learning.missions.pictures import river_from
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.session import MissionRunner
from rd_widgets.learning.missions.trace import Trace

_LONGEST_RIGHT_OUTPUT = 150  # so that a thousand of them fit in a pupils' copy


class BugFinding(NamedTuple):
    """`right_output` is None unless the choice breaks the faulty program, and not the model."""

    choice: str
    right_output: str | None = None
    models_fault: Wording | None = None  # where it may have none


class Story(NamedTuple):
    """What the faulty program did."""

    words: Wording
    trace: Trace | None = None


@dataclass(frozen=True)
class ReplyHunt:
    program: str
    choices: ReplyChoices
    given: ConsoleCase

    def case_of(self, choice: str) -> ConsoleCase:
        return replace(self.given, typed=tuple(choice.split("\n")))

    def findings(self, answer: str, choices: Iterable[str]) -> Iterator[BugFinding]:
        """Either program may leave some replies unused."""
        faulty, model = ConsoleRunner(self.program), ConsoleRunner(answer)
        for choice in choices:
            right = model.run(case := self.case_of(choice))
            if right.error or right.is_waiting:
                where = Message(
                    "attempt.labelled", label=case_label(case), reason=why_unusable(right)
                )
                yield BugFinding(choice, models_fault=where)
                continue
            (right,) = with_questions_marked(answer, [right])
            expectation = Expectation([right], wording_of(answer), "lines")
            fault = fault_in_run(faulty.text, faulty.run(case), right, expectation)
            faulty = ConsoleRunner(self.program) if _has_run_away(fault) else faulty
            output = output_in_brief(right)[:_LONGEST_RIGHT_OUTPUT]
            yield BugFinding(choice, output if fault else None)

    def story(self, finding: BugFinding) -> Story:
        run = ConsoleRunner(self.program).run(self.case_of(finding.choice))
        where, printed = case_label(run.case), in_quotes(output_in_brief(run))
        if finding.right_output is None:
            return Story(Message("breaking.prints_rightly", where=where, printed=printed))
        did = Message("breaking.prints", where=where, printed=printed)
        if run.error:
            did = Message("breaking.stops", where=where, cause=run.error.message)
        elif run.is_waiting:
            did = Message("breaking.asks_again", where=where)
        right = Message("breaking.should_print", right=in_quotes(finding.right_output))
        is_worth_saying = finding.right_output not in ("", output_in_brief(run))
        return Story(sentences(Message("breaking.broken"), did, right if is_worth_saying else None))


@dataclass(frozen=True)
class RiverHunt:
    program: str
    choices: RiverChoices

    def findings(self, answer: str, choices: Iterable[str]) -> Iterator[BugFinding]:
        faulty, model = MissionRunner(self.program), MissionRunner(answer)
        for choice in choices:
            river = river_from(choice)
            fault = _crossing(faulty, river).error
            models_fault = fault and _crossing(model, river).error
            if _has_run_away(fault) or _has_run_away(models_fault):
                faulty, model = MissionRunner(self.program), MissionRunner(answer)
            yield BugFinding(choice, "" if fault and not models_fault else None)

    def crossing(self, program: str, choice: str) -> Trace:
        return _crossing(MissionRunner(program), river_from(choice))

    def story(self, finding: BugFinding) -> Story:
        trace = self.crossing(self.program, finding.choice)
        if trace.error is None:
            return Story(Message("breaking.crosses"), trace)
        if finding.right_output is None:
            return Story(Message("breaking.unfair_river"), trace)
        return Story(sentences(Message("breaking.broken"), trace.error.message), trace)


def _has_run_away(error: CodeError | None) -> bool:
    """Then its sandbox may have no work left for the next choice."""
    return error is not None and error.mistake.is_runaway


def _crossing(runner: MissionRunner, river: MissionRiver) -> Trace:
    return MissionGoal().judged(runner.run(river).trace, runner.text)
