"""Typed values from parsed JSON. Nothing is coerced, so that damage never passes for data."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_args, get_origin

from rd_widgets.common.files import encodable

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Within:
    """The bounds of a number, as in `Annotated[int, Within(0, 3)]`."""

    least: float
    most: float


class ShapeError(ValueError):
    """`key` is the innermost field that is wrong, missing or unknown, if the fault is in one."""

    def __init__(self, key: str = "") -> None:
        super().__init__(key)
        self.key = key


def structured(data: object, kind: type[T]) -> T:
    """A dataclass comes from an object, and a tuple or a set from a list. Raises `ShapeError`."""
    result: T = _in_field("", _converter().structure, data, kind)
    return result


@cache
def _converter() -> "Converter":
    import cattrs  # slow to load, and a pupil who is new has nothing to read

    # Detailed validation goes on after a fault, and a big file may have a million.
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=False)
    converter.register_structure_hook(str, lambda value, _: encodable(_one_of(value, str)))
    converter.register_structure_hook(bool, lambda value, _: _one_of(value, bool))
    converter.register_structure_hook(float, lambda value, _: _one_of(value, int, float))
    converter.register_structure_hook(int, _whole_number)
    converter.register_structure_hook_factory(_made_from(Annotated), _bounded)
    converter.register_structure_hook_factory(is_dataclass, _record)
    converter.register_structure_hook_factory(_made_from(tuple, frozenset), _collection)
    return converter


def _made_from(*origins: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


def _one_of(value: Any, *types: type) -> Any:
    if type(value) not in types:
        raise ShapeError
    return value


def _whole_number(value: Any, _: type) -> int:
    if _one_of(value, int, float) % 1:
        raise ShapeError
    return int(value)


def _bounded(kind: Any) -> Hook:
    number, bounds = get_args(kind)
    read_number = _converter().get_structure_hook(number)

    def read(value: Any, _: Any) -> Any:
        if not bounds.least <= value <= bounds.most:
            raise ShapeError
        return read_number(value, number)

    return read


def _collection(kind: Any) -> Hook:
    """cattrs' own would take a text for its letters, and an object for its keys."""
    origin, kinds = get_origin(kind), get_args(kind)
    repeats = origin is frozenset or kinds[-1] is ...
    hooks = [(_converter().get_structure_hook(each), each) for each in kinds if each is not ...]

    def read(value: Any, _: Any) -> Any:
        items = _one_of(value, list)
        pairs = zip(items, hooks * len(items) if repeats else hooks, strict=True)
        return origin([hook(item, each) for item, (hook, each) in pairs])

    return read


def _record(kind: Any) -> Hook:
    from cattrs.gen import make_dict_structure_fn, override

    hook_for = _converter().get_structure_hook
    hooks: dict[str, Any] = {
        field.name: override(struct_hook=partial(_in_field, field.name, hook_for(field.type)))
        for field in fields(kind)
    }
    return make_dict_structure_fn(kind, _converter(), **hooks)


def _in_field(key: str, hook: Hook, value: object, kind: Any) -> Any:
    """Call a hook, and blame `key` for any fault that no field inside it has taken."""
    try:
        return hook(value, kind)
    except ShapeError as error:
        key = error.key or key
    except KeyError as missing:
        key = missing.args[0]
    except Exception as error:  # cattrs lets out whatever a wrong value raises
        key = min(getattr(error, "extra_fields", [key]))
    raise ShapeError(key)
