"""Collections that never change, so that positions can be shared, compared and hashed."""

from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from rd_widgets.common.text import say

K = TypeVar("K")
V = TypeVar("V")
Sortable = TypeVar("Sortable", bound=int | str)

make_tuple = tuple.__new__  # makes a named tuple in half the time that its class takes

_set, _update, _delete = dict.__setitem__, dict.update, dict.pop


class FrozenDict(dict[K, V]):
    """A read-only `dict`. As a subclass it reads at C speed and prints as pupils expect."""

    __slots__ = ("_hash",)
    _hash: int

    def set(self, key: K, value: V) -> "FrozenDict[K, V]":
        """A copy in which `key` has this value."""
        copy = FrozenDict(self)
        _set(copy, key, value)
        return copy

    def merged(self, changes: dict[K, V]) -> "FrozenDict[K, V]":
        """A copy in which several keys have new values."""
        copy = FrozenDict(self)
        _update(copy, changes)
        return copy

    def without(self, key: K) -> "FrozenDict[K, V]":
        """A copy that lacks `key`."""
        copy = FrozenDict(self)
        _delete(copy, key)
        return copy

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(say("position.read_only"))

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


# The same few reserves, and planks on a stone, come up again and again.


@lru_cache(maxsize=8192, typed=True)
def removed(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    """A tuple without one of its items."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]


@lru_cache(maxsize=8192, typed=True)
def inserted(items: tuple[Sortable, ...], item: Sortable) -> tuple[Sortable, ...]:
    """A sorted tuple with one more item."""
    return tuple(sorted((*items, item)))
