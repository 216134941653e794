"""The first thing that stops Python from reading a program, and how its lines fit together.

Python's own messages, and even its line numbers, change with each version, so none is used. A line
is blamed for its wording only if Python cannot read it alone.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import Diagnosis
from rd_widgets.execution.explaining.broken_lines import explain_line
from rd_widgets.execution.explaining.tokens import LogicalLine, is_readable, logical_lines
from rd_widgets.execution.mistakes import Mistake

_MAY_FOLLOW = {"elif": ("if", "elif"), "else": ("if", "elif", "for", "while", "except")}
_TAB_WIDTHS = (1, 8)  # Python accepts only indents that mean the same with both


@dataclass
class _Block:
    """Lines that stand one under another, and the line with a colon that they belong to."""

    header: LogicalLine | None
    indent: str
    lines: list[LogicalLine] = field(default_factory=list)


def first_syntax_error(source: str, commands: Collection[str] = ()) -> Diagnosis | None:
    """The fault nearest the top. None if it is of no kind that is known here."""
    lines = list(logical_lines(source))
    blocks = [_Block(None, "")]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        has_body = following is not None and _width(following.indent) > _width(line.indent)
        if not is_readable(line.text):
            return explain_line(line, commands, has_body=has_body)
        if found := _join_block(line, blocks) or _out_of_place(line, blocks):
            return found
        blocks[-1].lines.append(line)
    return _empty_block(lines[-1]) if lines and lines[-1].opens_block else None


def _join_block(line: LogicalLine, blocks: list[_Block]) -> Diagnosis | None:
    """Make the line's own block the last of the open `blocks`, or else say why it has none."""
    above = blocks[-1].lines[-1] if blocks[-1].lines else None
    if any(_mixes_tabs(line.indent, block.indent) for block in blocks):
        return Diagnosis(Mistake.UNEVEN_INDENT, Message("syntax.tabs"), line.number)
    is_deeper = _width(line.indent) > _width(blocks[-1].indent)
    if above and above.opens_block:
        if is_deeper:
            blocks.append(_Block(above, line.indent))
            return None
        if line.word in _MAY_FOLLOW:
            return _empty_block(above)
        reason = Message("syntax.missing_indent", word=above.word, line=above.number)
        return Diagnosis(Mistake.MISSING_INDENT, reason, line.number)
    if all(_width(line.indent) != _width(block.indent) for block in blocks):
        return _between_blocks(line, blocks, is_deeper=is_deeper)
    while _width(line.indent) < _width(blocks[-1].indent):
        blocks.pop()
    return None


def _between_blocks(line: LogicalLine, blocks: list[_Block], *, is_deeper: bool) -> Diagnosis:
    block = blocks[-1]
    if line.word in _MAY_FOLLOW:
        return _else_without_if(line, blocks)
    if not block.lines:
        return Diagnosis(Mistake.UNEXPECTED_INDENT, Message("syntax.first_indented"), line.number)
    if is_deeper:
        mistake = Mistake.UNEVEN_INDENT if block.header else Mistake.UNEXPECTED_INDENT
        reason = Message("syntax.too_far_in", line=block.lines[-1].number)
        return Diagnosis(mistake, reason, line.number)
    inner = next(each for each in blocks if _width(each.indent) > _width(line.indent))
    assert inner.header
    reason = Message("syntax.uneven", inner=inner.lines[0].number, outer=inner.header.number)
    return Diagnosis(Mistake.UNEVEN_INDENT, reason, line.number)


def _out_of_place(line: LogicalLine, blocks: list[_Block]) -> Diagnosis | None:
    """A keyword that needs another above it, or round it, and has none."""
    above = blocks[-1].lines
    if line.word in _MAY_FOLLOW and not (above and above[-1].word in _MAY_FOLLOW[line.word]):
        return _else_without_if(line, blocks)
    headers = [*(block.header for block in blocks if block.header), line]
    inside = {token.text for header in headers for token in header.tokens[:2]}
    for token in line.tokens:
        if token.text == "return" and "def" not in inside:
            defs = [each.number for each in blocks[0].lines if each.word == "def"]
            reason = Message("syntax.return_without_def")
            if defs:
                reason = Message("syntax.return_not_indented", line=defs[-1])
            return Diagnosis(Mistake.RETURN_OUTSIDE_FUNCTION, reason, token.line)
        if token.text in ("break", "continue") and not inside & {"for", "while"}:
            reason = Message("syntax.outside_loop", word=token.text)
            return Diagnosis(Mistake.BREAK_OUTSIDE_LOOP, reason, token.line)
    return None


def _else_without_if(line: LogicalLine, blocks: list[_Block]) -> Diagnosis:
    word, beside = line.word, blocks[-1].lines
    is_in_line = line.indent == blocks[-1].indent
    ifs = [each for block in blocks for each in block.lines if each.word in _MAY_FOLLOW["elif"]]
    if is_in_line and beside and beside[-1].word == "else":
        reason = Message("syntax.after_else", word=word, line=beside[-1].number)
    elif not ifs:
        reason = Message("syntax.else_without_if", word=word)
    elif is_in_line and ifs[-1] in beside:
        reason = Message("syntax.else_cut_off", word=word, line=ifs[-1].number)
    else:
        reason = Message("syntax.else_not_under_if", word=word, line=ifs[-1].number)
    return Diagnosis(Mistake.ELSE_WITHOUT_IF, reason, line.number)


def _empty_block(header: LogicalLine) -> Diagnosis:
    reason = Message("syntax.empty_block", word=header.word)
    return Diagnosis(Mistake.MISSING_INDENT, reason, header.number)


def _width(indent: str) -> int:
    return len(indent.expandtabs())


def _mixes_tabs(one: str, other: str) -> bool:
    gaps = [len(one.expandtabs(tab)) - len(other.expandtabs(tab)) for tab in _TAB_WIDTHS]
    return len({(gap > 0, gap < 0) for gap in gaps}) > 1
