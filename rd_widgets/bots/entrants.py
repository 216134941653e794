"""Finding the bot that somebody means: a built-in name, a .py file, or something in a notebook.

A new built-in bot is a module with `program` and `choose`, and a name in `BUILT_IN`.
"""

import linecache
import os
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rd_widgets.bots.protocol import Bot
from rd_widgets.common import host
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message, quoted, say, suggestion
from rd_widgets.common.text.spaces import with_plain_spaces

PERSON = "person"
BUILT_IN = ("random", "greedy", "planner", "expert")


@dataclass(frozen=True)
class BotFile:
    """A pupil's file, read but not yet run."""

    path: str
    text: str
    is_trusted: bool = False

    def run(self) -> ModuleType:
        """The file as a new module, so that each game starts with its variables fresh."""
        module = ModuleType("rd_widgets_bot")
        module.__file__ = self.path
        sys.modules[module.__name__] = module  # dataclasses look for their module there
        if (folder := str(Path(self.path).parent)) not in sys.path:
            sys.path.append(folder)
        text = with_plain_spaces(self.text)
        if host.runs_in_sandbox():  # where errors could not otherwise be explained from its lines
            linecache.cache[self.path] = (0, None, text.splitlines(True), self.path)
        exec(compile(text, self.path, "exec"), vars(module))
        return module


@dataclass(frozen=True)
class Entrant:
    """A bot's name, and what to make it from. None of its code has run yet."""

    name: str
    source: Any  # a built-in name, a BotFile, a class, a function or an object

    @classmethod
    def of(cls, given: object, trust: bool = False) -> "Entrant":
        """Whatever may stand for a bot. Raises `RiverError` for anything else."""
        if isinstance(given, Entrant):
            return given
        if isinstance(given, ModuleType):
            package, _, name = given.__name__.rpartition(".")
            given = name if package == __package__ else getattr(given, "__file__", name)
            trust = True  # the user has imported it, so it has run here already
        if isinstance(given, str) and (name := given.strip().casefold()) in BUILT_IN:
            return cls(name, name)
        if isinstance(given, str | os.PathLike):
            return cls._of_file(Path(given), trust)
        if not (callable(given) or callable(getattr(given, "program", None))):
            raise RiverError(Message("bot.not_a_bot", given=quoted(given)))
        named = given.program if isinstance(given, Bot) else given
        name = getattr(given, "name", "") or getattr(named, "__name__", type(named).__name__)
        if name == "choose":
            raise RiverError(Message("bot.only_choose"))
        return cls(say("bot.my_bot") if name in ("program", "<lambda>") else str(name), given)

    @classmethod
    def _of_file(cls, path: Path, trust: bool) -> "Entrant":
        if path.suffix.casefold() != ".py":
            advice = suggestion(path, BUILT_IN)
            raise RiverError(Message("bot.unknown", name=quoted(path), advice=advice))
        return cls(path.stem, BotFile(str(path.absolute()), read_text(path), trust))

    @property
    def is_built_in(self) -> bool:
        """Whether this is one of the project's own bots, which need no time limit."""
        return isinstance(self.source, str)

    @property
    def is_sandboxed(self) -> bool:
        """In a browser, all of Python is in WebAssembly already."""
        is_others = isinstance(self.source, BotFile) and not self.source.is_trusted
        return is_others and not host.runs_in_browser()

    def make(self) -> Bot:
        """The bot, ready for a game. This runs its file, or makes one of its class."""
        made = self.source
        if isinstance(made, str):
            made = import_module(f"{__package__}.{made}")
        elif isinstance(made, BotFile):
            made = made.run()
        elif isinstance(made, type):
            made = made()
        program = getattr(made, "program", made)
        if not callable(program):
            raise RiverError(Message("bot.no_program"))
        return Bot(program, getattr(made, "choose", None), self.name)
