"""`tournament`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rd_widgets.cli.rule_option import RuleOption, rules_of
from rd_widgets.common.files import write_text
from rd_widgets.common.text import say
from rd_widgets.rules.standard import DRAW_AFTER_ROUNDS

commands = typer.Typer()


@commands.command(
    help=say("help.tournament"), epilog=say("help.tournament_epilog", rounds=DRAW_AFTER_ROUNDS)
)
def tournament(
    bots: Annotated[list[str], typer.Argument(help=say("help.tournament_bots"))],
    games: Annotated[int, typer.Option(help=say("help.tournament_games"))] = 100,
    seed: Annotated[int, typer.Option(help=say("help.tournament_seed"))] = 0,
    side: Annotated[str, typer.Option(help=say("help.tournament_side"))] = "islands",
    rule: RuleOption = None,
    seats: Annotated[int | None, typer.Option(help=say("help.tournament_seats"))] = None,
    time_limit: Annotated[float, typer.Option(help=say("help.tournament_time_limit"))] = 3,
    cores: Annotated[int | None, typer.Option(help=say("help.tournament_cores"))] = None,
    chart: Annotated[Path | None, typer.Option(help=say("help.tournament_chart"))] = None,
    save: Annotated[Path | None, typer.Option(help=say("help.tournament_save"))] = None,
    as_json: Annotated[bool, typer.Option("--json", help=say("help.tournament_json"))] = False,
    trust: Annotated[bool, typer.Option("--trust", help=say("help.tournament_trust"))] = False,
) -> None:
    from rd_widgets.bots.tournament import tournament as play

    standings = play(
        bots,
        games=games,
        seed=seed,
        side=side,
        rules=rules_of(rule or []),
        seats=seats,
        time_limit=time_limit,
        trust=trust,
        cores=cores,
    )
    print(json.dumps(standings.to_dict()) if as_json else standings)
    if chart:
        write_text(chart, standings.chart())
    if save:
        for record in standings.records:
            write_text(save / f"game-{record.fixture.number}.json", record.saved)
