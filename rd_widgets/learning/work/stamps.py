"""The stamp by which a notebook that is handed in says whose it is, and what passed in it."""

from rd_widgets.common.files import encodable
from rd_widgets.learning.work.record import Progress, Work

STAMP = "rd_widgets"  # its key in the metadata of a check's output, or of a whole notebook
UNCLAIMED_CELL = "rd-unclaimed-"  # begins the id of a raw cell whose author is not known


def stamp_of(owner: Progress, *work: Work) -> dict[str, object]:
    """What goes under `STAMP`. It keeps each last script that passed, whatever happens to cells."""
    former = {"former_names": sorted(owner.former_names)} if owner.former_names else {}
    who = {"name": owner.name, "ids": sorted(owner.ids), **former}
    return {
        "owner": who,
        "passed": {each.key: each.passes[-1].text for each in work if each.passes},
    }


def stamped_owner(stamp: object) -> Progress | None:
    """The names and ids in a stamp. Anybody can edit metadata, so it may be anything."""
    match stamp:
        case {"owner": {"name": str(name), "ids": list(ids)} as owner}:
            former = _texts(owner.get("former_names"))
            return Progress(encodable(name), ids=_texts(ids), former_names=former)
    return None


def stamped_passes(stamp: object) -> dict[str, str]:
    """The scripts in a stamp, by the key that progress has for each exercise."""
    match stamp:
        case {"passed": dict(passed)}:
            return {key: encodable(code) for key, code in passed.items() if isinstance(code, str)}
    return {}


def _texts(data: object) -> frozenset[str]:
    items = data if isinstance(data, list) else ()
    return frozenset(encodable(each) for each in items if isinstance(each, str))
