"""The first thing that stops Python from reading a program, and how its lines fit together.

Python's own messages, and even its line numbers, change with each version, so none is used. A line
is blamed for its wording only if Python cannot read it alone.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from rd_widgets.common.text import Message, sentences
from rd_widgets.execution.code_errors import Diagnosis, Effect
from rd_widgets.execution.explaining.broken_lines import LineContext, explain_line
from rd_widgets.execution.explaining.edits import INDENT, indent_at, line_at, with_indent, with_line
from rd_widgets.execution.explaining.tokens import CLOSERS, LogicalLine, is_readable, logical_lines
from rd_widgets.execution.mistakes import Mistake

_MAY_FOLLOW = {"elif": ("if", "elif"), "else": ("if", "elif", "for", "while", "except")}
_TAB_WIDTHS = (1, 8)  # Python accepts only indents that mean the same with both
_LINES_BACK = 8


@dataclass
class _Block:
    """Lines that stand one under another, and the line with a colon that they belong to."""

    header: LogicalLine | None
    indent: str
    lines: list[LogicalLine] = field(default_factory=list)


class _Fault(NamedTuple):
    """`guesses` is None if it is the wording of the line that is wrong, and not its place."""

    at: int  # among the logical lines
    guesses: Callable[[], Iterator[Diagnosis]] | None = None


@lru_cache(maxsize=8)  # it is the same on each river
def first_syntax_error(source: str, commands: tuple[str, ...] = ()) -> tuple[Diagnosis, ...]:
    """Guesses at the fault nearest the top. There are none if it is of no kind known here."""
    lines = list(logical_lines(source))
    if not (fault := _Nesting(source, lines).first_fault()):
        return ()
    if fault.guesses is None:
        return tuple(_in_wording(source, lines, fault.at, commands))
    *proposals, certain = fault.guesses()
    run = _run_from(lines, fault.at)
    alone = [guess for guess in proposals if _is_sound(guess.corrected, run)]
    together = (_with_the_rest(source, guess, run) for guess in proposals if len(run) > 1)
    with_rest = [guess for guess in together if _is_sound(guess.corrected, run)]
    return *alone, *with_rest, *_moves(source, lines, fault.at), certain


def _run_from(lines: Sequence[LogicalLine], index: int) -> list[LogicalLine]:
    """A line, and those after it that may have to move with it."""
    first, *rest = lines[index:]
    least = _width(first.indent) + (first.word in _MAY_FOLLOW or not first.indent)
    return [first, *takewhile(lambda line: _width(line.indent) >= least, rest)]


def _is_sound(source: str, run: Sequence[LogicalLine]) -> bool:
    """Moving one line must not leave those after it in the wrong place."""
    lines = list(logical_lines(source))
    if not (fault := _Nesting(source, lines).first_fault()):
        return True
    if fault.guesses is None:
        return lines[fault.at].word not in CLOSERS.values()
    is_in_run = lines[fault.at].number <= run[-1].number
    return not is_in_run and bool(next(fault.guesses()).corrected)


def _with_the_rest(source: str, guess: Diagnosis, run: Sequence[LogicalLine]) -> Diagnosis:
    text = guess.corrected
    shift = _width(indent_at(text, guess.line)) - _width(indent_at(source, guess.line))
    for line in run[1:]:
        text = with_indent(text, line.number, " " * (_width(line.indent) + shift))
    reason = sentences(guess.reason, Message("syntax.move_the_rest", line=run[-1].number))
    return guess._replace(reason=reason, corrected=text)


def readable_start(source: str) -> tuple[str, int]:
    """As much of a program as Python can read, and the number of the line that it cannot, or 0."""
    lines = list(logical_lines(source))
    if not (fault := _Nesting(source, lines).first_fault()):
        return source, 0
    above, line = lines[: fault.at], lines[fault.at]
    start = source[: above[-1].end] + " pass" * above[-1].opens_block if above else ""
    return start, line.number


def _in_wording(
    source: str, lines: Sequence[LogicalLine], index: int, commands: Collection[str]
) -> Iterator[Diagnosis]:
    line = lines[index]
    has_body = any(_width(each.indent) > _width(line.indent) for each in lines[index + 1 :][:1])
    words_above = {token.text for each in lines[:index] for token in each.tokens}
    for guess in explain_line(line, LineContext(commands, words_above, has_body)):
        if guess.corrected:
            lost = "\n" * (line.text.count("\n") - guess.corrected.count("\n"))
            text = source[: line.start] + guess.corrected + lost + source[line.end :]
            guess = guess._replace(corrected=text)
        yield guess


def _moves(source: str, lines: Sequence[LogicalLine], index: int) -> Iterator[Diagnosis]:
    """Python often notices a wrong indent only some lines further down."""
    for at in range(index, max(index - _LINES_BACK, -1), -1):
        number, indents = lines[at].number, {lines[at].indent}
        for above in reversed(lines[:at]):
            if above is lines[at - 1] and above.opens_block:
                indent = above.indent + INDENT
                reason = Message("syntax.missing_indent", word=above.word, line=above.number)
            else:
                indent, reason = above.indent, Message("syntax.line_up", line=above.number)
            if indent not in indents:
                indents.add(indent)
                moved = with_indent(source, number, indent)
                yield Diagnosis(Mistake.UNEVEN_INDENT, reason, number, moved, Effect.PASSES)


class _Nesting:
    """Goes down a program, with the blocks that are open at each line."""

    def __init__(self, source: str, lines: Sequence[LogicalLine]) -> None:
        self._source, self._lines = source, lines
        self._blocks = [_Block(None, "")]

    def first_fault(self) -> _Fault | None:
        for index, line in enumerate(self._lines):
            if not is_readable(line.text):
                return _Fault(index)
            if guesses := self._join_block(line) or self._out_of_place(line):
                return _Fault(index, partial(guesses, line))
            self._blocks[-1].lines.append(line)
        if self._lines and self._lines[-1].opens_block:
            return _Fault(len(self._lines) - 1, lambda: iter([_empty_block(self._lines[-1])]))
        return None

    def _join_block(self, line: LogicalLine) -> Callable[..., Iterator[Diagnosis]] | None:
        """Make the line's own block the last that is open, or else give what explains why not."""
        blocks, width = self._blocks, _width(line.indent)
        above = blocks[-1].lines[-1] if blocks[-1].lines else None
        if any(_mixes_tabs(line.indent, block.indent) for block in blocks):
            return self._tabs
        if above and above.opens_block:
            if width <= _width(blocks[-1].indent):
                return self._not_indented
            blocks.append(_Block(above, line.indent))
        elif all(width != _width(block.indent) for block in blocks):
            return self._else_without_if if line.word in _MAY_FOLLOW else self._between_blocks
        while width < _width(blocks[-1].indent):
            blocks.pop()
        return None

    def _out_of_place(self, line: LogicalLine) -> Callable[..., Iterator[Diagnosis]] | None:
        """A keyword that needs another above it, or round it, and has none."""
        above = self._blocks[-1].lines
        if line.word in _MAY_FOLLOW and not (above and above[-1].word in _MAY_FOLLOW[line.word]):
            return self._else_without_if
        headers = [*(block.header for block in self._blocks if block.header), line]
        inside = {token.text for header in headers for token in header.tokens[:2]}
        words = {token.text for token in line.tokens}
        if "return" in words and "def" not in inside:
            return self._return_outside
        if words & {"break", "continue"} and not inside & {"for", "while"}:
            return self._outside_loop
        return None

    def _moved(
        self, mistake: Mistake, reason: Message, line: LogicalLine, indent: str
    ) -> Diagnosis:
        moved = with_indent(self._source, line.number, indent)
        return Diagnosis(mistake, reason, line.number, moved)

    def _tabs(self, line: LogicalLine) -> Iterator[Diagnosis]:
        yield Diagnosis(Mistake.UNEVEN_INDENT, Message("syntax.tabs"), line.number)

    def _not_indented(self, line: LogicalLine) -> Iterator[Diagnosis]:
        above = self._blocks[-1].lines[-1]
        if line.word not in _MAY_FOLLOW:
            reason = Message("syntax.missing_indent", word=above.word, line=above.number)
            yield self._moved(Mistake.MISSING_INDENT, reason, line, above.indent + INDENT)
        yield _empty_block(above)

    def _between_blocks(self, line: LogicalLine) -> Iterator[Diagnosis]:
        block, width = self._blocks[-1], _width(line.indent)
        if not block.lines:
            yield self._moved(Mistake.UNEXPECTED_INDENT, Message("syntax.first_indented"), line, "")
            yield Diagnosis(Mistake.UNEXPECTED_INDENT, Message("syntax.first_line_in"), line.number)
        elif width > _width(block.indent):
            mistake = Mistake.UNEVEN_INDENT if block.header else Mistake.UNEXPECTED_INDENT
            reason = Message("syntax.too_far_in", line=block.lines[-1].number)
            yield self._moved(mistake, reason, line, block.indent)
            yield Diagnosis(mistake, Message("syntax.no_block_above"), line.number)
        else:
            inner = next(each for each in self._blocks if _width(each.indent) > width)
            assert inner.header
            reason = Message(
                "syntax.uneven", inner=inner.lines[0].number, outer=inner.header.number
            )
            for indent in (inner.indent, inner.header.indent):
                yield self._moved(Mistake.UNEVEN_INDENT, reason, line, indent)
            yield Diagnosis(Mistake.UNEVEN_INDENT, Message("syntax.between_blocks"), line.number)

    def _return_outside(self, line: LogicalLine) -> Iterator[Diagnosis]:
        mistake = Mistake.RETURN_OUTSIDE_FUNCTION
        for header in [each for each in self._blocks[0].lines if each.word == "def"][-1:]:
            reason = Message("syntax.return_not_indented", line=header.number)
            yield self._moved(mistake, reason, line, INDENT)
        yield Diagnosis(mistake, Message("syntax.return_without_def"), line.number)

    def _outside_loop(self, line: LogicalLine) -> Iterator[Diagnosis]:
        token = next(each for each in line.tokens if each.text in ("break", "continue"))
        reason = Message("syntax.outside_loop", word=token.text)
        yield Diagnosis(Mistake.BREAK_OUTSIDE_LOOP, reason, token.line)

    def _else_without_if(self, line: LogicalLine) -> Iterator[Diagnosis]:
        mistake, word, beside = Mistake.ELSE_WITHOUT_IF, line.word, self._blocks[-1].lines
        is_in_line = line.indent == self._blocks[-1].indent
        earlier = [each for each in self._lines if each.number < line.number]
        ifs = [each for each in earlier if each.word in _MAY_FOLLOW["elif"]]
        for header in ifs[:-4:-1]:
            if header.indent != line.indent:
                reason = Message("syntax.else_not_under_if", word=word, line=header.number)
                yield self._moved(mistake, reason, line, header.indent)
            elif header in beside and beside[-1].word != "else":
                reason = Message("syntax.else_cut_off", word=word, line=header.number)
                text = self._indented(beside[beside.index(header) + 1 :][:1], line)
                yield Diagnosis(mistake, reason, line.number, text)
        if is_in_line and beside and beside[-1].word == "else":
            reason = Message("syntax.after_else", word=word, line=beside[-1].number)
        else:
            reason = Message("syntax.else_without_if", word=word)
        yield Diagnosis(mistake, reason, line.number)

    def _indented(self, first: Sequence[LogicalLine], end: LogicalLine) -> str:
        text = self._source
        for number in range(first[0].number if first else end.number, end.number):
            text = with_line(text, number, INDENT + line_at(text, number))
        return text


def _empty_block(header: LogicalLine) -> Diagnosis:
    reason = Message("syntax.empty_block", word=header.word)
    return Diagnosis(Mistake.MISSING_INDENT, reason, header.number)


def _width(indent: str) -> int:
    return len(indent.expandtabs())


def _mixes_tabs(one: str, other: str) -> bool:
    gaps = [len(one.expandtabs(tab)) - len(other.expandtabs(tab)) for tab in _TAB_WIDTHS]
    return len({(gap > 0, gap < 0) for gap in gaps}) > 1
