"""Runs in WebAssembly while the sandbox is built. Its memory is then kept, and nothing else.

So whatever an answer may import is imported here, and every message is read.
"""

import gc
import importlib
import io
import pkgutil
import random
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any, NoReturn

import rd_widgets
from rd_widgets.common import public_names
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, messages
from rd_widgets.execution.sandbox import inside
from rd_widgets.rules.standard import SIDES

_NOT_FOR_ANSWERS = {
    *("antigravity", "ensurepip", "idlelib", "pydoc_data", "this", "turtledemo", "venv"),
    "_pyrepl",
}
_SUBMODULES = (
    *("collections.abc", "concurrent.futures", "html.parser", "importlib.util", "json.tool"),
    *("unittest.mock", "urllib.parse", "xml.etree.ElementTree"),
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "utf_8_sig", "utf_16")),
    *(f"encodings.{name}" for name in ("raw_unicode_escape", "rot_13", "unicode_escape")),
)
_OWN_MODULES = (
    *("bots", "bots.tournament", "execution.scripts", "execution.sandbox.trees"),
    *("learning.missions.running", "learning.plans.view", "learning.plans.watched_graph"),
    *("learning.console.running", "learning.plans.watched_state"),
)
_LENT = ("look", "load_puzzle", "puzzle_names")


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def prepare(call_outside: Callable[[str], str]) -> None:
    inside.call_outside = call_outside
    time.sleep = lambda seconds: None
    warnings.simplefilter("ignore")
    _import_everything()
    for file in messages.CATALOGUE.glob("*.toml"):
        messages.keys_of_topic(file.stem)
    _stand_in_for_public_names()
    _warm_up()
    sys.stdout = sys.stderr = _Nowhere()
    sys.stdin = io.StringIO()
    sys.path.clear()
    random.seed = _first_seed  # type: ignore[assignment]
    gc.collect()
    gc.freeze()  # or each sandbox would search, and so copy, all that is here


def _first_seed(seed: Callable[[int], None] = random.seed) -> None:
    """Each sandbox begins by calling this. The real one would spend 2 ms fetching random bytes."""
    random.seed = seed  # type: ignore[assignment]
    seed(0)


def _import_everything() -> None:
    for name in (*sorted(sys.stdlib_module_names - _NOT_FOR_ANSWERS), *_SUBMODULES):
        with suppress(ImportError):  # it needs an operating system
            importlib.import_module(name)
    sys.modules["bz2"] = bz2 = ModuleType("bz2")  # networkx imports it, to read files with
    vars(bz2)["BZ2File"] = None
    rules = pkgutil.iter_modules(importlib.import_module("rd_widgets.rules").__path__)
    for name in (*_OWN_MODULES, *(f"rules.{module.name}" for module in rules)):
        importlib.import_module(f"rd_widgets.{name}")


def _warm_up() -> None:
    """Work out once what every game needs, such as the spans of the board."""
    for side in SIDES:
        match = rd_widgets.bots.Match(["greedy", "greedy"], side=side, seed=0).play()
        inside.known_boards[match.start.board] = match.start.board
    running = importlib.import_module("rd_widgets.learning.missions.running")
    for text in ("while go():\n    go()", "for n in range(3)\n", "print(oops)"):
        running.run_inside(text, lambda *_: None, running.RunOptions(), ["go"], {}, False)


def _stand_in_for_public_names() -> None:
    for name, home in public_names.homes().items():
        if name in _LENT:
            setattr(rd_widgets, name, partial(_call_lent, name))
        elif home.startswith("rd_widgets.widgets."):
            setattr(rd_widgets, name, lambda *arguments, **named: None)  # nobody is looking
        elif home not in sys.modules:
            setattr(rd_widgets, name, partial(_refuse, name))


def _call_lent(name: str, /, *arguments: object, **named: object) -> Any:
    if name not in inside.lent:
        _refuse(name)
    return inside.lent[name](arguments, named)


def _refuse(name: str, /, *arguments: object, **named: object) -> NoReturn:
    raise RiverError(Message("isolation.not_inside", name=name))
