"""`solve` and `generate`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.cli.puzzles import PuzzleArgument
from rd_widgets.cli.rule_option import RuleOption, rules_of
from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import FileInTheWayError, write_text
from rd_widgets.common.progress_bar import progress_bar
from rd_widgets.common.text import Message, say
from rd_widgets.puzzles.catalogue import load_puzzle

NO_SOLUTION = 1
NOT_KNOWN = 3

commands = typer.Typer()


@commands.command(help=say("help.solve"))
def solve(
    puzzle: PuzzleArgument,
    time_limit: Annotated[float, typer.Option(help=say("help.solve_time_limit"))] = 60,
) -> None:
    from rd_widgets.puzzles import solver

    loaded = load_puzzle(puzzle)
    try:
        solution = solver.solve(loaded, time_limit=time_limit)
    except solver.NotKnownError as error:
        print(say("cli.not_known", cause=error.reason), file=sys.stderr)
        raise typer.Exit(NOT_KNOWN) from None
    if solution is None:
        print(say("cli.no_solution", rounds=loaded.rounds))
        raise typer.Exit(NO_SOLUTION)
    print(f"{solution}\n# par {solution.par}")


@commands.command(help=say("help.generate"))
def generate(
    out: Annotated[Path, typer.Option(help=say("help.generate_out"))],
    seed: Annotated[str, typer.Option(help=say("help.generate_seed"))] = "1",
    rounds: Annotated[int, typer.Option(help=say("help.generate_rounds"))] = 2,
    count: Annotated[int, typer.Option(help=say("help.generate_count"))] = 1,
    theme: Annotated[str | None, typer.Option(help=say("help.generate_theme"))] = None,
    par: Annotated[int | None, typer.Option(help=say("help.generate_par"))] = None,
    difficulty: Annotated[int | None, typer.Option(help=say("help.generate_difficulty"))] = None,
    rule: RuleOption = None,
) -> None:
    from rd_widgets.puzzles import solver

    if os.path.lexists(out) and not out.is_dir():
        raise RiverError(Message("cli.out_is_a_file", path=out))
    with progress_bar(say("cli.proving")) as show:
        puzzles = solver.generate(
            seed, rounds, count, theme, par, show, difficulty=difficulty, rules=rules_of(rule or [])
        )
    texts = {out / f"{puzzle.name}.toml": puzzle.to_toml() for puzzle in puzzles}
    if taken := next(filter(os.path.lexists, texts), None):
        raise FileInTheWayError(Message("cli.puzzle_in_the_way", path=taken))
    for path, text in texts.items():
        write_text(path, text)
    print(say("cli.wrote_puzzles", puzzles=len(puzzles), par=puzzles[0].par, folder=out))
