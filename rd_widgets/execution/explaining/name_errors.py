"""Why a name has no value: it is misspelt, made too late, or made somewhere else."""

import ast
import builtins
import re
from collections.abc import Iterator
from importlib import import_module

from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import nearest
from rd_widgets.execution.code_errors import Diagnosis, Effect
from rd_widgets.execution.explaining.edits import (
    indent_at,
    line_at,
    text_at,
    with_line,
    with_node,
    with_word,
)
from rd_widgets.execution.explaining.failure_sites import FailureSite, ViewBase, public_names
from rd_widgets.execution.explaining.keywords import KEYWORDS, keywords_like, with_space_put_back
from rd_widgets.execution.explaining.missing_quotes import unquoted_words
from rd_widgets.execution.explaining.spelling import needed_for, words_like
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.execution.sources import nodes_of
from rd_widgets.rules.cards import COLOURS, FULL_HAND

_PLACE_NAME = re.compile(r"[A-Z][0-9]*|(north|south)?(west|east)|north|south")
_BLOCK_END = re.compile(r"end_?(if|for|while|def)?|next|done", re.IGNORECASE)
# A mission's pupil has met no others, so a guess such as `format` for `forward` would not help.
_FIRST_FUNCTIONS = (
    *("print", "range", "len", "sum", "min", "max", "int", "str", "sorted", "input", "float"),
)
_FIRST_BUILTINS = (*_FIRST_FUNCTIONS, *map(str, (True, False, None)))
_MODULES = ("random", "math", "time")


def unknown_name(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """The cause of a `NameError`."""
    if found := _made_elsewhere(name, site):
        if found.mistake is Mistake.VARIABLE_HAS_NO_VALUE:
            yield from _first_value(name, site, Effect.PASSES)
        yield from (g._replace(needs=Effect.PASSES) for g in _misspelt(name, site) if g.corrected)
        yield found
    yield from _name_in_plan(name, site) if site.uses_cards else _command_not_given(name, site)
    yield from _without_its_owner(name, site)
    yield from _misspelt(name, site)
    yield from _never_made(name, site)


def unknown_module(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """The cause of an `ImportError`."""
    for guess in words_like(name, _MODULES):
        yield from _renamed(name, guess, site, Mistake.UNKNOWN_NAME)
    if site.commands and not site.uses_cards:
        reason = Message("python.line_not_needed")
        yield Diagnosis(Mistake.UNKNOWN_NAME, reason, corrected=site.with_node("pass"))
    match site.node:  # `name` may be that of a module which the pupil's own import needs
        case ast.Import([ast.alias(module)]):
            yield Diagnosis(Mistake.UNKNOWN_NAME, Message("python.no_such_module", name=module))
    yield Diagnosis(Mistake.UNKNOWN_NAME, Message("python.cannot_import"))


def unset_local(site: FailureSite) -> Iterator[Diagnosis]:
    """The cause of an `UnboundLocalError`: the function itself assigns to the name."""
    name = site.node.id if isinstance(site.node, ast.Name) else ""
    if _is_called(site):
        yield from overwritten(name, site)
    elif name in site.variables:
        yield Diagnosis(Mistake.VARIABLE_OUT_OF_SCOPE, Message("python.changed_inside", name=name))
    elif name:
        yield from _misspelt_where_made(name, site)
        yield from _first_value(name, site, Effect.RUNS)
        yield Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.no_value_yet", name=name))
    yield Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.variable_has_no_value"))


def overwritten(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """The line that gave a function's name to a variable, if one did."""
    bindings = [node for node, _ in site.bindings(name)]
    variables = [node.lineno for node in bindings if not isinstance(node, ast.FunctionDef)]
    was_function = len(variables) < len(bindings) or name in (
        *site.commands,
        *vars(builtins),
        *(FULL_HAND if site.uses_cards else ()),
    )
    if variables and was_function:
        line = max((each for each in variables if each <= site.line), default=variables[0])
        yield Diagnosis(Mistake.NAME_OVERWRITTEN, Message("python.overwritten", name=name), line)


def _is_called(site: FailureSite) -> bool:
    return isinstance(site.parent, ast.Call) and site.parent.func is site.node


def _made_elsewhere(name: str, site: FailureSite) -> Diagnosis | None:
    others = [(node, inside) for node, inside in site.bindings(name) if node.lineno != site.line]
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
    if re.match(rf"\s*{name}\s*(?:[-+*/]+=|=.*\b{name}\b)", line_at(site.source, node.lineno)):
        return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.no_value_yet", name=name))
    reason = Message("python.not_set_yet", name=name, line=node.lineno)
    return Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, reason)


def _name_in_plan(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    if name in FULL_HAND:
        yield Diagnosis(Mistake.CARD_NOT_IMPORTED, Message("python.card_not_imported", name=name))
    if _PLACE_NAME.fullmatch(name) or name in COLOURS:
        yield from (g._replace(needs=Effect.PASSES) for g in _misspelt(name, site) if g.corrected)
        reason = Message("python.name_without_quotes", name=name)
        line = re.sub(rf"\b{name}(?:-\w+)?\b", r'"\g<0>"', site.line_text)
        quoted = with_line(site.source, site.line, line) if site.node else ""
        yield Diagnosis(Mistake.NAME_WITHOUT_QUOTES, reason, 0, quoted, Effect.LINE_READ)
    for variable, value in reversed(list(site.variables.items())):
        if isinstance(value, ViewBase) and variable[:1] != "_" and name in public_names(value):
            yield from _renamed(name, f"{variable}.{name}", site, Mistake.VIEW_LEFT_OUT)


def _command_not_given(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """A real command that this mission does without, so that `remove` is no misspelt `move`."""
    if name in FULL_HAND and site.commands:
        yield _no_such_command(name, site)


def _no_such_command(name: str, site: FailureSite) -> Diagnosis:
    reason = Message("python.no_such_command", name=name, commands=site.commands)
    return Diagnosis(Mistake.UNKNOWN_NAME, reason)


def _renamed(
    name: str, guess: str, site: FailureSite, mistake: Mistake, id: str = "python.misspelt_name"
) -> Iterator[Diagnosis]:
    if site.node:
        corrected = with_word(site.source, site.line, name, guess)
        reason = Message(id, name=name, guess=guess)
        yield Diagnosis(mistake, reason, corrected=corrected, needs=needed_for(name, guess))


def _without_its_owner(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """`randint(1, 6)` and `upper(word)` are spelt rightly, and lack what comes before the dot."""
    if not (isinstance(call := site.parent, ast.Call) and _is_called(site)):
        return
    guesses = []
    is_mission = site.commands and not site.uses_cards  # which needs no import
    modules = [each for each in _MODULES if each in site.variables or not is_mission]
    for module in (each for each in modules if callable(vars(import_module(each)).get(name))):
        text = with_word(site.source, site.line, name, f"{module}.{name}")
        reason = Message("python.module_left_out", name=name, module=module)
        if module not in site.variables:
            text = f"import {module}\n{text}"
            reason = Message("python.module_and_import_left_out", name=name, module=module)
        if name != module or module not in site.variables:
            guesses.append(Diagnosis(Mistake.UNKNOWN_NAME, reason, 0, text, Effect.LINE_READ))
    for first in call.args[:1]:
        value = site.value_of(first)
        if name in public_names("" if value is None else value):
            owner, *rest = (text_at(site.source, each) for each in call.args)
            method = f"{owner}.{name}({', '.join(rest)})"
            reason = Message("python.method_form", name=name, call=method)
            guesses.append(
                Diagnosis(Mistake.UNKNOWN_NAME, reason, 0, with_node(site.source, call, method))
            )
            guesses.append(Diagnosis(Mistake.UNKNOWN_NAME, Message("python.is_method", name=name)))
    if guesses and name not in FULL_HAND:
        yield from (guess for guess in guesses if guess.corrected)
        yield from (g._replace(needs=Effect.PASSES) for g in _misspelt(name, site) if g.corrected)
        yield from (guess for guess in guesses if not guess.corrected)


def _misspelt(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    known = [variable for variable in site.variables if not variable.startswith("_")][::-1]
    known += site.outer_names()
    known += [*FULL_HAND, *_builtins_like(name)] if site.uses_cards else _FIRST_BUILTINS
    where_made = list(_misspelt_where_made(name, site))
    if len(re.findall(rf"\b{name}\b.*", site.source)) > 1:  # on several lines
        yield from where_made
    for right in dict.fromkeys((*known, *KEYWORDS)):
        if right.lower() == name.lower() and right != name:
            yield from _renamed(name, right, site, Mistake.WRONG_CAPITALS, "python.capitals")
    if apart := with_space_put_back(name, known):
        yield from _renamed(name, apart, site, Mistake.MISSPELT_KEYWORD)
    if name in public_names(list) and name not in FULL_HAND and _is_called(site):
        yield Diagnosis(Mistake.UNKNOWN_NAME, Message("python.list_method", name=name))
    match site.parent:
        case ast.Attribute(attr=rest) | ast.BinOp(op=ast.Sub(), right=ast.Call(ast.Name(rest))):
            if f"{name}_{rest}" in known:
                joined = re.sub(rf"{name} *[-.] *{rest}", f"{name}_{rest}", site.source)
                reason = Message("syntax.name_in_parts", first=name, second=rest)
                yield Diagnosis(Mistake.BAD_NAME, reason, corrected=joined)
        case ast.Expr() if _BLOCK_END.fullmatch(name):
            reason = Message("python.block_end", name=name)
            yield Diagnosis(Mistake.UNKNOWN_NAME, reason, corrected=site.with_node("pass"))
    for owner in (each for each in known if name.startswith(each)):
        if (part := name.removeprefix(owner)) in public_names(site.variables.get(owner)):
            yield from _renamed(name, f"{owner}.{part}", site, Mistake.UNKNOWN_NAME)
    yield from _nearest_words(name, known, site)
    yield from where_made


def _misspelt_where_made(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    """The name is right here, and the line that was to make it has made another."""
    made = site.names_made()
    names = (node for node in nodes_of(site.source) if isinstance(node, ast.Name))
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    unused = [each for each in made if each not in read]
    for other in words_like(name, unused):
        line = made[other]
        reason = Message("python.spelt_two_ways", name=name, other=other, line=site.line)
        first = re.sub(rf"\b{other}\b", name, line_at(site.source, line), count=1)
        corrected = with_line(site.source, line, first)
        if line != site.line:
            yield Diagnosis(Mistake.UNKNOWN_NAME, reason, line, corrected, needed_for(name, other))


def _builtins_like(name: str) -> list[str]:
    """A rarer one must be very like the name, since `goal` is no attempt at `globals`."""
    return [
        word
        for word in public_names(builtins)
        if word in _FIRST_FUNCTIONS
        or sorted(word.lower()) == sorted(name.lower())
        or nearest(name, [word], only_close=True)
    ]


def _nearest_words(name: str, known: list[str], site: FailureSite) -> Iterator[Diagnosis]:
    is_value = not (_is_called(site) or isinstance(site.parent, ast.Expr))
    functions = [word for word in known if word in (*site.commands, *_FIRST_FUNCTIONS)]
    # `steps = steps + 1` is no attempt at `stone`, nor `print(total)` at `at_goal`.
    if any(site.bindings(name)) or (is_value and not nearest(name, functions, only_close=True)):
        known = [word for word in known if word not in functions]
    if _is_called(site) and not isinstance(site.path[-3], ast.Expr):  # `print` gives no value
        known = [
            word for word in known if word != "print" or nearest(name, [word], only_close=True)
        ]
    if _is_called(site):
        for module in (each for each in _MODULES if each in site.variables):
            for member in words_like(name, public_names(site.variables[module]), only_close=True):
                yield from _renamed(name, f"{module}.{member}", site, Mistake.UNKNOWN_NAME)
    statements = [node for node in site.path if isinstance(node, ast.Expr)]
    starts_line = statements and statements[-1].col_offset == getattr(site.node, "col_offset", -1)
    keywords = keywords_like(name)[:1] if starts_line and len(name) > 2 else []
    guesses = dict.fromkeys((*words_like(name, [*keywords, *known]), *keywords))
    for guess in sorted(guesses, key=lambda g: (needed_for(name, g), g in _FIRST_BUILTINS)):
        if guess in keywords:
            yield from _renamed(name, guess, site, Mistake.MISSPELT_KEYWORD)
        elif guess in FULL_HAND and site.uses_cards:
            yield from _renamed(name, guess, site, Mistake.MISSPELT_CARD, "python.misspelt_card")
        else:
            yield from _renamed(name, guess, site, Mistake.UNKNOWN_NAME)


def _first_value(name: str, site: FailureSite, needs: Effect) -> Iterator[Diagnosis]:
    """A line that gives the name a value, before any loop that changes it."""
    statements = [node for node in site.path if isinstance(node, ast.stmt)]
    while any(isinstance(node, ast.FunctionDef) for node in statements[:-1]):
        del statements[0]
    for first in statements[:1]:
        for value in ("0", "[]", '""', "{}"):
            new = f"{indent_at(site.source, first.lineno)}{name} = {value}\n"
            text = with_line(site.source, first.lineno, new + line_at(site.source, first.lineno))
            reason = Message("python.never_set", name=name, value=value, line=first.lineno)
            yield Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, reason, corrected=text, needs=needs)


def _never_made(name: str, site: FailureSite) -> Iterator[Diagnosis]:
    as_text = Diagnosis(
        Mistake.TEXT_WITHOUT_QUOTES,
        Message("python.text_or_name", name=name),
        corrected=site.with_node(f'"{name}"') if site.node else "",
    )
    match site.path[-3:]:
        case (ast.Expr(), ast.Compare(left, [ast.Eq()]), node) if left is node:
            text = with_line(site.source, site.line, site.line_text.replace("==", "=", 1))
            reason = Message("python.two_equals", name=name)
            yield Diagnosis(Mistake.BAD_ASSIGNMENT, reason, corrected=text)
        case (*_, ast.Call(ast.Name("print")), ast.Name()):
            yield as_text._replace(reason=Message("python.print_name", name=name))
        case (*_, ast.Attribute(), _) if name in _MODULES:
            reason = Message("python.not_imported", name=name)
            text = f"import {name}\n{site.source}"
            yield Diagnosis(Mistake.UNKNOWN_NAME, reason, corrected=text)
        case (*_, ast.Attribute(attr="append"), _) if not site.uses_cards:
            guesses = _first_value(name, site, Effect.LINE_ACCEPTED)
            yield from (each for each in guesses if f"{name} = []" in each.corrected)
        case (*_, ast.Attribute(), _) if site.commands and not site.uses_cards:
            yield _no_such_command(ast.unparse(site.path[-2]), site)
        case (*_, ast.Compare(comparators=[word]) | ast.Call(ast.Attribute(), [word]), node) if (
            word is node and not site.uses_cards
        ):
            yield as_text
    if not _is_called(site) and site.node:
        yield from _without_a_value(name, site, as_text)
        yield from () if site.uses_cards else unquoted_words(site)
    if _is_called(site) and site.commands and not site.uses_cards:
        yield _no_such_command(name, site)
    id = "python.unknown_name" if site.uses_cards else "python.no_such_function"
    if any(site.bindings(name)) or not (_is_called(site) or site.uses_cards):
        yield Diagnosis(Mistake.VARIABLE_HAS_NO_VALUE, Message("python.no_value_yet", name=name))
    yield Diagnosis(Mistake.UNKNOWN_NAME, Message(id, name=name))


def _without_a_value(name: str, site: FailureSite, as_text: Diagnosis) -> Iterator[Diagnosis]:
    """Any name could be given a value or put in quotes. Only a counter surely wants that."""
    is_changed = any(site.bindings(name))
    yield from _first_value(name, site, Effect.LINE_ACCEPTED if is_changed else Effect.PASSES)
    yield as_text._replace(needs=Effect.PASSES)
