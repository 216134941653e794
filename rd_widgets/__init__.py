"""River Dragons in Jupyter. Start with `rd.play()`.

The names in `__all__` are the public surface. Each loads on first use, so importing is quick.
"""

from rd_widgets.common.hidden_libraries import put_libraries_first

put_libraries_first()

from importlib import import_module  # noqa: E402
from typing import Any  # noqa: E402

_NAMES_BY_MODULE = {
    "common.errors": ["RiverError", "PuzzleError", "ProgramError"],
    "rules.cards": [
        *("stone", "stone2", "plank", "plank2", "move", "move2", "jump", "remove", "dragon"),
    ],
    "puzzles.catalogue": ["load_puzzle", "puzzle_names"],
    "puzzles.solver": ["solve", "hints", "generate", "NotKnownError"],
    "bots.tournament": ["tournament"],
    "teaching.marking.grading": ["grade"],
    "widgets.opening": ["play", "sandbox", "game", "my_work"],
    "widgets.checks.calls": ["check", "exercise", "watch", "whoever_starts", "any_one_dragon"],
    "widgets.what_if.calls": ["what_if_program", "what_if_par", "what_if_games"],
    "widgets.missions.calls": ["free_play"],
    "teaching.authoring.starting": ["new_course"],
    "teaching.authoring.handing_out": ["handout"],
    "widgets.maker.panel": ["make_mission"],
    "teaching.worksheet.printing": ["make_worksheet"],
    "learning.courses.bundled": ["look", "load_course"],
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("rd-widgets")
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
