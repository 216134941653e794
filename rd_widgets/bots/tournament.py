"""Many games among bots, on all cores."""

import os
import time
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from rd_widgets.bots.bot_player import TIME_LIMIT
from rd_widgets.bots.entrants import BUILT_IN, BotFile, Entrant
from rd_widgets.bots.fixtures import Fixture, PlayedGame, Referee, schedule
from rd_widgets.bots.local_bots import is_inside_a_bot
from rd_widgets.bots.standings import Standings
from rd_widgets.common import host
from rd_widgets.common.errors import RiverError, interrupted_briefly, within
from rd_widgets.common.progress_bar import ShowProgress, progress_bar
from rd_widgets.common.text import Message, quoted
from rd_widgets.common.text.user_text import printable, whole_number
from rd_widgets.execution.code_errors import check_time_limit
from rd_widgets.execution.processes import OtherProcess
from rd_widgets.execution.threads import share_out
from rd_widgets.rules.standard import COLOURS_PLAYING, starting_position
from rd_widgets.rules.switches import WrittenRules

_MOST_SEATS = max(COLOURS_PLAYING)
MOST_GAMES = 10_000
_LONGEST_TIME_LIMIT = 3600


@interrupted_briefly()
def tournament(
    *bots: Any,
    games: int = 100,
    seed: int = 0,
    side: str = "islands",
    rules: WrittenRules = None,
    seats: int | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    progress: bool | ShowProgress = True,
    trust: bool = False,
) -> Standings:
    """Play `games` games in all, and give the standings, which show as a chart in a notebook.

    A bot is a built-in name, a .py file, a `program` function, a `Bot`, or a class or object with
    `program`. A list, a folder or a dictionary by name gives several. Up to six share one table,
    and more meet in pairs, unless you say how many `seats` a table has.

    A .py file plays in the sandbox. With `trust` it plays in this Python, as your own functions do,
    and can use your files and libraries.

    >>> standings = rd.tournament("greedy", "random", games=2, progress=False)
    >>> standings.wins
    {'greedy': 2, 'random': 0}
    """
    began = time.perf_counter()
    entrants = entered(bots, trust)
    if len(entrants) < 2:
        raise RiverError(Message("tournament.too_few_bots"))
    if seats is None:
        seats = len(entrants) if len(entrants) <= _MOST_SEATS else 2
    seats = within("seats", seats, 2, min(len(entrants), _MOST_SEATS))
    games = within("games", games, 1, MOST_GAMES)
    if (seed_number := whole_number(seed)) is None:
        raise RiverError(Message("tournament.bad_seed", seed=quoted(seed)))
    cores = host.usable_cores() if cores is None else within("cores", cores, 1, 256)
    start = starting_position(seats, side, rules)  # refuses what is wrong before a process starts
    check_time_limit(time_limit, _LONGEST_TIME_LIMIT)
    if games < (needed := (len(entrants) - 1) // seats * seats + 1):
        raise RiverError(Message("tournament.too_few_games", games=games, needed=needed))

    if any(entrant.is_sandboxed for entrant in entrants.values()):
        from rd_widgets.execution.sandbox import machine

        machine.prepare(progress)
        began = time.perf_counter()
    fixtures = schedule(list(entrants), seats, games, seed_number)
    referee = Referee(entrants, side, start.rules, time_limit)
    records = []
    with (
        progress_bar(Message("tournament.playing"), progress) as show,
        closing(_played(referee, fixtures, cores)) as played,
    ):
        for record in played:
            records.append(record)
            show(len(records), games)
    records.sort(key=lambda record: record.fixture.number)
    seconds = time.perf_counter() - began
    return Standings(tuple(entrants), tuple(records), side, seed_number, seconds, start.rules)


def _played(
    referee: Referee, fixtures: list[Fixture], cores: int
) -> Generator[PlayedGame, None, None]:
    """A user's own function can play only in this process."""
    can_move = all(each.is_built_in or each.is_sandboxed for each in referee.entrants.values())
    if not can_move or cores == 1 or host.runs_in_browser():
        yield from map(referee.play, fixtures)
        return

    def play(process: OtherProcess, fixture: Fixture) -> PlayedGame:
        return process.call(referee.for_one(fixture).play, fixture)

    with ExitStack() as stack:
        stopped = Message("tournament.referee_stopped")
        processes = (stack.enter_context(closing(OtherProcess(stopped))) for _ in fixtures[:cores])
        referees = [partial(play, each) for each in processes]
        yield from stack.enter_context(closing(share_out(fixtures, referees)))


def entered(bots: object, trust: bool = False) -> dict[str, Entrant]:
    """The bots that a user has given, each under a name of its own."""
    if is_inside_a_bot():  # a file that enters itself would start tournaments without end
        raise RiverError(Message("tournament.started_by_bot"))
    return _named(list(_entrants(bots, trust)))


def _entrants(given: Any, trust: bool) -> Iterator[Entrant]:
    if isinstance(given, list | tuple):
        for each in given:
            yield from _entrants(each, trust)
    elif isinstance(given, Mapping):
        for name, each in given.items():
            yield Entrant(str(name), Entrant.of(each, trust).source)
    elif _is_folder(given):
        files = sorted(Path(given).glob("[!._]*.py"))
        if not files:
            raise RiverError(Message("tournament.empty_folder", folder=str(given)))
        yield from (Entrant.of(file, trust) for file in files)
    else:
        yield Entrant.of(given, trust)


def _is_folder(given: object) -> bool:
    if not isinstance(given, str | os.PathLike) or given in BUILT_IN:
        return False
    return os.path.isdir(given)  # noqa: PTH112 - Path.is_dir raises on names that are too long


def _named(entrants: list[Entrant]) -> dict[str, Entrant]:
    """Namesakes are told apart by their folder if they can be, or else by a number."""
    sources = {
        (b.name, b.source if isinstance(b.source, str | BotFile) else id(b)) for b in entrants
    }
    versions = Counter(name for name, _ in sources)
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        name = entrant.name
        if versions[name] > 1 and isinstance(entrant.source, BotFile):
            name = f"{Path(entrant.source.path).parent.name}/{name}"
        name = printable(name)
        plain, copy = name, 1
        while name in named:
            copy += 1
            name = f"{plain} ({copy})"
        named[name] = entrant
    return named
