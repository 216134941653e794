"""`tournament`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.files import write_text
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS

commands = typer.Typer()


@commands.command(epilog=f"A game is a draw after {DRAW_AFTER_ROUNDS} rounds.")
def tournament(
    bots: Annotated[
        list[str], typer.Argument(help="random, greedy, planner, a .py file or a folder of them.")
    ],
    games: Annotated[int, typer.Option(help="How many games to play in all.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    side: Annotated[str, typer.Option(help="islands, stones (all laid) or open.")] = "islands",
    seats: Annotated[
        int | None, typer.Option(help="Bots at a table. Up to six share one; more play in pairs.")
    ] = None,
    time_limit: Annotated[float, typer.Option(help="Seconds for each answer.")] = 3,
    cores: Annotated[int | None, typer.Option(help="Use only so many cores.")] = None,
    chart: Annotated[Path | None, typer.Option(help="Also draw the chart as this SVG.")] = None,
    save: Annotated[Path | None, typer.Option(help="Also save each game in this folder.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, and report their win rates."""
    from rd_widgets.bots.tournament import tournament as play
    from rd_widgets.progress_bar import progress_bar

    with progress_bar("Playing") as show:
        standings = play(
            bots,
            games=games,
            seed=seed,
            side=side,
            seats=seats,
            time_limit=time_limit,
            cores=cores,
            progress=show,
        )
    print(json.dumps(standings.to_dict()) if as_json else standings)
    if chart:
        write_text(chart, standings.chart())
    if save:
        for record in standings.records:
            write_text(save / f"game-{record.fixture.number}.json", record.saved)
