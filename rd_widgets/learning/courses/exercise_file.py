"""Reading one file of a course folder's `exercises`. None of its code is run."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, get_args

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.toml_tables import TomlKeyError
from rd_widgets.execution.code_errors import too_long
from rd_widgets.learning.courses.crossings import CardPuzzle
from rd_widgets.learning.courses.exercise import Exercise, Tier
from rd_widgets.learning.courses.folder_files import FolderFiles, exercise_name
from rd_widgets.learning.courses.folder_functions import FolderFunction, FolderPlan
from rd_widgets.learning.courses.folder_tables import (
    FolderTable,
    errors_in,
    is_python_name,
    peek,
    read_data,
)
from rd_widgets.learning.courses.functions import Arguments
from rd_widgets.learning.courses.missions import Mission, OrderMission
from rd_widgets.learning.courses.questions import ASKS, FolderPrediction, WrittenAnswer, usual_asks
from rd_widgets.learning.courses.river_keys import (
    RIVER_KEYS,
    SETUP_KEYS,
    find_puzzle,
    open_puzzle,
    read_rivers,
)
from rd_widgets.learning.missions.constructs import BARE_PLANK, CONSTRUCTS
from rd_widgets.learning.missions.goals import MissionGoal
from rd_widgets.learning.missions.pictures import plain_river
from rd_widgets.learning.missions.river_sets import RiverSet
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.puzzles.reading import MAX_ROUNDS
from rd_widgets.rules.cards import FULL_HAND

MOST_CASES = 100
MOST_OPTIONS = 8
MOST_LINES = 200
MOST_HINTS = MOST_SHORTCUTS = 20

_SHARED_KEYS = (
    *("format", "kind", "title", "brief", "tier", "concepts", "hints", "starter", "answer"),
    "shortcuts",
)
GOAL_SWITCHES = ("all_stones", "planks_back", "no_planks", "prints")
_MISSION_KEYS = (
    *(*RIVER_KEYS, "commands", "arrive", *GOAL_SWITCHES, "most_lines", "must_use"),
    *("must_not_use", "must_define", "printed", "lines", "lines_hint", "allow_fixed_list"),
)


class _ExerciseFile(NamedTuple):
    """A file that is being read."""

    table: FolderTable
    path: Path
    folder: FolderFiles
    offered: tuple[str, ...]  # by a mission that does not say
    shared: dict[str, Any]  # the fields that every kind has

    def rivers(self, key: str = "rivers") -> RiverSet:
        return read_rivers(self.table, self.folder, self.path, key)


def read_exercise(path: Path, folder: FolderFiles, offered: tuple[str, ...]) -> Exercise:
    """The exercise in a file. Raises `RiverError`, which names the file and the key."""
    return exercise_from(read_data(path), path, folder, offered)


def keys_of(kind: str) -> tuple[str, ...]:
    """All that a file of this kind may have."""
    return (*_SHARED_KEYS, *_KINDS[kind][0])


def exercise_from(
    data: Mapping[str, Any], path: Path, folder: FolderFiles, offered: tuple[str, ...]
) -> Exercise:
    """The exercise that the file at `path` is, or would be, with this data."""
    with errors_in(path):
        if not is_python_name(name := exercise_name(path)):
            raise RiverError(Message("course_file.not_a_name", name=quoted(name)))
        written = {key: value for key in ["kind"] if (value := peek(data, key)) is not None}
        kind = FolderTable(written, ["kind"]).one_of("kind", _KINDS)
        _check_keys_are_on_top(data, keys_of(kind))
        table = FolderTable(data, keys_of(kind))
        _check_sizes(table)
        tier = table.one_of("tier", get_args(Tier), "core")
        shared = {
            "name": name,
            "title": table.text("title") or name,
            "is_stretch": tier == "stretch",
            "is_support": tier == "support",
            "brief": table.code("brief"),
            "starter": table.code("starter"),
            "hints": table.codes("hints"),
            "concepts": tuple(table.texts("concepts")),
            "answer": _read_answer(table),
            "shortcuts": table.codes("shortcuts"),
        }
        return _KINDS[kind][1](_ExerciseFile(table, path, folder, offered, shared))


def _check_sizes(table: FolderTable) -> None:
    table.check_counts(hints=MOST_HINTS, shortcuts=MOST_SHORTCUTS)
    for key in ("starter", "answer", "code", "shortcuts"):
        for text in table.items(key):
            if isinstance(text, str) and (error := too_long(text)):
                raise table.error(key, error.reason)


def _read_answer(table: FolderTable) -> str | None:
    answer = table.value("answer", "")
    return (str(answer) if isinstance(answer, int | float) else table.code("answer")) or None


def _check_keys_are_on_top(data: Mapping[str, Any], keys: tuple[str, ...]) -> None:
    """In TOML, a line added at the end of a file lands in its last section."""
    on_top = set(keys) - {"rivers", "reserve"}  # a recipe has these too
    for section in ("recipe", "options", "facts"):
        table = peek(data, section)
        for key in table if isinstance(table, Mapping) else ():
            if key.casefold() in on_top and (section == "recipe" or key in ("answer", "why")):
                raise TomlKeyError((section, key), Message("puzzle_file.key_below_section"))


def _read_mission(file: _ExerciseFile, kind: type[Mission] = Mission, **more: Any) -> Mission:
    table, rivers = file.table, file.rivers()
    goal = _read_goal(table)
    if not rivers.count:
        if goal.arrive:
            raise table.error("rivers", Message("course_file.no_rivers"))
        rivers = replace(rivers, listed=(plain_river,))
    printed = table.exact_texts("printed")
    if printed and len(printed) != rivers.count:
        raise table.error("printed", Message("course_file.one_for_each", count=rivers.count))
    return kind(
        **file.shared,
        **more,
        river_set=rivers,
        offered=table.some_of("commands", VOCABULARY) if "commands" in table else file.offered,
        goal=goal,
        printed=printed,
        lines=table.exact_texts("lines"),
        hands_out_lines=table.switch("lines_hint") or "lines" in table,
        allows_fixed_list=table.switch("allow_fixed_list"),
    )


def _read_goal(table: FolderTable) -> MissionGoal:
    functions = tuple(name.removesuffix("()") for name in table.texts("must_define"))
    for name in functions:
        if not is_python_name(name):
            raise table.error("must_define", Message("course_file.not_a_name", name=quoted(name)))
    return MissionGoal(
        arrive=table.switch("arrive", default=True),
        **{switch: table.switch(switch) for switch in GOAL_SWITCHES},
        most_lines=table.number("most_lines", 1, MOST_LINES) if "most_lines" in table else None,
        must_use=table.some_of("must_use", CONSTRUCTS),
        must_not_use=table.some_of("must_not_use", CONSTRUCTS | {BARE_PLANK}),
        must_define=functions,
    )


def _read_order(file: _ExerciseFile) -> Mission:
    distractors = tuple(line.replace("\u00a0", " ") for line in file.table.texts("distractors"))
    mission = _read_mission(file, OrderMission, distractors=distractors)
    if not mission.answer and not mission.lines:
        raise file.table.error("answer", Message("toml.missing"))
    return replace(mission, starter=mission.starter or "\n".join(mission.lines_to_order()))


def _read_prediction(file: _ExerciseFile) -> FolderPrediction:
    table, rivers, answer = file.table, file.rivers("river"), file.shared["answer"]
    code, options = table.code("code"), _read_options(table)
    if rivers.count > 1:
        raise table.error("river", Message("course_file.one_river"))
    if "asks" in table and not code:
        raise table.error("code", Message("toml.missing"))
    is_stated = answer or "sealed" in table
    asks = "" if is_stated or not code else usual_asks(rivers.count > 0)
    if answer and answer not in options:
        by_words = {words: id for id, words in options.items()}
        if answer not in by_words:
            raise table.error("answer", Message("exercise.choose_an_option", options=options))
        answer = by_words[answer]
    return FolderPrediction(
        **file.shared | {"answer": answer},
        question=table.text("question", file.shared["brief"] or None),
        options=options,
        why=table.text("why", ""),
        sealed=table.text("sealed", ""),
        code=code,
        river_set=rivers if rivers.count else None,
        asks=table.one_of("asks", ASKS) if "asks" in table else asks,
    )


def _read_options(table: FolderTable) -> dict[str, str]:
    written = table.value("options")
    pairs = list(written.items()) if isinstance(written, Mapping) else []
    pairs = pairs or [(each, each) for each in table.items("options")]
    if not all(isinstance(words, str | int | float) for _, words in pairs):
        raise table.error("options", Message("toml.not_text"))
    options = {str(id).strip(): str(words).strip() for id, words in pairs}
    if not 2 <= len(set(options.values())) == len(pairs) <= MOST_OPTIONS:
        raise table.error("options", Message("course_file.options", most=MOST_OPTIONS))
    return options


def _read_function(file: _ExerciseFile) -> FolderFunction:
    table = file.table
    cases, expected = _read_cases(table, "cases"), table.exact_texts("expected")
    if not cases:
        raise table.error("cases", Message("toml.missing"))
    if expected and len(expected) != len(cases):
        raise table.error("expected", Message("course_file.one_for_each", count=len(cases)))
    try:
        values = tuple(map(ast.literal_eval, expected))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise table.error("expected", Message("course_file.not_plain")) from None
    unseen = _read_cases(table, "unseen")
    return FolderFunction(**file.shared, cases=cases, unseen=unseen, expected=values)


def _read_cases(table: FolderTable, key: str) -> tuple[Arguments, ...]:
    """Each is a list of arguments. One that is no list is taken as the only argument."""
    table.check_counts(**{key: MOST_CASES})
    return tuple(tuple(case) if isinstance(case, list) else (case,) for case in table.items(key))


def _read_plan(file: _ExerciseFile) -> FolderPlan:
    table, rivers = file.table, file.rivers()
    if not rivers.count:
        raise table.error("rivers", Message("course_file.no_rivers"))
    return FolderPlan(
        **file.shared,
        river_set=rivers,
        hand=tuple(card for card in FULL_HAND if card in table.some_of("hand", FULL_HAND)),
        rounds=table.number("rounds", 1, MAX_ROUNDS) if "rounds" in table else 0,
        each_round=table.switch("each_round"),
    )


def _read_puzzle(file: _ExerciseFile) -> CardPuzzle:
    with file.table.about("puzzle"):
        puzzle = open_puzzle(find_puzzle(file.table.text("puzzle"), file.folder))
    return CardPuzzle(**file.shared, puzzle=puzzle)


_KINDS: Mapping[str, tuple[tuple[str, ...], Callable[[_ExerciseFile], Exercise]]] = {
    "mission": (_MISSION_KEYS, _read_mission),
    "order": ((*_MISSION_KEYS, "distractors"), _read_order),
    "prediction": (
        ("question", "options", "why", "sealed", "code", "asks", "river", *SETUP_KEYS),
        _read_prediction,
    ),
    "function": (("cases", "unseen", "expected"), _read_function),
    "plan": (("rivers", "unseen", "recipe", "reserve", "hand", "rounds", "each_round"), _read_plan),
    "written": ((), lambda file: WrittenAnswer(**file.shared)),
    "puzzle": (("puzzle",), _read_puzzle),
}
