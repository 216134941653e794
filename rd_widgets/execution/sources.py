"""A pupil's code as text: whose a file is, its lines, and running a text as a cell."""

import ast
import hashlib
import inspect
import io
import linecache
import os
import re
import sysconfig
import textwrap
import tokenize
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

_LIBRARIES = (
    f"{Path(__file__).parents[1]}{os.sep}",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(inspect.__file__).parent}{os.sep}",  # in a browser, the standard library is a zip
    "<frozen",
    "<class ",  # networkx compiles its decorators under such names
)
_RUN_ATTRIBUTE = "_rd_source_run"


class SourceLine(NamedTuple):
    """A line of a pupil's file or notebook cell."""

    file: str
    number: int

    @property
    def text(self) -> str:
        """What is written there, if Python still knows."""
        return linecache.getline(self.file, self.number).rstrip()


class SourceRun(NamedTuple):
    """What `run_source` notes on an exception, for whoever has to explain it."""

    file: str
    given: dict[str, Any]  # the names that the program started with, which it may have overwritten


def is_library_file(file: str) -> bool:
    """Whether a file belongs to Python, to an installed library or to this package."""
    return file.startswith(_LIBRARIES) or "site-packages" in file


@lru_cache(maxsize=1024)
def is_pupils_file(file: str) -> bool:
    """Whether a pupil wrote a file. `<string>` is where Python puts a dataclass's methods."""
    return not is_library_file(file) and file != "<string>"


def lines_of(code: CodeType) -> list[SourceLine]:
    """The lines of a function, or of a whole cell."""
    first = code.co_firstlineno
    texts = linecache.getlines(code.co_filename)[first - 1 :]
    if texts and code.co_name != "<module>":
        try:  # `getsourcelines` would first look through every module that is loaded
            texts = list(inspect.getblock(texts))
        except (SyntaxError, tokenize.TokenError):
            return []
    return [SourceLine(code.co_filename, first + offset) for offset in range(len(texts))]


def loops_of(code: CodeType) -> list[SourceLine]:
    """The first line of each `for` and `while` in a function, from the top."""
    lines = lines_of(code)
    loops = (node for node in nodes_of(text_of(lines)) if isinstance(node, ast.For | ast.While))
    return sorted(lines[loop.lineno - 1] for loop in loops)


def is_return(line: SourceLine) -> bool:
    """Whether a line starts a `return` statement."""
    return re.match(r"\s*return\b", line.text) is not None


def first_blank(code: CodeType) -> SourceLine | None:
    """The first line of a function that still has a `...` to fill in."""
    return _first_blank(code, code.co_filename)


@lru_cache(maxsize=256)
def _first_blank(code: CodeType, _file: str) -> SourceLine | None:
    """Code from two cells can compare equal, so the file is part of the cache's key."""
    lines = lines_of(code)
    blanks = [
        node.lineno
        for node in nodes_of(text_of(lines))
        if isinstance(node, ast.Constant) and node.value is ...
    ]
    return lines[min(blanks) - 1] if blanks else None


def run_source(source: str, namespace: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run Python as a notebook runs a cell, so that its lines can be shown afterwards."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    file = remember_source(source)
    run = SourceRun(file, dict(namespace))
    try:
        exec(compile(source, file, "exec"), namespace)
    except BaseException as exception:
        vars(exception).setdefault(_RUN_ATTRIBUTE, run)
        raise
    return namespace


def remember_source(source: str) -> str:
    """The name of a file that stands for a text, and from which its lines can be read."""
    file = f"<cell {hashlib.sha256(source.encode(errors='replace')).hexdigest()[:12]}>"
    lines = io.StringIO(source, newline=None).readlines()  # split only where Python splits them
    linecache.cache[file] = (len(source), None, lines, file)
    return file


def source_run_of(exception: BaseException) -> SourceRun | None:
    """The run of a whole program that an exception ended, if it ended one."""
    run: SourceRun | None = vars(exception).get(_RUN_ATTRIBUTE)
    return run


def text_of(lines: list[SourceLine]) -> str:
    return textwrap.dedent("\n".join(line.text for line in lines))


def nodes_of(text: str) -> Iterator[ast.AST]:
    """The module first, or nothing if the text is not Python. Do not change them: they are kept."""
    return iter(_nodes_of(text))


@lru_cache(maxsize=4)  # a program is read several times for each river
def _nodes_of(text: str) -> tuple[ast.AST, ...]:
    try:
        return tuple(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()  # a lambda's lines, for one, can be the middle of a longer statement


def code_lines(text: str) -> tuple[str, ...]:
    """A program's lines without their indents, less blank lines and comments."""
    lines = map(str.strip, text.split("\n"))
    return tuple(line for line in lines if line and not line.startswith("#"))
