"""The call that makes a cell an exercise's cell. It is written and recognised only here."""

import json
import re

# By pattern, because a cell with a syntax error is still its exercise's cell. A call that gives an
# answer of its own does not count: it saves nothing. Nor does one in a comment.
_CHECK = re.compile(
    r"""^[^#\n]*?(?P<call>(?<![\w.])(?:\w+\.)?check\(\s*(?:name\s*=\s*)?["'](?P<name>\w+)["']"""
    r"""\s*(?:,\s*(?:course\s*=(?:[^()]|\([^()]*\))*)?)?\))""",
    re.MULTILINE,
)


def call_text(function: str, name: str, course: str) -> str:
    """`rd.check` or `rd.exercise` of an exercise. An empty `course` means the default one."""
    where = f", course={json.dumps(course, ensure_ascii=False)}" if course else ""
    return f'rd.{function}("{name}"{where})'


def checks_in(source: str) -> dict[str, str]:
    """The exercises that some code checks, each with the call that does it."""
    if "check(" not in source:
        return {}
    return {found["name"]: found["call"] for found in _CHECK.finditer(source)}
