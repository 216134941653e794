"""The what-if switches: the few rules that a puzzle, a sandbox or a game may change.

To add one:

1. Add it to `SWITCHES` and `Rules`, usual value first, with its words in `switch_value.toml`.
   Files, codes, commands and widgets all read `SWITCHES`, and need nothing more.
2. Read `position.rules` in the engine. What is legal is in both `options.py` and `refusals.py`,
   and where planks may lie concerns `way_search.py` too.
3. Use it in the solver's `rules.lp`, and check that no bound rules out what it allows. The
   comparison with brute force proves nothing unless it fails before this step: if it does not,
   give `tests/puzzles/solver/tiny.py` puzzles whose par the switch changes.
4. Mend the messages that state the old rule, docs/rules.md and notebooks/WhatIf.ipynb.
5. Add a test to `tests/rules/test_switches.py`, and a what-if puzzle for each new value.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, quoted, sentences, suggestion

SwitchValue = int | str

SWITCHES: Mapping[str, tuple[SwitchValue, ...]] = {
    "planks_per_stone": (3, 2, 4),
    "move2": ("up to two", "exactly two"),
    "misfit_plank": ("kept", "lost"),
    "removed_plank": ("owner", "remover"),
}


class Rules(NamedTuple):
    """A value for each of the `SWITCHES`. Every position carries one."""

    planks_per_stone: int = 3
    move2: str = "up to two"
    misfit_plank: str = "kept"
    removed_plank: str = "owner"

    @property
    def changed(self) -> dict[str, SwitchValue]:
        """The switches that are on. Only these are stored, so a new switch alters no file."""
        usual = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != usual[name]}

    @property
    def notice(self) -> Message | None:
        """What is different under these rules, if anything is."""
        changes = [switch_sentence(name, value) for name, value in self.changed.items()]
        return Message("switch.notice", changes=sentences(*changes)) if changes else None


USUAL_RULES = Rules()

WrittenRules = Rules | Mapping[str, object] | None


def switch_sentence(name: str, value: SwitchValue) -> Message:
    """The rule that one value of a switch stands for."""
    return Message(f"switch_value.{_key(name, value)}")


def switch_label(name: str, value: SwitchValue) -> Message:
    """The same in a few words, for a list or a tile."""
    return Message(f"switch_value.{_key(name, value)}_label")


def differences(one: Rules, other: Rules) -> tuple[str, ...]:
    """The switches on which two sets of rules disagree."""
    return tuple(name for name in SWITCHES if getattr(one, name) != getattr(other, name))


def read_rules(written: object) -> Rules:
    """The rules for a dictionary of switches, such as `{"planks_per_stone": 2}`."""
    if written is None:
        return USUAL_RULES
    if isinstance(written, Rules):
        written = written._asdict()
    if not isinstance(written, Mapping):
        raise RiverError(Message("switch.not_a_dictionary", written=quoted(written)))
    values: dict[str, Any] = {}
    for name, value in written.items():
        if name not in SWITCHES:
            advice = suggestion(name, SWITCHES)
            raise RiverError(Message("switch.unknown", name=quoted(name), advice=advice))
        values[name] = _read_value(name, value)
    return Rules(**values)


def _key(name: str, value: SwitchValue) -> str:
    return f"{name}_{str(value).replace(' ', '_')}"


def _read_value(name: str, written: object) -> SwitchValue:
    for value in SWITCHES[name]:
        is_spelt_so = isinstance(written, str) and written.casefold().split() == str(value).split()
        if written == value or is_spelt_so:
            return value
    values = [quoted(value) if isinstance(value, str) else value for value in SWITCHES[name]]
    raise RiverError(Message("switch.wrong_value", name=name, values=values, value=quoted(written)))
