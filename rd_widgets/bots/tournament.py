"""Many games among bots, on all cores."""

import os
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from rd_widgets.bots.entrants import BUILT_IN, BotFile, Entrant
from rd_widgets.bots.fixtures import Fixture, Record, referee, schedule
from rd_widgets.bots.players import TIME_LIMIT, is_enclosed
from rd_widgets.bots.standings import Standings
from rd_widgets.errors import RiverError
from rd_widgets.execution.process import Worker, check_time_limit, usable_cores
from rd_widgets.phrases import counted, quoted
from rd_widgets.rules.notation import whole_number
from rd_widgets.rules.standard import COLOURS_PLAYING, starting_position

_MOST_SEATS = max(COLOURS_PLAYING)
_MOST_GAMES = 10_000
_LONGEST_TIME_LIMIT = 3600


def tournament(
    *bots: Any,
    games: int = 100,
    seed: int = 0,
    side: str = "islands",
    seats: int | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    progress: bool | Callable[[int, int], None] = True,
) -> Standings:
    """Play `games` games in all, and give the standings, which show as a chart in a notebook.

    A bot is a built-in name, a .py file, a `program` function, a `Bot`, or a class or object with
    `program`. A list, a folder or a dictionary by name gives several. Up to six share one table,
    and more meet in pairs, unless you say how many `seats` a table has.
    """
    if is_enclosed():  # a file that enters itself would start processes without end
        raise RiverError(
            'A bot cannot start a tournament. Put that under: if __name__ == "__main__":'
        )
    began = time.perf_counter()
    entrants = _named([entrant.sealed() for entrant in _entrants(bots)])
    if len(entrants) < 2:
        raise RiverError("A tournament needs at least two bots. Add one, such as greedy.")
    if seats is None:
        seats = len(entrants) if len(entrants) <= _MOST_SEATS else 2
    seats = _within("seats", seats, 2, min(len(entrants), _MOST_SEATS))
    games = _within("games", games, 1, _MOST_GAMES)
    seed = _within("seed", seed, -(10**17), 10**17)
    cores = usable_cores() if cores is None else _within("cores", cores, 1, 256)
    starting_position(seats, side)  # refuses a wrong side before any process starts
    check_time_limit(time_limit, _LONGEST_TIME_LIMIT)
    if games < (needed := (len(entrants) - 1) // seats * seats + 1):
        raise RiverError(
            f"With {counted(games, 'game')}, some bots would not play. Ask for at least {needed}."
        )
    show = _print_progress if progress is True else progress
    fixtures, records = schedule(list(entrants), seats, games, seed), []
    with closing(_play(fixtures, entrants, side, time_limit, cores)) as played:
        for record in played:
            records.append(record)
            if show:
                show(len(records), games)
    records.sort(key=lambda record: record.fixture.number)
    return Standings(tuple(entrants), tuple(records), side, seed, time.perf_counter() - began)


def _entrants(given: Any) -> Iterator[Entrant]:
    if isinstance(given, list | tuple):
        for each in given:
            yield from _entrants(each)
    elif isinstance(given, Mapping):
        for name, each in given.items():
            yield Entrant(str(name), Entrant.of(each).recipe)
    elif _is_folder(given):
        files = sorted(Path(given).glob("[!._]*.py"))
        if not files:
            raise RiverError(f"There are no .py files in the folder {given}.")
        yield from map(Entrant.of, files)
    else:
        yield Entrant.of(given)


def _is_folder(given: object) -> bool:
    if not isinstance(given, str | os.PathLike) or given in BUILT_IN:
        return False
    return os.path.isdir(given)  # noqa: PTH112 - Path.is_dir raises on names that are too long


def _named(entrants: list[Entrant]) -> dict[str, Entrant]:
    """Namesakes are told apart by their folder if they can be, or else by a number."""
    versions = Counter(name for name, _ in {(bot.name, bot.recipe) for bot in entrants})
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        name = entrant.name
        if versions[name] > 1 and isinstance(entrant.recipe, BotFile):
            name = f"{Path(entrant.recipe.path).parent.name}/{name}"
        name = "".join(letter if letter.isprintable() else "?" for letter in name)
        plain, copy = name, 1
        while name in named:
            copy += 1
            name = f"{plain} ({copy})"
        named[name] = entrant
    return named


def _within(name: str, value: object, low: int, high: int) -> int:
    number = whole_number(value)
    if number is None or not low <= number <= high:
        limits = f" from {low} to {high}" if low > 0 else ""
        raise RiverError(f"{name} must be a whole number{limits}, not {quoted(value)}.")
    return number


def _play(
    fixtures: list[Fixture], entrants: dict[str, Entrant], side: str, seconds: float, cores: int
) -> Generator[Record, None, None]:
    """Records as the games end. Each core has a referee's process, and a thread to wait on it."""
    workers = [Worker() for _ in range(cores)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def play(fixture: Fixture) -> Record:
        table = {name: entrants[name] for name in fixture.seats.values()}
        worker = idle.get()
        try:
            return worker.call(referee, fixture, table, side, seconds)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(cores)
    try:
        # A bot's games go together, so that its process seldom has to start again.
        by_table = sorted(fixtures, key=lambda fixture: sorted(fixture.seats.values()))
        for future in as_completed([threads.submit(play, fixture) for fixture in by_table]):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def _print_progress(done: int, games: int) -> None:
    if done == games or done % max(1, games // 50) == 0:
        print(f"\rPlayed {done} of {games}", end="\n" if done == games else "", flush=True)
