"""A pupil's exception as one plain sentence."""

import builtins
import re
from collections.abc import Iterable
from types import FrameType, ModuleType
from typing import NamedTuple

from rd_widgets.errors import RiverError
from rd_widgets.execution.sources import SourceLine
from rd_widgets.phrases import nearest, quoted, suggestion
from rd_widgets.plans.view import PuzzleView
from rd_widgets.rules.cards import COLOURS, FULL_HAND

NOT_FINISHED = "not finished"
ENDLESS_LOOP = "endless loop"
ENDLESS_RECURSION = "endless recursion"
ENDLESS_PRINTING = "endless printing"
NO_RETURN = "no return"
ASSERT_FAILED = "assert failed"

_PLACE = re.compile(r"[A-Z][0-9]*|(north|south)?(west|east)|north|south")
_LONGEST_DETAIL = 200

# What Python says, the kind of slip, and what a pupil is told. {0} is the pattern's first group.
_TRANSLATIONS = [
    (r"'(?:list|str|int|dict|Graph)' object is not callable", "brackets not needed",
     "Something here has ( ) after it but is not a function. Write view.ahead, not view.ahead(), "
     "and use [ ] to pick from a list."),
    (r"'(?:method|function|builtin_function_or_method)'", "brackets missing",
     'A function needs round brackets to make it run, as in view.gap("A-B").'),
    (r"'NoneType'", "None used as a value",
     "A value here is None. A function that reaches its end without a return gives None, and so "
     "does append."),
    (r"append\(\) takes exactly one", "append with several items",
     "append adds one item. To add a round, put its cards in a list: append([card, card])."),
    (r"(\w+)\(\) (?:missing \d+ required|takes \d+ positional)", "wrong number of arguments",
     "{0} is given the wrong number of values. Compare it with its def line, or an example."),
    (r"'Card'|\"Card\"", "card outside a list",
     "A card is not a list. Put it in square brackets, like [move()], or use append."),
    (r"indices must be integers", "index not a number",
     "What goes in [ ] after a list is a whole number, such as 0 for the first item."),
    (r"concatenate|unsupported operand|not supported between", "values do not go together",
     "These values are of different kinds, such as a name and a number, so they cannot be added "
     "or compared."),
    (r"'(?:int|float)' object is not (?:iterable|subscriptable)", "number used as a list",
     "A number is used here as if it were a list. To count in a for loop, use range(number)."),
    (r"pop from (?:an )?empty", "empty list", "The list is empty, so there is nothing to pop."),
    (r"index out of range", "index past the end",
     "The list has no item with that index. Counting starts at 0, so a list of 3 items ends at "
     "index 2."),
    (r"by zero", "division by zero", "This divides by zero."),
]  # fmt: skip


class CodeError(NamedTuple):
    """Why a pupil's code failed. `kind` is a few words by which a class's slips are grouped."""

    kind: str
    sentence: str
    lines: tuple[SourceLine, ...] = ()  # the pupil's own, from the outermost call to the fault

    @property
    def ran_away(self) -> bool:
        """Whether the code had to be stopped, so that trying it again would only waste time."""
        return self.kind in (ENDLESS_LOOP, ENDLESS_RECURSION, ENDLESS_PRINTING)

    def __str__(self) -> str:
        return f"Line {self.lines[-1].number}: {self.sentence}" if self.lines else self.sentence


def blank_left(line: SourceLine | None = None) -> CodeError:
    """The slip of an answer that still has a `...` in it."""
    sentence = "Put your own code in place of the three dots."
    return CodeError(NOT_FINISHED, sentence, (line,) if line else ())


def no_return(function: object, line: SourceLine | None) -> CodeError:
    """The slip of a function that gave None."""
    name = getattr(function, "__name__", "Your function")
    sentence = f"{name} ended without giving anything back. It needs a return: print only shows."
    return CodeError(NO_RETURN, sentence, (line,) if line else ())


def translate(error: BaseException, frame: FrameType | None) -> tuple[str, str]:
    """The kind of slip and the sentence for an exception, raised under a pupil's `frame`."""
    match error:
        case RiverError():
            return "river misused", str(error)
        case UnboundLocalError():
            return "variable has no value", (
                "This uses a variable that has no value yet. Give it one earlier in the function, "
                "outside any if or loop."
            )
        case NameError(name=str(name)):
            known = [*frame.f_locals, *frame.f_globals] if frame else []
            return _unknown_name(name, known)
        case AttributeError(name=str(name), obj=owner) if owner is not None:
            return _unknown_attribute(name, owner)
        case KeyError(args=(key,)):
            return "key not found", f"There is nothing under {quoted(key)} in this dictionary."
        case AssertionError():
            return ASSERT_FAILED, "What this assert says is not true."
        case RecursionError():
            return ENDLESS_RECURSION, "This function keeps calling itself and never returns."
        case SystemExit():
            return "exit", "Use return to leave a function, not exit."
        case SyntaxError():
            return "syntax error", _unreadable(error)
    detail = " ".join(str(error).split())[:_LONGEST_DETAIL]
    for pattern, kind, sentence in _TRANSLATIONS:
        if found := re.search(pattern, detail):
            return kind, sentence.format(*found.groups())
    return type(error).__name__, f"Python stopped here with {type(error).__name__}: {detail}"


def _unreadable(error: SyntaxError) -> str:
    advice = "Look there for a missing comma, colon, bracket or quote, or = in place of ==."
    if isinstance(error, IndentationError):
        advice = (
            "Lines that belong together must line up, four spaces in from their def, for or if."
        )
    return f"Python cannot read line {error.lineno}. {advice}"


def _unknown_name(name: str, known: Iterable[str]) -> tuple[str, str]:
    if name in FULL_HAND:
        return "card not imported", f"Python has not met {name} yet. Run the first cell again."
    if _PLACE.fullmatch(name) or name in COLOURS:
        return "name without quotes", (
            f'Python took {name} for a variable. Names go in quotes, like "{name}", and so does '
            'a whole span, like "A-B".'
        )
    if name in _public(PuzzleView):
        return "view left out", f"Python does not know {name}. Did you mean view.{name}?"
    guess = nearest(name, [*(n for n in known if n[0] != "_"), *FULL_HAND, *_public(builtins)])
    if guess in FULL_HAND:
        return "misspelt card", f"There is no card called {name}. Did you mean {guess}?"
    advice = f"Did you mean {guess}?" if guess else "Check its spelling, and run the cell it is in."
    return "unknown name", f"Python does not know {name}. {advice}"


def _unknown_attribute(name: str, owner: object) -> tuple[str, str]:
    if isinstance(owner, PuzzleView):
        return (
            "misspelt attribute",
            f"The view has no {name}. {suggestion(name, _public(PuzzleView))}",
        )
    kind = next(each.__name__ for each in type(owner).__mro__ if each.__name__[0] != "_")
    what = owner.__name__ if isinstance(owner, ModuleType) else f"This {kind}"
    guess = nearest(name, _public(owner))
    advice = f' Did you mean "{guess}"?' if guess else ""
    return "misspelt attribute", f"{what} has no {name}.{advice}"


def _public(owner: object) -> list[str]:
    return [name for name in dir(owner) if not name.startswith("_")]
