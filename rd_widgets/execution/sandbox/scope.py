"""`sandboxed()`: within it, no code that is given as text runs in this Python."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakSet

from rd_widgets.common.progress_bar import ShowProgress
from rd_widgets.execution import places
from rd_widgets.execution.places import Outside, WorkMeter
from rd_widgets.execution.sandbox import machine
from rd_widgets.execution.sandbox.outside import WasmSandbox
from rd_widgets.execution.sandbox.trees import read_in_sandbox


@contextmanager
def sandboxed(
    seconds: float,
    lent: Mapping[str, Outside] | None = None,
    progress: bool | ShowProgress = True,
    meter: WorkMeter | None = None,
) -> Iterator[None]:
    """Each answer, a teacher's too, gets a new sandbox and so many `seconds` of work in it.

    It holds for this thread. `progress` is for building the sandbox, when one is first needed.
    """
    token = places.supply.set(supply := _Supply(seconds, lent, progress, meter))
    try:
        yield
    finally:
        places.supply.reset(token)
        for sandbox in list(supply.opened):
            sandbox.close()


@dataclass
class _Supply:
    seconds: float
    lent: Mapping[str, Outside] | None
    progress: bool | ShowProgress
    meter: WorkMeter | None
    opened: WeakSet[WasmSandbox] = field(default_factory=WeakSet)

    def new(self) -> WasmSandbox:
        machine.prepare(self.progress)
        self.opened.add(sandbox := WasmSandbox(self.seconds, self.lent, self.meter))
        return sandbox

    def tree_of(self, text: str) -> ast.Module | None:
        return read_in_sandbox(text, self)
