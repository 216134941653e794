"""A copy of a notebook's bot with variables of its own, so that no game depends on the last."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from types import CellType, CodeType, FunctionType
from typing import Any

from rd_widgets.bots.protocol import Bot
from rd_widgets.execution.sources import is_library_file


def fresh_copy(bot: object) -> Any:
    """Classes, modules and whatever cannot be copied are shared with the original."""
    return _Copier().copy(bot)


class _Copier:
    def __init__(self) -> None:
        self._copies: dict[int, Any] = {}  # by the id of the original, as `deepcopy` keeps them

    def copy(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        if isinstance(value, Bot):
            return Bot(self.copy(value.program), self.copy(value.choose), value.name)
        if isinstance(value, FunctionType) and not is_library_file(value.__code__.co_filename):
            return self._function(value)
        with suppress(Exception):
            return deepcopy(value, self._copies)
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        home, cells = function.__globals__, function.__closure__ or ()
        if id(home) not in self._copies:
            self._copies[id(home)] = dict(home)
        new_cells = tuple(self._copies.setdefault(id(cell), CellType()) for cell in cells)
        new = FunctionType(function.__code__, self._copies[id(home)], None, None, new_cells)
        self._copies[id(function)] = new
        for part in ("__defaults__", "__kwdefaults__", "__dict__"):
            setattr(new, part, self.copy(getattr(function, part)))
        for cell, new_cell in zip(cells, new_cells, strict=True):
            with suppress(ValueError):  # it has no value yet
                new_cell.cell_contents = self.copy(cell.cell_contents)
        for name in home.keys() & _names_in(function.__code__):
            new.__globals__[name] = self.copy(home[name])
        return new


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
