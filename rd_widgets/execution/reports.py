"""Errors and calls in the form in which they leave the sandbox.

Whatever is read from one is the claim of a pupil's code. It may fail that code, and it may explain
a failure, but it names no file of this computer. Its reason is only ever a `str`, so no code here
takes it for one of our own messages.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any

from rd_widgets.common.json_shapes import Within
from rd_widgets.common.text.packing import packed_wording, with_wording
from rd_widgets.common.text.user_text import printable
from rd_widgets.execution import code_errors
from rd_widgets.execution.code_errors import LONGEST_PROGRAM, CodeError, Diagnosis, Effect
from rd_widgets.execution.explaining.trying import MOST_GUESSES
from rd_widgets.execution.guard import Call, Moment, notes_variables
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.plain_data import TooBigError, packed, unpacked
from rd_widgets.execution.sources import Definition, SourceLine, is_remembered
from rd_widgets.rules.cards import Card

LineNumber = Annotated[int, Within(0, 1_000_000)]
ReportedLine = tuple[str, LineNumber]
ReportedDefinition = tuple[str, LineNumber, str]
ReportedWording = tuple[str, str]  # in English, and packed

_LONGEST_TEXT = 1000
_LONGEST_NAME = 100
_MOST_LINES = 4
_MOST_CARDS = 2000
_MOST_FUNCTIONS = 50


@dataclass(frozen=True)
class ErrorReport:
    mistake: str
    reason: ReportedWording
    lines: tuple[ReportedLine, ...]
    function: str
    exception: str
    python_says: str
    guesses: tuple[tuple[str, ReportedWording, LineNumber, str, int], ...] = ()

    def __post_init__(self) -> None:
        Mistake(self.mistake)
        self._guesses()

    def error(self, own_file: str = "") -> CodeError:
        """Its lines are those in texts that were run from here, or in `own_file`."""
        lines = (SourceLine(*each) for each in self.lines[-_MOST_LINES:])
        return CodeError(
            Mistake(self.mistake),
            _wording_in(self.reason),
            tuple(each for each in lines if is_remembered(each.file) or each.file == own_file),
            printable(self.function[:_LONGEST_NAME]),
            printable(self.exception[:_LONGEST_NAME]),
            printable(self.python_says[:_LONGEST_TEXT]),
            self._guesses(),
        )

    def _guesses(self) -> tuple[Diagnosis, ...]:
        """A corrected program is more of the pupil's code, and runs only where that does."""
        return tuple(
            Diagnosis(
                Mistake(mistake),
                _wording_in(reason),
                line,
                corrected[: 2 * LONGEST_PROGRAM],
                Effect(needs),
            )
            for mistake, reason, line, corrected, needs in self.guesses[-MOST_GUESSES - 1 :]
        )


def report_of(error: CodeError | None) -> ErrorReport | None:
    if error is None:
        return None
    mistake, reason, lines, function, exception, python_says, guesses = error
    plain = tuple(
        (g.mistake, _reported(g.reason), g.line, g.corrected, int(g.needs)) for g in guesses
    )
    return ErrorReport(mistake, _reported(reason), lines, function, exception, python_says, plain)


def _reported(wording: object) -> ReportedWording:
    return str(wording), packed_wording(wording)


def _wording_in(reported: ReportedWording) -> str:
    english, packed_form = reported
    return with_wording(printable(english[:_LONGEST_TEXT]), packed_form)


def error_in(report: ErrorReport | None) -> CodeError | None:
    return report.error() if report else None


def definition_in(reported: ReportedDefinition | None) -> Definition | None:
    return Definition(*reported) if reported and is_remembered(reported[0]) else None


@dataclass(frozen=True)
class CallReport:
    value: Any
    error: ErrorReport | None
    no_return: ErrorReport | None
    moments: tuple[tuple[ReportedLine, tuple[tuple[str, str], ...], str], ...]
    functions: tuple[ReportedDefinition, ...]
    library_calls: frozenset[tuple[str, str]]
    last_line: ReportedLine | None
    cards: tuple[tuple[Any, ReportedLine], ...]

    @classmethod
    def of(cls, call: Call) -> "CallReport":
        made = dict(islice(call.cards.items(), _MOST_CARDS))
        error = call.error
        try:
            value = packed(call.value, {id: number for number, id in enumerate(made)})
            cards = tuple((packed(card), line) for card, line in made.values())
        except TooBigError as big:
            value, cards, error = None, (), error or code_errors.wrong_value(big.reason)
        return cls(
            value,
            report_of(error),
            report_of(call.no_return),
            tuple(call.moments if notes_variables.get() else _without_repeats(call.moments)),
            tuple(call.functions),
            frozenset(call.library_calls),
            call.last_line,
            cards,
        )

    def call(self) -> Call:
        """Raises `ValueError`."""
        cards = unpacked(["tuple", *(card for card, _ in self.cards[:_MOST_CARDS])])
        if not all(isinstance(card, Card) for card in cards):
            raise ValueError
        made_at = zip(cards, (_line_in(line) for _, line in self.cards), strict=False)
        return Call(
            unpacked(self.value, cards),
            error_in(self.error),
            [
                Moment(line, names, text)
                for at, names, text in self.moments
                if (line := _line_in(at))
            ],
            list(filter(None, map(definition_in, self.functions[:_MOST_FUNCTIONS]))),
            set(self.library_calls),
            _line_in(self.last_line),
            {id(card): (card, line) for card, line in made_at if line},
            error_in(self.no_return),
        )


def _without_repeats(moments: list[Moment]) -> list[Moment]:
    """With no replay to show, it is enough to know which lines ran, and what they printed."""
    silent = dict.fromkeys(moment for moment in moments if not moment.printed)
    return [*silent, *(moment for moment in moments if moment.printed)]


def _line_in(reported: ReportedLine | None) -> SourceLine | None:
    return SourceLine(*reported) if reported and is_remembered(reported[0]) else None
