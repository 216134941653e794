"""What a beginner may have meant by one line that Python cannot read.

Here a guess's `corrected` is that line alone.
"""

import builtins
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice, pairwise
from keyword import softkwlist
from typing import NamedTuple

from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import one_line, shortened
from rd_widgets.execution.code_errors import Diagnosis, Effect
from rd_widgets.execution.explaining import wrong_forms
from rd_widgets.execution.explaining.edits import INDENT, ending_of
from rd_widgets.execution.explaining.keywords import KEYWORDS, keywords_like, with_space_put_back
from rd_widgets.execution.explaining.tokens import (
    CLOSERS,
    LogicalLine,
    Token,
    is_readable,
    logical_lines,
)
from rd_widgets.execution.explaining.unpaired import unclosed_quote, unmatched_bracket
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.rules.cards import FULL_HAND

_HEADERS = ("if", "elif", "else", "while", "for", "def", "class", "try", "except", "with")
_CURLY_QUOTES = "“”„‘’‚«»″′´`"
_PLAIN_CHARACTERS = {
    **dict.fromkeys("–—−‐‑", "-"),
    **{"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "、": ","},
}
_OFTEN_LEFT_OUT = (",", "=", "==", "+", "*", ".", ":", "in", "()")
_SENTENCE_AS_VALUE = re.compile(
    r"(?P<name>\w+) *= *(?:input +)?(?P<words>\w+(?:(?:,? +|['’])[^\W\d]\w*)* ?[.?!:]?)"
)
# These have to be mended whatever the line means, so they are told even if it has another mistake.
_WHATEVER_IT_MEANS = (
    *(Mistake.MISSING_COLON, Mistake.COLON_NOT_NEEDED, Mistake.WRONG_CHARACTER),
    *(Mistake.WRONG_OPERATOR, Mistake.ONE_EQUALS_SIGN, Mistake.WRONG_CAPITALS),
    *(Mistake.MISSPELT_KEYWORD, Mistake.BAD_ELSE),
)
# Each guess means parsing the line again.
_MOST_TOKENS = 40
_MOST_GUESSES = 30
_MOST_TOKENS_READ = 20_000  # in all, so that a very long line has fewer guesses
_MOST_MISTAKES = 3  # on one line
_LONGEST_SHOWN = 70


class LineContext(NamedTuple):
    """What the rest of a program shows about one of its lines."""

    commands: Collection[str]  # that the program was given
    words_above: Collection[str]
    has_body: bool  # whether the next line is indented

    def knows(self, name: str) -> bool:
        """Whether it means something as it is, and so is no misspelt keyword."""
        homes = self.commands, self.words_above, vars(builtins), softkwlist
        return any(name in home for home in homes)


def explain_line(line: LogicalLine, context: LineContext) -> Iterator[Diagnosis]:
    is_short = len(line.tokens) <= 5 * _MOST_TOKENS
    yield from _readable_guesses(line, context, _MOST_MISTAKES if is_short else 1)
    yield from islice(_small_changes(line), _MOST_GUESSES)
    certain = (guess for guess in _guesses(line, context) if not guess.corrected)
    yield next(
        certain, Diagnosis(Mistake.UNREADABLE_LINE, Message("syntax.unreadable"), line.number)
    )


def _readable_guesses(
    line: LogicalLine, context: LineContext, most_mistakes: int
) -> list[Diagnosis]:
    """If no one change is enough, then those after which the rest of the line can be mended."""
    most = min(_MOST_GUESSES, 1 + _MOST_TOKENS_READ // len(line.tokens))
    guesses = [
        guess._replace(needs=Effect.LINE_READ) if _is_always_needed(guess) else guess
        for guess in islice(_guesses(line, context), most)
        if guess.corrected
    ]
    readable = [guess for guess in guesses if _may_be_readable(guess)]
    if readable or most_mistakes == 1:
        return readable
    for guess in [each for each in guesses if not _is_removal(each)][:_MOST_MISTAKES]:
        for rest in islice(logical_lines(guess.corrected), 1):
            for then in _readable_guesses(rest, context, most_mistakes - 1)[:1]:
                whole = then.corrected + guess.corrected[rest.end :]
                return [guess._replace(corrected=whole, needs=max(guess.needs, then.needs))]
    return []


def _is_always_needed(guess: Diagnosis) -> bool:
    return guess.mistake in _WHATEVER_IT_MEANS and not _is_removal(guess)


def _is_removal(guess: Diagnosis) -> bool:
    """A stray `?` may belong to a text that has lost its quotes."""
    return getattr(guess.reason, "id", "") == "syntax.stray_character"


def _may_be_readable(guess: Diagnosis) -> bool:
    """Closing a bracket lets go of the lines below, and taking out a closer takes them in."""
    ends = ("", *CLOSERS.values()) if guess.mistake is Mistake.UNMATCHED_BRACKET else ("",)
    first = islice(logical_lines(guess.corrected), 1)
    return any(is_readable(line.text + end) for line in first for end in ends)


def _guesses(line: LogicalLine, context: LineContext) -> Iterator[Diagnosis]:
    yield from wrong_forms.matching(wrong_forms.NOT_PYTHON, line)
    yield from _curly_quotes(line)
    yield from unclosed_quote(line)
    yield from _wrong_character(line)
    yield from unmatched_bracket(line)
    yield from _missing_colon(line)
    yield from wrong_forms.matching(wrong_forms.WRONG_LINES, line)
    yield from wrong_forms.wrong_operators(line)
    yield from _command_in_parts(line, context.commands)
    yield from _wrong_keyword(line, context)
    yield from wrong_forms.matching(wrong_forms.WRONG_PARTS, line)
    yield from _stray_colon(line, context)
    yield from _word_twice(line)
    yield from _words_as_value(line)
    yield from _nothing_between_values(line)
    yield from _broken_string(line)


def _small_changes(line: LogicalLine) -> Iterator[Diagnosis]:
    """A sign or a letter more or less. That is blind, so the whole program must then pass."""
    if len(line.tokens) > _MOST_TOKENS or len(line.text) > _LONGEST_SHOWN or "\n" in line.text:
        return
    names = [token for token in line.tokens if token.kind == "name" and not token.is_keyword]
    changes = [line.replacing(name, word) for name in names for word in keywords_like(name.text)]
    changes += [line.replacing(token, "") for token in line.tokens if token.kind != "unclosed"]
    changes += [
        line.replacing(name, f"{word} {name.text.removeprefix(word)}")
        for name in names
        for word in KEYWORDS
        if name.text.startswith(word)
    ]
    for first, second in pairwise(line.tokens):
        before, after = line.text[: first.end], line.text[second.start :]
        spaced = {",": ", ", ":": ": ", ".": ".", "()": "() "}
        changes += [before + spaced.get(new, f" {new} ") + after for new in _OFTEN_LEFT_OUT]
        if first.kind == "name" and first.is_value and second.is_value:
            ends = (token.end for token in line.tokens if token.start >= second.start)
            changes += [f"{before}({line.text[second.start : n]}){line.text[n:]}" for n in ends]
    for text in filter(
        is_readable, dict.fromkeys(each.strip() for each in changes if each.strip())
    ):
        reason = Message("syntax.did_you_mean", line=one_line(text))
        yield Diagnosis(Mistake.UNREADABLE_LINE, reason, line.number, text, Effect.PASSES)


def _curly_quotes(line: LogicalLine) -> Iterator[Diagnosis]:
    for token in line.tokens:
        if token.kind in ("stray", "unclosed") and not set(token.text).isdisjoint(_CURLY_QUOTES):
            reason = Message("syntax.curly_quote")
            for quote in "\"'":
                straight = re.sub(f"[{_CURLY_QUOTES}]", quote, line.text)
                yield Diagnosis(Mistake.WRONG_CHARACTER, reason, token.line, straight)
            yield Diagnosis(Mistake.WRONG_CHARACTER, reason, token.line)
            return


def _wrong_character(line: LogicalLine) -> Iterator[Diagnosis]:
    for token in line.tokens:
        if token.kind == "stray" or (token.kind == "name" and not token.text.isidentifier()):
            # A digit of another script, or an accent, can be in a name but cannot begin one.
            never_in_names = (each for each in token.text if not f"_{each}".isidentifier())
            if (character := next(never_in_names, token.text[0])) not in _CURLY_QUOTES:
                yield from _instead_of(character, token, line)
            return


def _instead_of(character: str, token: Token, line: LogicalLine) -> Iterator[Diagnosis]:
    mistake = Mistake.WRONG_CHARACTER
    if character.isspace() or not character.isprintable():
        yield Diagnosis(mistake, Message("syntax.invisible_character"), token.line)
        return
    plain = _PLAIN_CHARACTERS.get(character) or unicodedata.normalize("NFKC", character)
    if plain != character and plain.isascii() and not plain.isalnum():
        reason = Message("syntax.write_instead", wrong=character, right=plain)
    else:
        plain, reason = "", Message("syntax.stray_character", character=character)
    changed = line.replacing(token, token.text.replace(character, plain)).strip() or "pass"
    yield Diagnosis(mistake, reason, token.line, changed)
    yield Diagnosis(mistake, Message("syntax.unknown_character", character=character), token.line)


def _missing_colon(line: LogicalLine) -> Iterator[Diagnosis]:
    if line.word not in _HEADERS:
        return
    last = line.tokens[-2 if line.opens_block else -1]
    if last.text == "." and line.tokens[line.tokens.index(last) - 1].kind == "name":
        return  # the name after the dot is what is missing
    if last.text in (";", ".", ",", ":", "then", "do"):
        mistake = Mistake.COLON_NOT_NEEDED if last.text == ":" else Mistake.MISSING_COLON
        reason = Message("syntax.colon_instead", wrong=last.text)
        yield Diagnosis(mistake, reason, last.line, line.text[: last.start] + ":")
    elif last.kind == "sign" and not last.ends_value:
        return  # a value is missing too, and that comes first
    elif not any(token.text == ":" and not token.depth for token in line.tokens):
        reason = Message("syntax.missing_colon", word=line.word)
        yield Diagnosis(Mistake.MISSING_COLON, reason, last.line, line.text + ":")


def _command_in_parts(line: LogicalLine, commands: Collection[str]) -> Iterator[Diagnosis]:
    for first, second in pairwise(line.tokens):
        if f"{first.text}_{second.text}".lower() in commands:
            yield from _joined(line, *(t._replace(text=t.text.lower()) for t in (first, second)))


def _word_twice(line: LogicalLine) -> Iterator[Diagnosis]:
    for first, second in pairwise(line.tokens):
        if first.kind == "name" and first.text == second.text:
            reason = Message("syntax.word_twice", word=shortened(first.text))
            once = line.text[: first.start] + line.text[second.start :]
            yield Diagnosis(Mistake.UNREADABLE_LINE, reason, first.line, once, Effect.RUNS)


def _words_as_value(line: LogicalLine) -> Iterator[Diagnosis]:
    """A sentence after `=` is a text, or else a question that was meant to be asked."""
    if not (found := _SENTENCE_AS_VALUE.fullmatch(line.text)):
        return
    name, words, mistake = found["name"], found["words"], Mistake.TEXT_WITHOUT_QUOTES
    has_gap = any(one.ends_value and other.is_value for one, other in pairwise(line.tokens))
    if not (has_gap or words.endswith(("?", "!"))):
        return
    reason = Message("syntax.text_without_quotes")
    as_text = [Diagnosis(mistake, reason, line.number, f'{name} = "{words}"')]
    asking = f'input("{words} ")'
    asked = [
        Diagnosis(mistake, Message("syntax.ask", line=text), line.number, text, Effect.PASSES)
        for text in (f"{name} = {asking}", f"{name} = int({asking})")
        if len(words) <= _LONGEST_SHOWN
    ]
    yield from (*asked, *as_text) if words.endswith(("?", ":")) else (*as_text, *asked)


def _joined(line: LogicalLine, first: Token, second: Token) -> Iterator[Diagnosis]:
    if first.text == second.text:
        return
    parts = {"first": shortened(first.text), "second": shortened(second.text)}
    name, rest = f"{line.text[: first.start]}{first.text}_{second.text}", line.text[second.end :]
    yield Diagnosis(
        Mistake.BAD_NAME, Message("syntax.name_in_parts", **parts), first.line, name + rest
    )
    if not rest.lstrip().startswith(("(", "=")):
        reason = Message("syntax.command_in_parts", **parts)
        yield Diagnosis(Mistake.BAD_NAME, reason, first.line, f"{name}(){rest}")


def _wrong_keyword(line: LogicalLine, context: LineContext) -> Iterator[Diagnosis]:
    for token in line.tokens[:_MOST_TOKENS]:
        if token.kind != "name" or token.is_keyword or context.knows(token.text):
            continue
        if (small := token.text.lower()) in KEYWORDS:
            reason = Message("python.capitals", name=token.text, guess=small)
            repaired = line.replacing(token, small)
            yield Diagnosis(Mistake.WRONG_CAPITALS, reason, token.line, _with_any_colon(repaired))
            continue
        endings = [token.text[at:] for at in range(2, 7)] if token is line.tokens[0] else []
        apart = with_space_put_back(token.text, [*context.commands, *endings])
        for guess in (*filter(None, [apart]), *keywords_like(token.text)):
            if is_readable(repaired := _with_any_colon(line.replacing(token, guess))):
                reason = Message("python.misspelt_name", name=token.text, guess=guess)
                yield Diagnosis(Mistake.MISSPELT_KEYWORD, reason, token.line, repaired)


def _with_any_colon(text: str) -> str:
    """Somebody who does not know a keyword may not know of its colon either."""
    return text + ":" if not is_readable(text) and is_readable(text + ":") else text


def _stray_colon(line: LogicalLine, context: LineContext) -> Iterator[Diagnosis]:
    """A colon on a line that has no keyword to go with it. One of the two is wrong."""
    if line.word in _HEADERS or not line.opens_block:
        return
    number, text = line.number, line.text
    if context.has_body and line.word not in (*FULL_HAND, "print"):
        if line.word not in context.commands:
            reason = Message("syntax.def_first", line=shortened(text))
            yield Diagnosis(Mistake.BAD_DEF, reason, number, f"def {text}")
        yield Diagnosis(Mistake.BAD_LOOP, Message("syntax.for_form"), number, f"for {text}")
        for word in ("if", "while"):
            reason = Message("syntax.if_left_out")
            yield Diagnosis(Mistake.BAD_CONDITION, reason, number, f"{word} {text}")
        reason = Message("syntax.elif_left_out")
        yield Diagnosis(Mistake.BAD_CONDITION, reason, number, f"elif {text}")
    reason = Message("syntax.stray_colon")
    yield Diagnosis(Mistake.COLON_NOT_NEEDED, reason, number, text[:-1].rstrip() or "pass")


def _nothing_between_values(line: LogicalLine) -> Iterator[Diagnosis]:
    for index, (first, second) in enumerate(pairwise(line.tokens)):
        if first.text == ")" and second.text in _HEADERS and line.opens_block and not second.depth:
            yield from _header_on_new_line(line, second)
        starts_statement = second.text in ("return", "break", "while", "def")
        if not (first.ends_value and (second.is_value or starts_statement)):
            continue
        if first.kind == second.kind == "string":  # which Python joins
            continue
        if second.depth:
            reason = Message("python.missing_comma", first=ending_of(_value_ending(line, index)))
            with_comma = line.replacing(first, f"{first.text},")
            yield Diagnosis(Mistake.MISSING_COMMA, reason, first.line, with_comma)
        else:
            yield from _side_by_side(line, index)
        if first.kind == second.kind == "name":
            yield from _joined(line, first, second)
        return


def _header_on_new_line(line: LogicalLine, keyword: Token) -> Iterator[Diagnosis]:
    reason = Message("syntax.keyword_starts_line", word=keyword.text)
    for width in range(len(line.indent), -1, -len(INDENT)):
        text = line.replacing(keyword, f"\n{line.indent[:width]}{keyword.text}")
        yield Diagnosis(Mistake.TWO_COMMANDS_ON_A_LINE, reason, keyword.line, text)


def _value_ending(line: LogicalLine, index: int) -> str:
    """The text of the value whose last token has this index, such as the whole of `move()`."""
    tokens, last = line.tokens, line.tokens[index]
    while index and (
        tokens[index].depth > last.depth
        or tokens[index].text in CLOSERS.values()
        or (tokens[index].text in CLOSERS and tokens[index - 1].is_value)
    ):
        index -= 1
    return line.text[tokens[index].start : last.end]


def _side_by_side(line: LogicalLine, index: int) -> Iterator[Diagnosis]:
    """Two values outside any brackets, of which the first has this index."""
    first, second, *rest = line.tokens[index:]
    before, after, at = line.text[: first.end], line.text[second.start :], first.line
    is_named = bool(rest) and rest[0].text in ("=", "+=", "(")
    if first.kind == second.kind == "name" and is_named and index == (line.word == "def"):
        yield from _joined(line, first, second)
    if line.word in ("if", "elif", "while") and line.opens_block:
        reason = Message("syntax.conditions_not_joined")
        for joiner in ("and", "or", "=="):
            yield Diagnosis(Mistake.BAD_CONDITION, reason, at, f"{before} {joiner} {after}")
    if line.word in _HEADERS:
        reason = Message("syntax.colon_in_middle")
        yield Diagnosis(Mistake.MISSING_COLON, reason, at, f"{before}: {after}")
    if first.kind == "name" and not index and not line.opens_block:
        yield from _call_without_brackets(first, after)
    if first.text == ")" and second.kind == "number" and not rest:
        loop = f"for i in range({second.text}): {before}"
        yield Diagnosis(Mistake.BAD_LOOP, Message("syntax.no_such_loop"), at, loop)
    if rest and second.kind == "name" and first.kind != "name":
        reason = Message("syntax.two_commands")
        yield Diagnosis(Mistake.TWO_COMMANDS_ON_A_LINE, reason, at, f"{before}; {after}")


def _call_without_brackets(name: Token, value: str) -> Iterator[Diagnosis]:
    """`plank 4` and `move 3` look alike. Only a trial shows which of them takes a value."""
    mistake, word = Mistake.BRACKETS_MISSING, shortened(name.text)
    reason = Message("syntax.call_brackets", name=word, value=shortened(value))
    if len(value) <= _MOST_TOKENS:
        yield Diagnosis(mistake, reason, name.line, f"{name.text}({value})")
    if re.fullmatch(r"[1-9][0-9]?", value):
        reason = Message("syntax.number_after_command", name=word)
        yield Diagnosis(mistake, reason, name.line, "; ".join([f"{word}()"] * int(value)))
    elif value.isalpha():
        reason = Message("syntax.word_after_command", name=word)
        yield Diagnosis(mistake, reason, name.line, f"{word}()")


def _broken_string(line: LogicalLine) -> Iterator[Diagnosis]:
    for token in line.tokens:
        if token.kind == "string" and not is_readable(token.text):
            if token.text[0] in "fF":
                yield Diagnosis(Mistake.UNMATCHED_BRACKET, Message("syntax.f_string"), token.line)
            else:
                doubled = line.replacing(token, token.text.replace("\\", "\\\\"))
                reason = Message("syntax.backslash")
                yield Diagnosis(Mistake.WRONG_CHARACTER, reason, token.line, doubled)
