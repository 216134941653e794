"""The keys that say what a program is given, and what a pupils' copy expects of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from rd_widgets.common.text import Message
from rd_widgets.learning.console.cases import (
    LONGEST_REPLY,
    MOST_REPLIES,
    ConsoleCase,
    ConsoleLine,
    ConsoleRun,
    Voice,
)
from rd_widgets.learning.console.files import LARGEST_FILE, LONGEST_FILE_NAME, MOST_FILES
from rd_widgets.learning.course_files.tables import FolderTable

MOST_CONSOLE_CASES = 30
LARGEST_SEED = 10**6

_CASE_KEYS = ("typed", "files", "variables", "seed")


def read_case(table: FolderTable, shared: ConsoleCase | None = None) -> ConsoleCase:
    """From a case's own table, or from an exercise's. What it lacks comes from `shared`."""
    shared = shared or ConsoleCase()
    return ConsoleCase(
        read_replies(table, "typed", table.items("typed")),
        {**shared.files, **_read_files(table)},
        {**shared.variables, **table.variables()},
        table.number("seed", 0, LARGEST_SEED) if "seed" in table else shared.seed,
    )


def read_cases(table: FolderTable, key: str, first_seed: int) -> tuple[ConsoleCase, ...]:
    """Each is a list of typed lines, or a table. Each has its own seed, unless it names one."""
    table.check_counts(**{key: MOST_CONSOLE_CASES})
    shared, cases = read_case(table), []
    for at, written in enumerate(table.items(key)):
        given = replace(shared, seed=shared.seed + first_seed + at)
        if isinstance(written, Mapping):
            cases.append(read_case(FolderTable(written, _CASE_KEYS, (key, at + 1)), given))
        else:
            lines = written if isinstance(written, list) else [written]
            cases.append(replace(given, typed=read_replies(table, key, lines)))
    return tuple(cases)


def read_replies(table: FolderTable, key: str, written: Sequence[object]) -> tuple[str, ...]:
    """A number is taken as it would be typed."""
    if not all(type(each) in (str, int, float) for each in written):
        raise table.error(key, Message("console.not_replies"))
    replies = tuple(map(str, written))
    if len(replies) > MOST_REPLIES or any(len(r) > LONGEST_REPLY or "\n" in r for r in replies):
        limits = Message("console.reply_limits", most=MOST_REPLIES, longest=LONGEST_REPLY)
        raise table.error(key, limits)
    return replies


def as_expected(run: ConsoleRun) -> dict[str, Any]:
    """A run of the model answer as a pupils' copy has it: what is on the screen, and no code."""
    lines = [[each.voice, each.text] for each in run.lines]
    files = {"files": run.changed_files} if run.changed_files else {}
    return {"lines": lines, **files, **({"draws": run.draws} if run.draws else {})}


def read_expected(table: FolderTable, cases: Sequence[ConsoleCase]) -> tuple[ConsoleRun, ...]:
    written = table.items("expected")
    if written and len(written) != len(cases):
        raise table.error("expected", Message("course_file.one_for_each", count=len(cases)))
    runs = []
    for at, (case, data) in enumerate(zip(cases, written, strict=False), 1):
        part = FolderTable(data, ("lines", "files", "draws"), ("expected", at))
        lines = tuple(_read_line(part, each) for each in part.items("lines"))
        files, draws = {**case.files, **_read_files(part)}, part.number("draws", 0, 10**9, 0)
        runs.append(ConsoleRun(case, lines, files, draws=draws))
    return tuple(runs)


def _read_line(table: FolderTable, written: Any) -> ConsoleLine:
    match written:
        case [voice, str(text)] if voice in get_args(Voice):
            return ConsoleLine(voice, text)
    raise table.error("lines", Message("toml.not_text"))


def _read_files(table: FolderTable) -> dict[str, str]:
    table.check_counts(files=MOST_FILES)
    files = {}
    for name, text in table.by_file_name("files"):
        if not isinstance(text, str):
            raise table.error("files", Message("console.not_files"))
        if len(text) > LARGEST_FILE or not 0 < len(name) <= LONGEST_FILE_NAME:
            limits = Message("console.file_limits", most=LARGEST_FILE, longest=LONGEST_FILE_NAME)
            raise table.error("files", limits)
        files[name] = text.replace("\r\n", "\n")
    return files
