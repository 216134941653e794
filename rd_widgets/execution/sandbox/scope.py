"""`sandboxed()`: within it, no code that is given as text runs in this Python."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from weakref import WeakSet

from rd_widgets.common.progress_bar import ShowProgress
from rd_widgets.execution import places
from rd_widgets.execution.places import Outside
from rd_widgets.execution.sandbox import machine
from rd_widgets.execution.sandbox.outside import WasmSandbox
from rd_widgets.execution.sandbox.trees import read_in_sandbox


@contextmanager
def sandboxed(
    seconds: float, lent: Mapping[str, Outside] | None = None, progress: bool | ShowProgress = True
) -> Iterator[None]:
    """Each answer, a teacher's too, gets a new sandbox and so many `seconds` of work in it.

    It holds for this thread. `progress` is for building the sandbox, when one is first needed.
    """
    token = places.supply.set(supply := _Supply(seconds, lent, progress))
    try:
        yield
    finally:
        places.supply.reset(token)
        for sandbox in list(supply.opened):
            sandbox.close()


class _Supply:
    def __init__(
        self, seconds: float, lent: Mapping[str, Outside] | None, progress: bool | ShowProgress
    ) -> None:
        self._seconds, self._lent, self._progress = seconds, lent, progress
        self.opened: WeakSet[WasmSandbox] = WeakSet()

    def new(self) -> WasmSandbox:
        machine.prepare(self._progress)
        self.opened.add(sandbox := WasmSandbox(self._seconds, self._lent))
        return sandbox

    def tree_of(self, text: str) -> ast.Module | None:
        return read_in_sandbox(text, self)
