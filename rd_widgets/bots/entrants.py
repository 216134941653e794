"""Finding the bot that somebody means: a built-in name, a .py file, or something in a notebook."""

import os
import pickle
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from rd_widgets.bots.protocol import Bot
from rd_widgets.errors import RiverError
from rd_widgets.files import read_text
from rd_widgets.phrases import quoted, suggestion

PERSON = "person"
BUILT_IN = ("random", "greedy", "planner")


@dataclass(frozen=True)
class BotFile:
    """A pupil's file, read but not yet run."""

    path: str
    source: str

    def run(self) -> ModuleType:
        """The file as a new module, so that each game starts with its variables fresh."""
        module = ModuleType("rd_widgets_bot")
        module.__file__ = self.path
        sys.modules[module.__name__] = module  # dataclasses look for their module there
        if (folder := str(Path(self.path).parent)) not in sys.path:
            sys.path.append(folder)
        exec(compile(self.source, self.path, "exec"), vars(module))
        return module


@dataclass(frozen=True)
class Entrant:
    """A bot's name, and what to make it from. None of its code has run yet."""

    name: str
    recipe: Any  # a built-in name, a BotFile, a class, a function, an object, or its pickle

    @classmethod
    def of(cls, given: object) -> "Entrant":
        """Whatever may stand for a bot. Raises `RiverError` for anything else."""
        if isinstance(given, Entrant):
            return given
        if isinstance(given, ModuleType):
            package, _, name = given.__name__.rpartition(".")
            given = name if package == __package__ else getattr(given, "__file__", name)
        if isinstance(given, str) and (name := given.strip().casefold()) in BUILT_IN:
            return cls(name, name)
        if isinstance(given, str | os.PathLike):
            return cls._of_file(Path(given))
        if not (callable(given) or callable(getattr(given, "program", None))):
            raise RiverError(
                f"{quoted(given)} is not a bot. Give a name such as greedy, a .py file, or your "
                "program function without brackets after it."
            )
        named = given.program if isinstance(given, Bot) else given
        name = getattr(given, "name", "") or getattr(named, "__name__", type(named).__name__)
        if name == "choose":
            raise RiverError("choose is only half of a bot. Give both as Bot(program, choose).")
        return cls("my bot" if name in ("program", "<lambda>") else str(name), given)

    @classmethod
    def _of_file(cls, path: Path) -> "Entrant":
        if path.suffix.casefold() != ".py":
            raise RiverError(
                f"There is no bot called {quoted(path)}. {suggestion(path, BUILT_IN)} "
                "A bot of your own goes in a file that ends in .py."
            )
        return cls(path.stem, BotFile(str(path.absolute()), read_text(path)))

    @property
    def is_built_in(self) -> bool:
        """Whether this is one of the project's own bots, which need no time limit."""
        return isinstance(self.recipe, str)

    def sealed(self) -> "Entrant":
        """A copy that can pass through other processes, and makes a fresh bot every time."""
        if isinstance(self.recipe, str | BotFile | bytes):
            return self
        try:
            return Entrant(self.name, cloudpickle.dumps(self.recipe))
        except Exception as error:
            raise RiverError(
                f"{self.name} cannot be copied to a process of its own ({error}). "
                "It must not use a widget or an open file from outside its functions."
            ) from None

    def make(self) -> Bot:
        """The bot, ready for a game. This runs its file, or makes one of its class."""
        made = pickle.loads(self.recipe) if isinstance(self.recipe, bytes) else self.recipe
        if isinstance(made, str):
            made = import_module(f"{__package__}.{made}")
        elif isinstance(made, BotFile):
            made = made.run()
        elif isinstance(made, type):
            made = made()
        program = getattr(made, "program", made)
        if not callable(program):
            raise RiverError("It has no function called program. Start with: def program(view):")
        return Bot(program, getattr(made, "choose", None), self.name)
