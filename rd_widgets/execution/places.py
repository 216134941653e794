"""Where code that is given as text runs: in this Python or, within `sandboxed()`, in the sandbox.

Whatever runs a text asks here, so no caller can forget to pass the choice on. This module does not
import the sandbox itself, which a browser lacks.
"""

import ast
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from rd_widgets.common.errors import RiverError

T = TypeVar("T")


class SandboxError(RiverError):
    """The sandbox cannot be built or started. That is no fault of an answer's."""


@dataclass
class WorkMeter:
    """Adds up the work of some sandboxes."""

    seconds: float = 0


class Interpreter(Protocol):
    """One fresh Python in WebAssembly, for one answer."""

    def call(self, job: Callable[..., T], *arguments: object, seconds: float | None = None) -> T:
        """Run a function of this package inside, with at most so many seconds' worth of work.

        It must be annotated to return a dataclass that `json_shapes` can read. Once a pupil's code
        has run, what comes back is only that code's claim. Raises `CodeFailedError`.
        """

    def close(self) -> None: ...


class SandboxSupply(Protocol):
    def new(self) -> Interpreter: ...

    def tree_of(self, text: str) -> ast.Module | None: ...


supply: ContextVar[SandboxSupply | None] = ContextVar("supply", default=None)


@dataclass(frozen=True)
class Outside:
    """A function that stays out of the sandbox when it is sent there, and can be called from it.

    Its arguments are then any plain data at all, so it must check them.
    """

    function: Callable[..., Any]
    seconds: float = 0.0001  # the work that each call is charged

    def __call__(self, *arguments: object) -> Any:
        return self.function(*arguments)


def is_sandboxed() -> bool:
    return supply.get() is not None


def new_sandbox() -> Interpreter | None:
    """None if code runs inline."""
    return found.new() if (found := supply.get()) else None


def newer_tree(text: str) -> ast.Module | None:
    """The tree of a text that this Python cannot read, if the sandbox's can and would run it."""
    return found.tree_of(text) if (found := supply.get()) else None
