"""A pupil's code as text: whose a file is, its lines, and running a text as a cell."""

import ast
import hashlib
import inspect
import linecache
import os
import re
import sysconfig
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

_LIBRARIES = (
    f"{Path(__file__).parents[1]}{os.sep}",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
    "<class ",  # networkx compiles its decorators under such names
)


class SourceLine(NamedTuple):
    """A line of a pupil's file or notebook cell."""

    file: str
    number: int

    @property
    def text(self) -> str:
        """What is written there, if Python still knows."""
        return linecache.getline(self.file, self.number).rstrip()


def is_library_file(file: str) -> bool:
    """Whether a file belongs to Python, to an installed library or to this package."""
    return file.startswith(_LIBRARIES) or "site-packages" in file


@lru_cache(maxsize=1024)
def is_pupils_file(file: str) -> bool:
    """Whether a pupil wrote a file. `<string>` is where Python puts a dataclass's methods."""
    return not is_library_file(file) and file != "<string>"


def lines_of(code: CodeType) -> list[SourceLine]:
    """The lines of a function, or of a whole cell."""
    if code.co_name == "<module>":
        texts, first = linecache.getlines(code.co_filename), 1
    else:
        try:
            texts, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError):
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
    exec(compile(source, remember_source(source), "exec"), namespace)
    return namespace


def remember_source(source: str) -> str:
    """The name of a file that stands for a text, and from which its lines can be read."""
    file = f"<cell {hashlib.sha256(source.encode(errors='replace')).hexdigest()[:12]}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    return file


def text_of(lines: list[SourceLine]) -> str:
    return textwrap.dedent("\n".join(line.text for line in lines))


def nodes_of(text: str) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return iter(())  # a lambda's lines, for one, can be the middle of a longer statement
