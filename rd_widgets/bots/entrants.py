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
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.text import Message, quoted, say, suggestion

PERSON = "person"
BUILT_IN = ("random", "greedy", "planner")


@dataclass(frozen=True)
class BotFile:
    """A pupil's file, read but not yet run."""

    path: str
    text: str

    def run(self) -> ModuleType:
        """The file as a new module, so that each game starts with its variables fresh."""
        module = ModuleType("rd_widgets_bot")
        module.__file__ = self.path
        sys.modules[module.__name__] = module  # dataclasses look for their module there
        if (folder := str(Path(self.path).parent)) not in sys.path:
            sys.path.append(folder)
        exec(compile(self.text, self.path, "exec"), vars(module))
        return module


@dataclass(frozen=True)
class Entrant:
    """A bot's name, and what to make it from. None of its code has run yet."""

    name: str
    source: Any  # a built-in name, a BotFile, a class, a function, an object, or its pickle
    users_folder: Path | None = None  # where it was entered from, once it is `copyable`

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
            raise RiverError(Message("bot.not_a_bot", given=quoted(given)))
        named = given.program if isinstance(given, Bot) else given
        name = getattr(given, "name", "") or getattr(named, "__name__", type(named).__name__)
        if name == "choose":
            raise RiverError(Message("bot.only_choose"))
        return cls(say("bot.my_bot") if name in ("program", "<lambda>") else str(name), given)

    @classmethod
    def _of_file(cls, path: Path) -> "Entrant":
        if path.suffix.casefold() != ".py":
            advice = suggestion(path, BUILT_IN)
            raise RiverError(Message("bot.unknown", name=quoted(path), advice=advice))
        return cls(path.stem, BotFile(str(path.absolute()), read_text(path)))

    @property
    def is_built_in(self) -> bool:
        """Whether this is one of the project's own bots, which need no time limit."""
        return isinstance(self.source, str)

    def copyable(self) -> "Entrant":
        """A copy that can pass through other processes, and makes a fresh bot every time."""
        if self.users_folder:
            return self
        if isinstance(self.source, str | BotFile | bytes):
            return Entrant(self.name, self.source, Path.cwd())
        try:
            return Entrant(self.name, cloudpickle.dumps(self.source), Path.cwd())
        except Exception as error:
            reason = Message("bot.cannot_be_copied", name=self.name, cause=str(error))
            raise RiverError(reason) from None

    def make(self) -> Bot:
        """The bot, ready for a game. This runs its file, or makes one of its class."""
        made = pickle.loads(self.source) if isinstance(self.source, bytes) else self.source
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
