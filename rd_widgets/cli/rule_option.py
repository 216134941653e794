"""The option `--rule NAME=VALUE`, which several commands take."""

from typing import Annotated

import typer

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, say
from rd_widgets.rules.switches import Rules, read_rules

RuleOption = Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help=say("help.rule"))]


def rules_of(options: list[str]) -> Rules:
    """Read before the bots, because the shell makes a bot of the second word of a value."""
    switches: dict[str, str] = {}
    for option in options:
        name, equals, value = map(str.strip, option.partition("="))
        if not equals:
            raise RiverError(Message("switch.not_name_and_value", written=quoted(option)))
        if name in switches:
            raise RiverError(Message("switch.given_twice", name=quoted(name)))
        switches[name] = value
    return read_rules(switches)
