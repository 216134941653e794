"""A program as lines of tokens, however broken it is.

Python's own tokenizer gives up at the first fault, and at a different point in each version.
"""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

CLOSERS = {"(": ")", "[": "]", "{": "}"}

_TOKEN = re.compile(
    r"""
      (?P<skipped>[ \t\f]+|\#[^\n]*|\\\n)
    | (?P<newline>\n)
    | (?P<string>(?i:[rbuft]|[bft]r|r[bft])?
        (?:(?P<triple>"{3}|'{3})(?s:\\.|[^\\])*?(?P=triple)
          |(?!"{3}|'{3})(?P<quote>["'])(?:(?s:\\.)|[^\\\n])*?(?P=quote)))
    | (?P<unclosed>["'][^\n]*)
    | (?P<number>[0-9][\w.]*)
    | (?P<name>[^\W\d]\w*)
    | (?P<sign>[=!]==|=[<>!]|<>|&&|\|\||\+\+|--|->|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=?
        |\.\.\.|[][(){},.;@~])
    | (?P<stray>.)
    """,
    re.VERBOSE,
)
# What a line may need round it to be a whole program.
_SURROUNDINGS = (
    "{}",
    "if _: pass\n{}",
    "try: pass\n{}",
    "{}\nfinally: pass",
    "{}\ndef _(): pass",
    "match _:\n {}",
)
_CONSTANTS = {str(value) for value in (True, False, None)}


class Token(NamedTuple):
    """Its `kind` is the name of a group in `_TOKEN`."""

    kind: str
    text: str
    line: int
    start: int  # in the text of its logical line
    depth: int  # of the brackets round it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_keyword(self) -> bool:
        return keyword.iskeyword(self.text) and self.text not in _CONSTANTS

    @property
    def is_value(self) -> bool:
        return self.kind in ("name", "number", "string") and not self.is_keyword

    @property
    def ends_value(self) -> bool:
        return self.is_value or self.text in CLOSERS.values()


@dataclass(frozen=True)
class LogicalLine:
    """One line as Python sees it: it runs on for as long as a bracket is open."""

    indent: str
    text: str
    tokens: tuple[Token, ...]
    start: int  # of its text, in the program's

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def shape(self) -> str:
        """Its tokens, with one space between each and with every string emptied."""
        blanks = {"string": '""', "unclosed": '"', "stray": "?"}
        return " ".join(blanks.get(token.kind, token.text) for token in self.tokens)

    @property
    def number(self) -> int:
        return self.tokens[0].line

    @property
    def word(self) -> str:
        """Its first token."""
        return self.tokens[0].text

    @property
    def opens_block(self) -> bool:
        return self.tokens[-1].text == ":"

    def replacing(self, token: Token, text: str) -> str:
        return self.text[: token.start] + text + self.text[token.end :]


def logical_lines(source: str) -> Iterator[LogicalLine]:
    """The lines that hold more than spaces or a comment. Each must end with `\\n` alone."""
    source += "\n"
    tokens: list[Token] = []
    awaited = ""  # the closers of the open brackets
    line, line_start, start = 1, 0, 0
    for found in _TOKEN.finditer(source):
        kind, text = str(found.lastgroup), found[0]
        if kind not in ("skipped", "newline"):
            start = start if tokens else found.start()
            if text in CLOSERS.values() and text in awaited:
                awaited = awaited[: awaited.rindex(text)]
            tokens.append(Token(kind, text, line, found.start() - start, len(awaited)))
            awaited += CLOSERS.get(text, "")
        if found.end() == len(source) or (kind == "newline" and not awaited):
            if tokens:
                whole = source[start : start + tokens[-1].end]
                yield LogicalLine(source[line_start:start], whole, tuple(tokens), start)
            tokens, line_start = [], found.end()
        line += text.count("\n")


def without_comments(source: str) -> str:
    """A line that has nothing else goes too. Each must end with `\\n` alone."""
    bare = _TOKEN.sub(lambda found: "" if found[0].startswith("#") else found[0], source)
    pairs = zip(source.split("\n"), bare.split("\n"), strict=True)
    return "\n".join(
        old if new == old else new.rstrip() for old, new in pairs if new == old or new.strip()
    )


@lru_cache(maxsize=1024)  # a corrected program has nearly all the same lines
def is_readable(text: str) -> bool:
    """Whether Python could read a logical line, if the right lines stood round it."""
    endings = (" pass", "\n case _: pass") if text.endswith(":") else ("",)
    return any(parsed(each.format(text + end)) for end in endings for each in _SURROUNDINGS)


def parsed(source: str) -> ast.Module | None:
    """The tree of a program, or None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
