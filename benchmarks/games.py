"""How long games last, how often they are drawn, and whether a seat or the start is favoured.

    python -m benchmarks.games [BOT [GAMES [SIDE ...]]]

Every seat has the same bot. A * marks a share of the wins whose 95% interval leaves out the fair
share. About one figure in twenty gets a * by chance alone.
"""

import statistics
import sys
from collections import Counter

from rd_widgets.bots.standings import confidence_interval
from rd_widgets.bots.tournament import tournament
from rd_widgets.rules.standard import COLOURS_PLAYING, SIDES


def share(wins: int, decided: int, players: int) -> str:
    low, high = confidence_interval(wins, decided)
    return f"{wins / decided:.0%}{'' if low <= 1 / players <= high else '*'}"


def report(bot: str, games: int, side: str, players: int) -> None:
    records = tournament([bot] * players, games=games, seed=1, side=side, progress=False).records
    won = [game for game in records if game.winner]
    print(f"{side:8} {players} players: {1 - len(won) / games:5.1%} drawn", end="")
    if won:
        rounds = [game.rounds for game in won]
        by_seat = Counter(game.winner for game in won)
        seats = (f"{c} {share(by_seat[c], len(won), players)}" for c in COLOURS_PLAYING[players])
        starter = sum(game.winner == game.fixture.first for game in won)
        print(
            f"; won in a median of {statistics.median(rounds):g} rounds "
            f"({min(rounds)} to {max(rounds)}); first player {share(starter, len(won), players)}; "
            + ", ".join(seats),
            end="",
        )
    print(flush=True)


if __name__ == "__main__":
    bot = sys.argv[1] if sys.argv[1:] else "greedy"
    games = int(sys.argv[2]) if sys.argv[2:] else 180
    print(f"{games} games among {bot} bots on each line")
    for side in sys.argv[3:] or SIDES:
        for players in COLOURS_PLAYING:
            report(bot, games, side, players)
