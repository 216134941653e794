"""From one of Python's exceptions to the mistake that a beginner has most likely made."""

import builtins
import re
import traceback
from collections.abc import Callable, Mapping
from types import FrameType, ModuleType

from rd_widgets.errors import RiverError
from rd_widgets.execution.code_errors import CodeError, CodeFailedError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import SourceLine, is_pupils_file
from rd_widgets.rules.cards import COLOURS, FULL_HAND
from rd_widgets.text import Message, did_you_mean, quoted, suggestion
from rd_widgets.text.user_text import nearest, one_line

_PLACE_NAME = re.compile(r"[A-Z][0-9]*|(north|south)?(west|east)|north|south")
_LONGEST_DETAIL = 200

# Python gives no data with these errors, so its own words are all that there is to go by.
_BY_PYTHONS_WORDS = {
    r"(?i)ellipsis": (Mistake.NOT_FINISHED, "python.blank_left"),
    r"'(?:list|str|int|dict|Graph)' object is not callable":
        (Mistake.BRACKETS_NOT_NEEDED, "python.brackets_not_needed"),
    r"'(?:method|function|builtin_function_or_method)'":
        (Mistake.BRACKETS_MISSING, "python.brackets_missing"),
    r"'NoneType'": (Mistake.NONE_USED, "python.none_used"),
    r"append\(\) takes exactly one": (Mistake.APPEND_WITH_SEVERAL, "python.append_with_several"),
    r"(?P<function>\w+)\(\) (?:missing \d+ required|takes \d+ positional)":
        (Mistake.WRONG_ARGUMENT_COUNT, "python.wrong_argument_count"),
    r"'Card'|\"Card\"": (Mistake.CARD_OUTSIDE_LIST, "python.card_outside_list"),
    r"indices must be integers": (Mistake.INDEX_NOT_A_NUMBER, "python.index_not_a_number"),
    r"concatenate|unsupported operand|not supported between":
        (Mistake.MIXED_TYPES, "python.mixed_types"),
    r"'(?:int|float)' object is not (?:iterable|subscriptable)":
        (Mistake.NUMBER_USED_AS_LIST, "python.number_used_as_list"),
    r"pop from (?:an )?empty": (Mistake.EMPTY_LIST, "python.empty_list"),
    r"index out of range": (Mistake.INDEX_PAST_END, "python.index_past_end"),
    r"by zero": (Mistake.DIVISION_BY_ZERO, "python.division_by_zero"),
}  # fmt: skip
_BY_TYPE = {
    UnboundLocalError: (Mistake.VARIABLE_HAS_NO_VALUE, "python.variable_has_no_value"),
    AssertionError: (Mistake.ASSERT_FAILED, "python.assert_failed"),
    RecursionError: (Mistake.ENDLESS_RECURSION, "python.endless_recursion"),
    SystemExit: (Mistake.EXIT, "python.exit"),
    EOFError: (Mistake.INPUT, "python.input"),
}


class ViewBase:
    """Marks what a pupil's function is given to look at, so that errors can name its parts."""

    __slots__ = ()


def is_pupils_frame(frame: FrameType) -> bool:
    return is_pupils_file(frame.f_code.co_filename)


def diagnose(
    exception: BaseException, is_own: Callable[[FrameType], bool] = is_pupils_frame
) -> CodeError:
    """The report of an exception, with those lines of its traceback that are the pupil's own."""
    if isinstance(exception, CodeFailedError):
        return exception.error
    own = [(frame, n) for frame, n in traceback.walk_tb(exception.__traceback__) if is_own(frame)]
    calls = [(SourceLine(frame.f_code.co_filename, n), frame.f_code.co_name) for frame, n in own]
    if isinstance(exception, RiverError):
        return CodeError(Mistake.RIVER_MISUSED, exception.reason).at(calls)
    if isinstance(exception, MemoryError):
        reason = Message("python.out_of_memory")
        return CodeError(Mistake.OTHER_EXCEPTION, reason, exception=MemoryError.__name__).at(calls)
    if isinstance(exception, SyntaxError) and exception.filename and exception.lineno:
        calls.append((SourceLine(exception.filename, exception.lineno), ""))
    variables = {**own[-1][0].f_globals, **own[-1][0].f_locals} if own else {}
    return CodeError(
        *_explain(exception, variables),
        exception=type(exception).__name__,
        python_says=_last_line_of_traceback(exception),
    ).at(calls)


def _explain(exception: BaseException, variables: Mapping[str, object]) -> tuple[Mistake, Message]:
    for kind, (mistake, id) in _BY_TYPE.items():
        if isinstance(exception, kind):
            return mistake, Message(id)
    match exception:
        case NameError(name=str(name)):
            return _unknown_name(name, variables)
        case AttributeError(name=str(name), obj=owner) if owner is not None and owner is not ...:
            return Mistake.MISSPELT_ATTRIBUTE, _unknown_attribute(name, owner)
        case KeyError(args=(key,)):
            return Mistake.KEY_NOT_FOUND, Message("python.key_not_found", key=quoted(key))
        case IndentationError(lineno=line):
            return Mistake.UNREADABLE_LINE, Message("python.indentation", line=line)
        case SyntaxError(lineno=line):
            return Mistake.UNREADABLE_LINE, Message("python.syntax_error", line=line)
    detail = _detail(exception)
    for pattern, (mistake, id) in _BY_PYTHONS_WORDS.items():
        if found := re.search(pattern, detail):
            return mistake, Message(id, **found.groupdict())
    name = type(exception).__name__
    return Mistake.OTHER_EXCEPTION, Message("python.other_exception", exception=name, detail=detail)


def _unknown_name(name: str, variables: Mapping[str, object]) -> tuple[Mistake, Message]:
    if name in FULL_HAND:
        return Mistake.CARD_NOT_IMPORTED, Message("python.card_not_imported", name=name)
    if _PLACE_NAME.fullmatch(name) or name in COLOURS:
        return Mistake.NAME_WITHOUT_QUOTES, Message("python.name_without_quotes", name=name)
    known = [variable for variable in reversed(list(variables)) if not variable.startswith("_")]
    for variable in known:
        if isinstance(variables[variable], ViewBase) and name in _public(variables[variable]):
            attribute = f"{variable}.{name}"
            return Mistake.VIEW_LEFT_OUT, Message(
                "python.misspelt_name", name=name, guess=attribute
            )
    guess = nearest(name, [*known, *FULL_HAND, *_public(builtins)])
    if guess in FULL_HAND:
        return Mistake.MISSPELT_CARD, Message("python.misspelt_card", name=name, guess=guess)
    if guess:
        return Mistake.UNKNOWN_NAME, Message("python.misspelt_name", name=name, guess=guess)
    return Mistake.UNKNOWN_NAME, Message("python.unknown_name", name=name)


def _unknown_attribute(name: str, owner: object) -> Message:
    if isinstance(owner, ViewBase):
        return Message("python.not_in_view", name=name, advice=suggestion(name, _public(owner)))
    advice = did_you_mean(name, _public(owner))
    if isinstance(owner, ModuleType):
        return Message("python.not_in_module", module=owner.__name__, name=name, advice=advice)
    kind = next(each.__name__ for each in type(owner).__mro__ if each.__name__[0] != "_")
    return Message("python.not_in_object", type=kind, name=name, advice=advice)


def _detail(exception: BaseException) -> str:
    try:
        return one_line(str(exception)[:_LONGEST_DETAIL])
    except Exception:  # it may hold a number too long to write, or be of the pupil's own class
        return ""


def _last_line_of_traceback(exception: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(exception, limit=0)
    *_, last = summary.format_exception_only()
    return one_line(last[:_LONGEST_DETAIL])


def _public(owner: object) -> list[str]:
    return [name for name in dir(owner) if not name.startswith("_")]
