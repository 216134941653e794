"""Why a value could not be used as it was, as far as the expression that failed shows it."""

import ast
import inspect

from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import shortened
from rd_widgets.execution.code_errors import Diagnosis
from rd_widgets.execution.explaining.failure_sites import FailureSite, ViewBase, public_names
from rd_widgets.execution.explaining.name_errors import overwritten
from rd_widgets.execution.mistakes import Mistake


def wrong_type(site: FailureSite) -> Diagnosis | None:
    """The cause of a `TypeError` that the pupil's own line raised."""
    return _wrong_brackets(site) or _wrong_call(site) or _wrong_operand(site) or _wrong_loop(site)


def _wrong_brackets(site: FailureSite) -> Diagnosis | None:
    """Brackets straight after a value are taken as a call or an index, so Python can read them."""
    match site.node:
        case ast.Call(ast.Constant(int() | float()) | ast.BinOp()):
            return Diagnosis(Mistake.WRONG_OPERATOR, Message("python.times_sign"))
        case ast.Call(ast.Tuple() | ast.List() | ast.Constant() | ast.Call() as first):
            pass
        case ast.Subscript(ast.List() | ast.Tuple() as first):
            pass
        case ast.Subscript(ast.Name(name) as owner) if callable(site.value_of(owner)):
            if name in site.commands and isinstance(site.parent, ast.Expr):
                return Diagnosis(
                    Mistake.BRACKETS_MISSING, Message("syntax.round_brackets", name=name)
                )
            return _not_called(name)
        case _:
            return None
    if isinstance(first, ast.Call) and isinstance(site.parent, ast.Expr):
        return Diagnosis(Mistake.BRACKETS_NOT_NEEDED, Message("python.brackets_twice"))
    reason = Message("python.missing_comma", first=shortened(ast.unparse(first)))
    return Diagnosis(Mistake.MISSING_COMMA, reason, first.end_lineno or 0)


def _wrong_call(site: FailureSite) -> Diagnosis | None:
    match site.node:
        case ast.Call(ast.Name(name) as called, arguments, keywords):
            function = site.value_of(called)
        case _:
            return None
    if inspect.ismodule(function):
        return Diagnosis(Mistake.BRACKETS_NOT_NEEDED, Message("python.module_called", name=name))
    if not callable(function):
        reason = Message("python.not_a_function", name=name)
        return overwritten(name, site) or Diagnosis(Mistake.BRACKETS_NOT_NEEDED, reason)
    if keywords or any(isinstance(argument, ast.Starred) for argument in arguments):
        return None
    return _wrong_count(name, function, len(arguments))


def _wrong_count(name: str, function: object, given: int) -> Diagnosis | None:
    try:
        parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
    except (TypeError, ValueError):  # many of Python's own functions have no signature
        return None
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        return None
    plain = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    fewest = sum(each.default is each.empty for each in plain)
    if given < fewest:
        reason = Message("python.too_few_values", function=name, needed=fewest, given=given)
    elif given <= len(plain):
        return None
    elif plain:
        reason = Message("python.too_many_values", function=name, most=len(plain), given=given)
    else:
        reason = Message("python.takes_no_values", function=name)
    return Diagnosis(Mistake.WRONG_ARGUMENT_COUNT, reason)


def _wrong_operand(site: FailureSite) -> Diagnosis | None:
    """The view, or a function, where a list or a number is needed."""
    for operand in _operands(site):
        value = site.value_of(operand)
        if isinstance(operand, ast.Name) and isinstance(value, ViewBase):
            part = "ahead" if "ahead" in public_names(value) else "hand"
            reason = Message("python.view_used_as_list", view=operand.id, part=part)
            return Diagnosis(Mistake.VIEW_USED_AS_LIST, reason)
        if isinstance(operand, ast.Name) and callable(value):
            return _not_called(operand.id)
    return None


def _operands(site: FailureSite) -> list[ast.expr]:
    match site.node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Subscript(owner):
            return [owner]
        case ast.Call(ast.Name(name), arguments) if name not in site.variables:  # such as `len`
            return arguments
    return _looped_over(site)


def _looped_over(site: FailureSite) -> list[ast.expr]:
    """Older Pythons blame a whole loop, and newer ones what it goes through."""
    match site.path[-2:]:
        case (ast.For(iter=values) | ast.comprehension(iter=values), node) if node is values:
            return [values]
        case (_, ast.For(iter=values)):
            return [values]
        case (_, ast.ListComp(_, loops) | ast.SetComp(_, loops) | ast.GeneratorExp(_, loops)):
            return [loop.iter for loop in loops]
        case (_, ast.DictComp(generators=loops)):
            return [loop.iter for loop in loops]
    return []


def _wrong_loop(site: FailureSite) -> Diagnosis | None:
    for values in _looped_over(site):
        value = values.value if isinstance(values, ast.Constant) else site.value_of(values)
        if type(value) is int:
            reason = Message("python.loop_over_number", count=shortened(ast.unparse(values)))
            return Diagnosis(Mistake.NUMBER_USED_AS_LIST, reason)
    return None


def _not_called(name: str) -> Diagnosis:
    return Diagnosis(Mistake.BRACKETS_MISSING, Message("python.not_called", name=name))
