"""Games across machines: how long a move takes to reach the other seats.

    python -m benchmarks.game_tables [--players 6] [--bots 0] [--tables 10] [--database URL]

Each table plays for a minute, and starts again when a game ends. All begin at once. A person
takes 3 to 9 s to pick five cards, and 0.5 to 1.5 s over a choice. Any bots are
planners. A move has reached a seat once that seat's copy of the game has taken it in. Drawing it is
not counted.
"""

import argparse
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.server import client_of, cpu_seconds, serving
from rd_widgets.bots.seen_match import turn_of
from tests.browser.class_server import ClassServer
from tests.hosting.server.people import Teacher
from tests.hosting.server.players import Player, seated

SECONDS, FOR_CARDS, FOR_A_CHOICE = 60, (3, 9), (0.5, 1.5)

MoveId = tuple[str, int, int, str]  # the table, the game, the turn, and who put cards down


def measure(server: ClassServer, tables: int, players: int, bots: int) -> None:
    teacher, people = Teacher(client_of(server), server.token), players - bots
    own = teacher.make_class(*(f"Pupil {number}" for number in range(tables * people)))
    tokens = (own.sign_in(name).token for name in own.secrets)
    options = {"tables": tables, "players": players, "bots": bots, "bot": "planner"}
    seats = [
        player
        for table in teacher.call("POST", f"{own.path}/tables", options)
        for player in seated(teacher.client, table, *(next(tokens) for _ in range(people)))
    ]
    sent: dict[MoveId, tuple[Player, float]] = {}
    taken: list[tuple[MoveId, Player, float]] = []
    stop, process = threading.Event(), [psutil.Process(server.process.pid)]
    cpu = cpu_seconds(process)
    with ThreadPoolExecutor(len(seats)) as pool:
        for each in seats:
            each.client = client_of(server)
        playing = [pool.submit(_play, each, n, sent, taken, stop) for n, each in enumerate(seats)]
        time.sleep(SECONDS)
        stop.set()
        cpu = cpu_seconds(process) - cpu
    for each in playing:
        each.result()
    waits = sorted(at - sent[id][1] for id, who, at in taken if id in sent and sent[id][0] != who)
    print(
        f"{len(sent)} moves reached {len(waits)} seats: half in {statistics.median(waits):.3f} s, "
        f"95% in {waits[int(len(waits) * 0.95)]:.3f} s (target 0.5), "
        f"the last in {waits[-1]:.2f} s; "
        f"the server took {cpu / SECONDS:.0%} of a core, or {1000 * cpu / len(sent):.0f} ms a move"
    )


def _play(
    player: Player,
    seed: int,
    sent: dict[MoveId, tuple[Player, float]],
    taken: list[tuple[MoveId, Player, float]],
    stop: threading.Event,
) -> None:
    """As in the widget, a seat goes on listening while its person thinks."""
    rng, lock, turn, colour = random.Random(seed), threading.Lock(), 0, player.listen()["colour"]
    thinking: threading.Timer | None = None

    def move() -> None:
        nonlocal thinking
        with lock:
            match, thinking = player.match, None
            who = "" if match.state.decision else colour
            sent[player.path, player.news["game"], turn_of(match), who] = player, time.monotonic()
            player.move()

    news = player.news
    while not stop.is_set():
        if news["stage"] == "over":
            player.post("again", game=news["game"])
        elif not news["colour"]:
            player.seat(colour)
        with lock:
            if news["stage"] == "playing" and player.match.waiting_for and not thinking:
                seconds = FOR_A_CHOICE if player.match.state.decision else FOR_CARDS
                (thinking := threading.Timer(rng.uniform(*seconds), move)).start()
        news = player.ask(waits=True)
        with lock:
            player.take(news)
        turn = turn if news["known"] else 0
        for kind, *rest in news["steps"]:
            if kind in ("down", "choose"):
                id = player.path, news["game"], turn, rest[0] if kind == "down" else ""
                taken.append((id, player, time.monotonic()))
            turn += kind in ("reveal", "choose")
    if thinking:
        thinking.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name, usual in (("tables", 10), ("players", 6), ("bots", 0)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--database")
    options = parser.parse_args()
    with serving(options.database) as running:
        measure(running, options.tables, options.players, options.bots)
