"""One attempt at one river, by a pupil's function or by a fixed program."""

from dataclasses import dataclass, field, replace
from typing import Any

from rd_widgets.errors import ProgramError
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.guard import Call, call
from rd_widgets.execution.sources import SourceLine, has_blank
from rd_widgets.narration import narrate
from rd_widgets.phrases import counted, quoted
from rd_widgets.plans.view import PuzzleView
from rd_widgets.puzzle.model import Puzzle
from rd_widgets.puzzle.runs import Result, run
from rd_widgets.rules.cards import Card, Program, repeated_card
from rd_widgets.rules.events import Fell
from rd_widgets.rules.notation import split_program

TOO_FEW_CARDS = "too few cards"

_PROGRAM_SLIPS = {
    "needs brackets": "card without brackets",
    "played twice": "card twice",
    "only one dragon": "card twice",
    "no card called": "misspelt card",
    "not in your hand": "card not in hand",
    "there is room for": "too many cards",
}


@dataclass(frozen=True)
class Attempt:
    """How far a plan got. A slip ends it early, and `result` is then the run up to that point."""

    puzzle: Puzzle
    result: Result
    label: str = ""
    cancelled_slot: int | None = None
    program: Program = field(default_factory=Program)
    card_lines: tuple[SourceLine | None, ...] = ()  # for each card of the program
    calls: tuple[tuple[int, Call], ...] = ()  # each with the round before which it was made
    slip: CodeError | None = None
    objection: str = ""  # for a task that is not to reach the goal: why it was not done
    is_judged: bool = False  # whether `objection` decides, rather than the goal

    @property
    def passed(self) -> bool:
        """Whether it did what was asked."""
        return not self.slip and (not self.objection if self.is_judged else self.result.solved)

    @property
    def mistake(self) -> str:
        """A few words by which failures are grouped. Empty for a pass."""
        if self.slip or self.passed:
            return self.slip.kind if self.slip else ""
        return "task not done" if self.objection else mistake_in(self.result, self.puzzle.you)

    @property
    def message(self) -> str:
        """How it ended, for the pupil."""
        if self.slip:
            return str(self.slip)
        if self.is_judged:
            return self.objection or "That did it."
        fall = None if self.passed else _first_fall(self.result, self.puzzle.you)
        if fall and self.result.outcome == "unfinished":
            return narrate(fall)
        return f"{narrate(fall)} {self.result.message}" if fall else self.result.message


def mistake_in(result: Result, you: str) -> str:
    """The kind of mistake in a run that did not reach the goal."""
    if result.outcome == "illegal":
        return result.refusal.rule.value if result.refusal else "choice left out"
    if _first_fall(result, you):
        return "fell in"
    kinds = {"lost": "rival arrived first", "unfinished": TOO_FEW_CARDS}
    return kinds.get(result.outcome, "ran out of rounds")


def attempt(
    plan: object, puzzle: Puzzle, *, once: bool = False, cancelled_slot: int | None = None
) -> Attempt:
    """Play a plan: a program, or a function from a `PuzzleView` to a round or to a list of rounds.

    A function is called again whenever its rounds are used up, unless it is asked only `once`.
    """
    so_far = Attempt(puzzle, run(puzzle, Program()), cancelled_slot=cancelled_slot)
    while True:
        round = len(so_far.program) + 1
        if callable(plan):
            answer = call(plan, PuzzleView(puzzle, so_far.result.state))
            so_far = replace(so_far, calls=(*so_far.calls, (round, answer)))
            if answer.value is None and not answer.slip:
                answer.slip = code_errors.no_return(plan, answer.last_line)
        else:
            answer = Call(plan, code_errors.blank_left() if has_blank(plan) else None)
        rounds = answer.slip or _read_rounds(answer, puzzle, round)
        if isinstance(rounds, CodeError):
            return replace(so_far, slip=rounds)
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
            return replace(so_far, slip=_too_few(so_far, answer.last_line))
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
    where = ""
    try:
        for number, written in enumerate(_as_rounds(answer.value), first):
            if number > puzzle.rounds:
                break
            where = f"In round {number}: "
            cards = puzzle.hand.read_round(written)
            rounds.append([(c, answer.line_of(w)) for c, w in zip(cards, written, strict=False)])
            if len(cards) < puzzle.hand.per_round:
                break
    except ProgramError as error:
        kind = next((k for words, k in _PROGRAM_SLIPS.items() if words in str(error)), "bad card")
        line = answer.line_of(_culprit(written, puzzle))
        is_flat = written is answer.value and puzzle.rounds > 1
        lacks_list = isinstance(written, Card) or (is_flat and kind == "card twice")
        advice = " Each round needs square brackets of its own." * lacks_list
        return CodeError(kind, f"{where}{error}{advice}", (line,) if line else ())
    return rounds


def _as_rounds(value: object) -> list[Any]:
    if isinstance(value, str):
        return [cards for _, cards in split_program(value)] or [[]]
    if isinstance(value, Card):
        raise ProgramError(f"Even one card goes in a list. Write [{value!r}].")
    if not isinstance(value, list | tuple):
        raise ProgramError(f"A list of cards is needed here, like [move()], not {quoted(value)}.")
    return list(value) if any(isinstance(item, list | tuple) for item in value) else [value]


def _culprit(written: object, puzzle: Puzzle) -> object:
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


def _too_few(so_far: Attempt, line: SourceLine | None) -> CodeError:
    puzzle, program = so_far.puzzle, so_far.program
    sentence = (
        f"Round {len(program)} has {counted(len(program[-1]), 'card')}, and you are at "
        f"{so_far.result.position.pawns[puzzle.you]}, not {puzzle.goal}. "
        f"A round needs {counted(puzzle.hand.per_round, 'card')} unless it gets you there sooner."
    )
    return CodeError(TOO_FEW_CARDS, sentence, (line,) if line else ())
