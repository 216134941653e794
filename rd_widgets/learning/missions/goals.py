"""What a mission asks for, and whether a run that ended without an error did it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.common.text.user_text import printable
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, nodes_of, remember_source
from rd_widgets.learning.missions.constructs import (
    BARE_PLANK,
    bare_plank_line,
    construct_name,
    constructs_at_work,
    constructs_in,
    count_lines,
)
from rd_widgets.learning.missions.explanations import (
    explained,
    with_dropped_value,
    with_last_dragon,
)
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.learning.missions.vocabulary import SENSORS
from rd_widgets.rules.names import in_order

_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class MissionGoal:
    """All that is switched on must hold when the program ends."""

    arrive: bool = True
    all_stones: bool = False  # a stone on every island
    planks_back: bool = False  # none of your own planks is on the river
    no_planks: bool = False  # no plank at all is
    prints: bool = False  # what the model answer prints on that river
    most_lines: int | None = None
    must_use: tuple[str, ...] = ()  # of `CONSTRUCTS`
    must_not_use: tuple[str, ...] = ()
    must_define: tuple[str, ...] = ()  # functions, which must also be called

    def demands(self) -> Iterator[Message]:
        """Each thing that is asked for, as a sentence for the pupil."""
        for switch in ("arrive", "all_stones", "planks_back", "no_planks", "prints"):
            if getattr(self, switch):
                yield Message(f"demand.end_{switch}")
        if self.most_lines:
            yield Message("demand.most_lines", most=self.most_lines)
        if self.must_use:
            yield Message("demand.must_use", constructs=map(construct_name, self.must_use))
        if self.must_not_use:
            yield Message("demand.must_not_use", constructs=map(construct_name, self.must_not_use))
        if self.must_define:
            yield Message("demand.must_define", names=[f"{name}()" for name in self.must_define])

    def judged(self, trace: Trace, text: str, expected: str = "") -> Trace:
        """The trace, with an error if the goal is not met. How it is written is looked at last."""
        if trace.error:
            return replace(trace, error=explained(trace, trace.error, text, self.must_define))
        position, puzzle = trace.end.position, trace.river.puzzle
        if self.arrive and position.pawns[puzzle.you] != puzzle.goal:
            return replace(trace, error=with_last_dragon(trace, _stopped_too_soon(trace, text)))
        bare = [name for name in position.board.islands if name not in position.supports]
        if self.all_stones and bare:
            return _not_done(trace, Message("goal.islands_bare", islands=bare), bare)
        left = in_order(
            span
            for span, plank in position.planks.items()
            if self.no_planks or (self.planks_back and plank.owner == puzzle.you)
        )
        if left:
            return _not_done(trace, Message("goal.planks_left", count=len(left)), left)
        if self.prints and (error := _wrong_output(trace, text, expected)):
            return replace(trace, error=with_dropped_value(error, text))
        return replace(trace, error=self._wrongly_written(text))

    def _wrongly_written(self, text: str) -> CodeError | None:
        used = constructs_in(text) if self.must_use or self.must_not_use else {}
        if BARE_PLANK in self.must_not_use and (number := bare_plank_line(text)):
            used[BARE_PLANK] = number
        if banned := next((each for each in used if each in self.must_not_use), None):
            reason = Message("goal.must_not_use", construct=construct_name(banned))
            line = SourceLine(remember_source(text), used[banned])
            return CodeError(Mistake.NOT_AS_ASKED, reason, (line,))
        if self.must_use and (lack := self._not_used(text, used)):
            return CodeError(Mistake.NOT_AS_ASKED, lack)
        for name in self.must_define:
            if fault := _fault_of_function(name, list(nodes_of(text))):
                return CodeError(Mistake.NOT_AS_ASKED, fault)
        if self.most_lines and (count := count_lines(text)) > self.most_lines:
            reason = Message("goal.too_many_lines", count=count, most=self.most_lines)
            return CodeError(Mistake.TOO_MANY_LINES, reason)
        return None

    def _not_used(self, text: str, written: dict[str, int]) -> Wording | None:
        """Printing is no part of a task on a river, unless the mission asks for it."""
        is_on_river = self.arrive or self.all_stones or self.planks_back or self.no_planks
        asks_to_print = self.prints or not {"print", "f-string"}.isdisjoint(self.must_use)
        working = constructs_at_work(text, printing_counts=asks_to_print or not is_on_river)
        missing = [each for each in self.must_use if each not in working]
        if not missing:
            return None
        asked = Message("goal.must_use", constructs=[construct_name(each) for each in missing])
        if line := next((written[each] for each in missing if each in written), None):
            return sentences(asked, Message("goal.idle_line", line=line))
        return asked


def _fault_of_function(name: str, nodes: list[ast.AST]) -> Message | None:
    """A function that is asked for must be there, be used from outside, and do something."""
    functions = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == name]
    if not functions:
        return Message("goal.must_define", name=name)
    inside = {node for function in functions for node in ast.walk(function)}
    if not any(isinstance(n, ast.Name) and n.id == name and n not in inside for n in nodes):
        return Message("goal.must_call", name=name)
    if not any(map(_has_effect, inside)):
        return Message("goal.does_nothing", name=name)
    return None


def _has_effect(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name not in SENSORS
        case ast.Call() | ast.Global() | ast.Return(ast.expr()) | ast.Subscript(ctx=ast.Store()):
            return True
    return False


def _stopped_too_soon(trace: Trace, text: str) -> CodeError:
    """If nothing was done at all, a function that no other code calls is the likely cause."""
    error = CodeError(Mistake.STOPPED_TOO_SOON, Message("goal.stopped_too_soon"))
    line = trace.end.line
    if not any(step.action for step in trace.steps):
        nodes = list(nodes_of(text))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            if {name for name in names if name.id == function.name} <= set(ast.walk(function)):
                reason = Message("goal.never_called", name=function.name)
                error, line = CodeError(Mistake.NEVER_CALLED, reason), function.lineno
    return error._replace(lines=(SourceLine(remember_source(text), line),))


def _not_done(trace: Trace, reason: Message, places: list[str]) -> Trace:
    return replace(trace, error=CodeError(Mistake.TASK_NOT_DONE, reason), faults=tuple(places))


def _wrong_output(trace: Trace, text: str, expected: str) -> CodeError | None:
    """The first difference, at the line that printed it."""
    printed, wanted = _lines(trace.printed), _lines(expected)
    for number, (got, right) in enumerate(zip_longest(printed, wanted), 1):
        if got is None:
            id = "goal.output_missing" if printed else "goal.no_output"
            return CodeError(Mistake.WRONG_OUTPUT, Message(id, wanted=_in_quotes(right)))
        if right is None or _gist(got) != _gist(right):
            id = "goal.output_extra" if right is None else "goal.output_differs"
            if right and "{" not in right and re.search(r"\{[^\W\d].*\}", got):
                id = "goal.output_needs_f"
            reason = Message(id, got=_in_quotes(got), wanted=_in_quotes(right or ""))
            line = SourceLine(remember_source(text), _line_that_printed(trace, number))
            return CodeError(Mistake.WRONG_OUTPUT, reason, (line,))
    return None


def _line_that_printed(trace: Trace, number: int) -> int:
    so_far = ""
    for step in trace.steps:
        so_far += step.printed
        if step.printed and len(_lines(so_far)) >= number:
            return step.line
    return trace.end.line


def _in_quotes(line: str) -> Message:
    """`quoted` cuts a line so short that the difference could be in the part left out."""
    return Message("common.quoted", text=printable(line[:_LONGEST_QUOTE]))


def _lines(output: str) -> list[str]:
    return [line.strip() for line in output.splitlines() if line.strip()]


def _gist(line: str) -> list[str]:
    """A line's words, numbers and signs. Capitals, spacing and a last full stop do not count."""
    return re.findall(r"-?\d+(?:\.\d+)?|[^\W\d]+|\S", line.casefold().rstrip(".! ") or line)
