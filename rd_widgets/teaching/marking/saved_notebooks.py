"""What a saved notebook holds besides code: its owner, and the scripts that passed."""

import re
from dataclasses import replace
from typing import Any

from rd_widgets.learning.work.record import Progress
from rd_widgets.learning.work.stamps import STAMP, UNCLAIMED_CELL, stamped_owner, stamped_passes
from rd_widgets.teaching.marking.names import agree, tidy

_START = re.compile(r'\s*\{\s*"(cells|metadata|nbformat|nbformat_minor)"')
_MOST_IDS = 100


def is_notebook(text: str) -> bool:
    return _START.match(text) is not None


def script_cells(script: str) -> list[str]:
    """A notebook's cells again, from its export as Python."""
    return re.split(r"(?m)^# (?:In\[|%%).*", script)


def owners(notebook: object) -> list[Progress]:
    """The name and ids of each pupil whom a notebook names. The first is its owner."""
    found: list[Progress] = []
    for owner in filter(None, map(_owner_of, [notebook, *reversed(_checks(notebook))])):
        at = next((at for at, known in enumerate(found) if _is_same(known, owner)), None)
        if at is None:
            found.append(owner)
        elif found[at].ids & owner.ids or not found[at].ids:
            found[at] = replace(found[at].merge(owner), name=found[at].name or owner.name)
    return found


def passed_scripts(notebook: object) -> dict[str, str]:
    """What its stamp and its owner's checks kept, by each exercise's key in progress."""
    owner, *_ = owners(notebook) or [Progress()]
    found: dict[str, str] = {}
    for holder in [*_checks(notebook), notebook]:
        if (author := _owner_of(holder)) and _is_same(owner, author):
            found |= stamped_passes(_at(holder, "metadata", STAMP))
    return found


def unclaimed_cells(notebook: object) -> set[int]:
    """The places of the raw cells with code that may be another pupil's."""
    return {
        at
        for at, cell in enumerate(_list_at(notebook, "cells"))
        if _at(cell, "cell_type") == "raw" and str(_at(cell, "id")).startswith(UNCLAIMED_CELL)
    }


def typed_text(notebook: object) -> str:
    """Everything in the cells, of whatever kind."""
    sources = (_at(cell, "source") for cell in _list_at(notebook, "cells"))
    return "\n".join("".join(map(str, s)) if isinstance(s, list) else str(s) for s in sources)


def _checks(notebook: object) -> list[object]:
    outputs = (each for cell in _list_at(notebook, "cells") for each in _list_at(cell, "outputs"))
    return [output for output in outputs if _at(output, "output_type") == "display_data"]


def _is_same(one: Progress, other: Progress) -> bool:
    return bool(one.ids & other.ids) or agree(one.name, other.name)


def _owner_of(holder: object) -> Progress | None:
    """Unlike `stamped_owner`, this makes do with a name alone, or with ids alone."""
    stamp = _at(holder, "metadata", STAMP)
    name = tidy(name) if isinstance(name := _at(stamp, "owner", "name"), str) else ""
    listed = _list_at(_at(stamp, "owner"), "ids")[:_MOST_IDS]
    ids = frozenset(each for each in listed if each and isinstance(each, str))
    return replace(stamped_owner(stamp) or Progress(), name=name, ids=ids) if name or ids else None


def _at(data: object, *keys: str) -> object:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _list_at(data: object, key: str) -> list[Any]:
    return found if isinstance(found := _at(data, key), list) else []
