"""Why a name has no value: it is misspelt, made too late, or made somewhere else."""

import ast
import builtins
import re

from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import nearest
from rd_widgets.execution.code_errors import Diagnosis
from rd_widgets.execution.explaining.failure_sites import FailureSite, ViewBase, public_names
from rd_widgets.execution.explaining.keywords import KEYWORDS, keywords_like, with_space_put_back
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.rules.cards import COLOURS, FULL_HAND

_PLACE_NAME = re.compile(r"[A-Z][0-9]*|(north|south)?(west|east)|north|south")
_BLOCK_END = re.compile(r"end_?(if|for|while|def)?|next|done", re.IGNORECASE)
# A mission's pupil has met no others, so a guess such as `format` for `forward` would not help.
_FIRST_FUNCTIONS = ("print", "range", "len", "sum", "min", "max", "int", "str", "sorted")
_FIRST_BUILTINS = (*_FIRST_FUNCTIONS, *map(str, (True, False, None)))


def unknown_name(name: str, site: FailureSite) -> Diagnosis:
    """The cause of a `NameError`."""
    return (
        _made_elsewhere(name, site)
        or (_name_in_plan(name, site) if site.uses_cards else _command_not_given(name, site))
        or _misspelt(name, site)
        or _never_made(name, site)
    )


def unset_local(site: FailureSite) -> Diagnosis:
    """The cause of an `UnboundLocalError`: the function itself assigns to the name."""
    name = site.node.id if isinstance(site.node, ast.Name) else ""
    if _is_called(site):
        return overwritten(name, site) or _no_value()
    if name in site.variables:
        reason = Message("python.changed_inside", name=name)
        return Diagnosis(Mistake.VARIABLE_OUT_OF_SCOPE, reason)
    return _no_value()


def overwritten(name: str, site: FailureSite) -> Diagnosis | None:
    """The line that gave a function's name to a variable, if one did."""
    bindings = [node for node, _ in site.bindings(name)]
    variables = [node.lineno for node in bindings if not isinstance(node, ast.FunctionDef)]
    was_function = len(variables) < len(bindings) or name in (
        *site.commands,
        *vars(builtins),
        *(FULL_HAND if site.uses_cards else ()),
    )
    if not (variables and was_function):
        return None
    used = getattr(site.node, "lineno", 0)
    line = max((each for each in variables if each <= used), default=variables[0])
    return Diagnosis(Mistake.NAME_OVERWRITTEN, Message("python.overwritten", name=name), line)


def _is_called(site: FailureSite) -> bool:
    return isinstance(site.parent, ast.Call) and site.parent.func is site.node


def _no_value() -> Diagnosis:
    return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.variable_has_no_value"))


def _made_elsewhere(name: str, site: FailureSite) -> Diagnosis | None:
    used = getattr(site.node, "lineno", 0)
    others = [(node, inside) for node, inside in site.bindings(name) if node.lineno != used]
    if not others:
        return None
    node, function = min(others, key=lambda other: bool(other[1]))
    if isinstance(node, ast.FunctionDef):
        is_nested = function or node.col_offset
        id = "python.def_indented" if is_nested else "python.called_before_def"
        return Diagnosis(Mistake.CALLED_BEFORE_DEF, Message(id, name=name, line=node.lineno))
    if function:
        reason = Message("python.only_inside", name=name, function=function)
        return Diagnosis(Mistake.VARIABLE_OUT_OF_SCOPE, reason)
    reason = Message("python.not_set_yet", name=name, line=node.lineno)
    return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, reason)


def _name_in_plan(name: str, site: FailureSite) -> Diagnosis | None:
    if name in FULL_HAND:
        return Diagnosis(Mistake.CARD_NOT_IMPORTED, Message("python.card_not_imported", name=name))
    if _PLACE_NAME.fullmatch(name) or name in COLOURS:
        reason = Message("python.name_without_quotes", name=name)
        return Diagnosis(Mistake.NAME_WITHOUT_QUOTES, reason)
    for variable, value in reversed(list(site.variables.items())):
        if isinstance(value, ViewBase) and variable[:1] != "_" and name in public_names(value):
            reason = Message("python.misspelt_name", name=name, guess=f"{variable}.{name}")
            return Diagnosis(Mistake.VIEW_LEFT_OUT, reason)
    return None


def _command_not_given(name: str, site: FailureSite) -> Diagnosis | None:
    """A real command that this mission does without, so that `remove` is no misspelt `move`."""
    return _no_such_command(name, site) if name in FULL_HAND and site.commands else None


def _no_such_command(name: str, site: FailureSite) -> Diagnosis:
    reason = Message("python.no_such_command", name=name, commands=site.commands)
    return Diagnosis(Mistake.UNKNOWN_NAME, reason)


def _misspelt(name: str, site: FailureSite) -> Diagnosis | None:
    known = [variable for variable in site.variables if not variable.startswith("_")][::-1]
    known += [*FULL_HAND, *_builtins_like(name)] if site.uses_cards else _FIRST_BUILTINS
    for right in (*known, *KEYWORDS):
        if right.lower() == name.lower():
            reason = Message("python.capitals", name=name, guess=right)
            return Diagnosis(Mistake.WRONG_CAPITALS, reason)
    if apart := with_space_put_back(name, known):
        reason = Message("python.misspelt_name", name=name, guess=apart)
        return Diagnosis(Mistake.MISSPELT_KEYWORD, reason)
    if name in public_names(list) and name not in FULL_HAND and _is_called(site):
        return Diagnosis(Mistake.UNKNOWN_NAME, Message("python.list_method", name=name))
    match site.parent:
        case ast.Attribute(attr=rest) | ast.BinOp(op=ast.Sub(), right=ast.Call(ast.Name(rest))):
            if f"{name}_{rest}" in known:
                reason = Message("syntax.name_in_parts", first=name, second=rest)
                return Diagnosis(Mistake.BAD_NAME, reason)
        case ast.Expr() if _BLOCK_END.fullmatch(name):
            return Diagnosis(Mistake.UNKNOWN_NAME, Message("python.block_end", name=name))
    return _nearest_word(name, known, site)


def _builtins_like(name: str) -> list[str]:
    """A rarer one must be very like the name, since `goal` is no attempt at `globals`."""
    return [
        word
        for word in public_names(builtins)
        if word in _FIRST_FUNCTIONS
        or sorted(word.lower()) == sorted(name.lower())
        or nearest(name, [word], only_close=True)
    ]


def _nearest_word(name: str, known: list[str], site: FailureSite) -> Diagnosis | None:
    is_value = not (_is_called(site) or isinstance(site.parent, ast.Expr))
    functions = [word for word in known if word in (*site.commands, *_FIRST_FUNCTIONS)]
    # `steps = steps + 1` is no attempt at `stone`, nor `print(total)` at `at_goal`.
    if any(site.bindings(name)) or (is_value and not nearest(name, functions, only_close=True)):
        known = [word for word in known if word not in functions]
    guess = nearest(name, known)
    statements = [node for node in site.path if isinstance(node, ast.Expr)]
    starts_line = statements and statements[-1].col_offset == getattr(site.node, "col_offset", -1)
    keywords = keywords_like(name) if starts_line and len(name) > 2 else []
    if keywords and nearest(name, [keywords[0], *known]) in (keywords[0], None):
        reason = Message("python.misspelt_name", name=name, guess=keywords[0])
        return Diagnosis(Mistake.MISSPELT_KEYWORD, reason)
    if guess in FULL_HAND and site.uses_cards:
        reason = Message("python.misspelt_card", name=name, guess=guess)
        return Diagnosis(Mistake.MISSPELT_CARD, reason)
    if guess:
        reason = Message("python.misspelt_name", name=name, guess=guess)
        return Diagnosis(Mistake.UNKNOWN_NAME, reason)
    return None


def _never_made(name: str, site: FailureSite) -> Diagnosis:
    match site.path[-3:]:
        case (ast.Expr(), ast.Compare(left, [ast.Eq()]), node) if left is node:
            return Diagnosis(Mistake.BAD_ASSIGNMENT, Message("python.two_equals", name=name))
        case (*_, ast.Call(ast.Name("print")), ast.Name()):
            return Diagnosis(Mistake.TEXT_WITHOUT_QUOTES, Message("python.print_name", name=name))
        case (*_, ast.Attribute(attr="append"), _) if not site.uses_cards:
            reason = Message("python.list_never_made", name=name)
            return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, reason)
        case (*_, ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[word]), node) if (
            word is node and not site.uses_cards
        ):
            return Diagnosis(Mistake.TEXT_WITHOUT_QUOTES, Message("python.text_or_name", name=name))
        case (*_, ast.Call(ast.Attribute(attr="append")), ast.Name()) if not site.uses_cards:
            return Diagnosis(Mistake.TEXT_WITHOUT_QUOTES, Message("python.text_or_name", name=name))
        case (*_, ast.Attribute(), _) if site.commands and not site.uses_cards:
            return _no_such_command(ast.unparse(site.path[-2]), site)
    if _is_called(site) and not site.uses_cards:
        reason = Message("python.no_such_function", name=name)
        return (
            _no_such_command(name, site)
            if site.commands
            else Diagnosis(Mistake.UNKNOWN_NAME, reason)
        )
    if site.uses_cards and not any(site.bindings(name)):
        return Diagnosis(Mistake.UNKNOWN_NAME, Message("python.unknown_name", name=name))
    return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.never_set", name=name))
