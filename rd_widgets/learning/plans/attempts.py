"""One attempt at one river, by a pupil's function or by a fixed program."""

from dataclasses import dataclass, field, replace
from typing import Any

from rd_widgets.common.errors import ProgramError
from rd_widgets.common.text import Message, Wording, quoted, sentences
from rd_widgets.execution import code_errors
from rd_widgets.execution.asking import ask
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.explaining.silent_mistakes import dropped_card, return_in_loop
from rd_widgets.execution.guard import Call
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine
from rd_widgets.execution.values import brief, has_blank
from rd_widgets.learning.plans.view import PuzzleView
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.runs import Result, run
from rd_widgets.rules.cards import Card, Program, repeated_card
from rd_widgets.rules.events import Fell
from rd_widgets.rules.narration import narrate
from rd_widgets.rules.notation import split_program
from rd_widgets.rules.programs import HasProgram

_PROGRAM_MISTAKES = {
    "program.needs_brackets": Mistake.CARD_WITHOUT_BRACKETS,
    "program.card_twice": Mistake.CARD_TWICE,
    "program.two_dragons": Mistake.CARD_TWICE,
    "program.unknown_card": Mistake.MISSPELT_CARD,
    "program.not_in_hand": Mistake.CARD_NOT_IN_HAND,
    "program.too_many_cards": Mistake.TOO_MANY_CARDS,
}
_OUTCOME_MISTAKES = {"lost": Mistake.RIVAL_ARRIVED_FIRST, "unfinished": Mistake.TOO_FEW_CARDS}


@dataclass(frozen=True)
class PlanAttempt:
    """How far a plan got. An error ends it early, and `result` is then the run up to that point."""

    puzzle: Puzzle
    result: Result
    label: Wording = ""
    cancelled_slot: int | None = None
    program: Program = field(default_factory=Program)
    card_lines: tuple[SourceLine | None, ...] = ()  # for each card of the program
    calls: tuple[tuple[int, Call], ...] = ()  # each with the round before which it was made
    error: CodeError | None = None
    objection: str = ""  # for a task that is not to reach the goal: why it was not done
    is_judged: bool = False  # whether `objection` decides, rather than the goal

    @property
    def passed(self) -> bool:
        """Whether it did what was asked."""
        return not self.error and (not self.objection if self.is_judged else self.result.solved)

    @property
    def mistake(self) -> Mistake | None:
        """The kind of failure. None for a pass."""
        result = self.result
        if self.error:
            return self.error.mistake
        if self.passed:
            return None
        if self.objection:
            return Mistake.TASK_NOT_DONE
        if result.outcome == "illegal":
            return Mistake.ILLEGAL_ANSWER if result.refusal else Mistake.CHOICE_LEFT_OUT
        if _first_fall(result, self.puzzle.you):
            return Mistake.FELL_IN
        return _OUTCOME_MISTAKES.get(result.outcome, Mistake.OUT_OF_ROUNDS)

    @property
    def mistake_label(self) -> Wording:
        """A few words by which failures are grouped. Empty for a pass."""
        if self.error:
            return self.error.label
        if self.mistake is Mistake.ILLEGAL_ANSWER and self.result.refusal:
            return self.result.refusal.title
        return self.mistake.label if self.mistake else ""

    @property
    def reason(self) -> Wording:
        """How it ended, for the pupil."""
        if self.error:
            return self.error.message
        if self.is_judged:
            return self.objection or Message("attempt.task_done")
        fall = None if self.passed else _first_fall(self.result, self.puzzle.you)
        if fall and self.result.outcome == "unfinished":
            return narrate(fall)
        return sentences(narrate(fall), self.result.reason) if fall else self.result.reason


def attempt(
    plan: object, puzzle: Puzzle, *, once: bool = False, cancelled_slot: int | None = None
) -> PlanAttempt:
    """Play a plan: a program, or a function from a `PuzzleView` to a round or to a list of rounds.

    A function is called again whenever its rounds are used up, unless it is asked only `once`.
    """
    plan = plan.program if isinstance(plan, HasProgram) else plan
    tried = _played(plan, puzzle, once, cancelled_slot)
    cause = None if tried.passed else _cause_in_code(tried)
    return replace(tried, error=cause) if cause else tried


def _cause_in_code(failed: PlanAttempt) -> CodeError | None:
    """The line that lost the cards which a failed plan went without, if one did."""
    if failed.error and failed.error.mistake not in (Mistake.NO_RETURN, Mistake.TOO_FEW_CARDS):
        return None
    for _, call in failed.calls:
        if dropped := dropped_card(call):
            return dropped
    if failed.calls and failed.mistake is Mistake.TOO_FEW_CARDS:
        return return_in_loop(failed.calls[-1][1], may_search=False)
    return None


def _played(plan: object, puzzle: Puzzle, once: bool, cancelled_slot: int | None) -> PlanAttempt:
    so_far = PlanAttempt(puzzle, run(puzzle, Program()), cancelled_slot=cancelled_slot)
    while True:
        round = len(so_far.program) + 1
        if callable(plan):
            answer = ask(plan, PuzzleView(puzzle, so_far.result.state))
            so_far = replace(so_far, calls=(*so_far.calls, (round, answer)))
        else:
            answer = Call(plan, code_errors.blank_left() if has_blank(plan) else None)
        rounds = answer.error or _read_rounds(answer, puzzle, round)
        if isinstance(rounds, CodeError):
            return replace(so_far, error=rounds)
        program = Program((*so_far.program, *(tuple(card for card, _ in r) for r in rounds)))
        so_far = replace(
            so_far,
            result=run(puzzle, program, cancelled_slot=cancelled_slot),
            program=program,
            card_lines=(*so_far.card_lines, *(line for cards in rounds for _, line in cards)),
        )
        if so_far.result.outcome != "unfinished":
            return so_far
        if len(program[-1]) < puzzle.hand.per_round:
            if _first_fall(so_far.result, puzzle.you):  # the cards would have been enough otherwise
                return so_far
            return replace(so_far, error=_too_few(so_far, answer.last_line))
        if once or not callable(plan):
            return so_far


def _first_fall(result: Result, you: str) -> Fell | None:
    return next((e for e in result.events if isinstance(e, Fell) and e.colour == you), None)


def _read_rounds(
    answer: Call, puzzle: Puzzle, first: int
) -> list[list[tuple[Card, SourceLine | None]]] | CodeError:
    """The rounds in an answer that there is time for, up to the first short one."""
    rounds = []
    written: Any = None
    number = None
    try:
        for number, written in enumerate(_as_rounds(answer.value), first):
            if number > puzzle.rounds:
                break
            cards = puzzle.hand.read_round(written)
            rounds.append([(c, answer.line_of(w)) for c, w in zip(cards, written, strict=False)])
            if len(cards) < puzzle.hand.per_round:
                break
    except ProgramError as refused:
        reason = refused.reason
        mistake = _PROGRAM_MISTAKES.get(getattr(reason, "id", ""), Mistake.BAD_CARD)
        if number:
            reason = Message("attempt.in_round", round=number, cause=reason)
        is_flat = written is answer.value and puzzle.rounds > 1
        if isinstance(written, Card) or (is_flat and mistake is Mistake.CARD_TWICE):
            reason = sentences(reason, Message("attempt.needs_inner_list"))
        line = answer.line_of(_first_wrong_card(written, puzzle))
        return CodeError(mistake, reason, (line,) if line else ())
    return rounds


def _as_rounds(value: object) -> list[Any]:
    if isinstance(value, str):
        return [cards for _, cards in split_program(value)] or [[]]
    if isinstance(value, Card):
        raise ProgramError(Message("attempt.lone_card", card=brief(value)))
    if not isinstance(value, list | tuple):
        raise ProgramError(Message("attempt.not_a_list", value=quoted(value)))
    return list(value) if any(isinstance(item, list | tuple) for item in value) else [value]


def _first_wrong_card(written: object, puzzle: Puzzle) -> object:
    """The card at which a round goes wrong."""
    if not isinstance(written, list | tuple):
        return written
    read = []
    for card in written:
        try:
            read.append(puzzle.hand.read_card(card))
        except ProgramError:
            return card
        if repeated_card(read):
            return card
    return None


def _too_few(so_far: PlanAttempt, line: SourceLine | None) -> CodeError:
    puzzle, program = so_far.puzzle, so_far.program
    reason = Message(
        "attempt.too_few_cards",
        round=len(program),
        count=len(program[-1]),
        at=so_far.result.position.pawns[puzzle.you],
        goal=puzzle.goal,
        needed=puzzle.hand.per_round,
    )
    return CodeError(Mistake.TOO_FEW_CARDS, reason, (line,) if line else ())
