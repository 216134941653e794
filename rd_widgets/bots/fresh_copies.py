"""A copy of a notebook's bot with variables of its own, so that no game depends on the last."""

import sys
from abc import ABCMeta
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from rd_widgets.bots.protocol import Bot
from rd_widgets.execution.sources import is_library_file

_SET_AT_FIRST = ("__module__", "__slots__")  # of a class


def fresh_copy(bot: object) -> Any:
    """Modules, a library's classes and whatever cannot be copied are shared with the original."""
    return _Copier().copy(bot)


class _Copier:
    def __init__(self) -> None:
        self._copies: dict[int, Any] = {}  # by the id of the original, as `deepcopy` keeps them

    def copy(self, value: Any) -> Any:
        if _is_own_class(type(value)):  # first, so that `deepcopy` makes one of the new class
            self.copy(type(value))
        if id(value) in self._copies:
            return self._copies[id(value)]
        known = len(self._copies)
        try:
            return self._copy_of(value)
        except Exception:
            while len(self._copies) > known:  # these may be half made
                self._copies.popitem()
            return value

    def _copy_of(self, value: Any) -> Any:
        match value:
            case Bot():
                return Bot(self.copy(value.program), self.copy(value.choose), value.name)
            case FunctionType() if not is_library_file(value.__code__.co_filename):
                return self._function(value)
            case MethodType():
                return MethodType(self.copy(value.__func__), self.copy(value.__self__))
            case staticmethod() | classmethod():
                return type(value)(self.copy(value.__func__))
            case property():
                return property(*map(self.copy, (value.fget, value.fset, value.fdel)))
        return self._class(value) if _is_own_class(value) else deepcopy(value, self._copies)

    def _function(self, function: FunctionType) -> FunctionType:
        home, cells = function.__globals__, function.__closure__ or ()
        if is_new_home := id(home) not in self._copies:
            self._copies[id(home)] = dict(home)
        new_cells = tuple(self._copies.setdefault(id(cell), CellType()) for cell in cells)
        new = FunctionType(function.__code__, self._copies[id(home)], None, None, new_cells)
        self._copies[id(function)] = new
        if is_new_home:  # classes first, since any list may hold an object of one
            for each in filter(_is_own_class, list(home.values())):
                self.copy(each)
        for part in ("__defaults__", "__kwdefaults__", "__dict__"):
            setattr(new, part, self.copy(getattr(function, part)))
        for cell, new_cell in zip(cells, new_cells, strict=True):
            with suppress(ValueError):  # it has no value yet
                new_cell.cell_contents = self.copy(cell.cell_contents)
        for name in home.keys() & _names_in(function.__code__):
            new.__globals__[name] = self.copy(home[name])
        return new

    def _class(self, old: type) -> type:
        """It is made empty and then filled, since its methods may name it."""
        bases = tuple(map(self.copy, old.__bases__))
        if id(old) not in self._copies:  # as it is, if a method of a base names it
            frame = {name: vars(old)[name] for name in _SET_AT_FIRST if name in vars(old)}
            self._copies[id(old)] = new = type(old)(old.__name__, bases, frame)
            for name, part in list(vars(old).items()):
                if name not in vars(new):
                    setattr(new, name, self.copy(part))
        copy: type = self._copies[id(old)]
        return copy


def _is_own_class(value: object) -> bool:
    """Whether it is a plain class that the user wrote. An `Enum`, for one, is not plain."""
    if type(value) not in (type, ABCMeta):
        return False
    file = getattr(sys.modules.get(value.__module__), "__file__", None)
    return value.__module__ == "__main__" or bool(file and not is_library_file(file))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
