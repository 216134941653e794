"""Telling pupils apart, and the stamp that says whose a notebook is."""

from collections.abc import Collection

from rd_widgets.common.files import encodable
from rd_widgets.learning.work.record import Progress
from rd_widgets.rules.names import fold

STAMP = "rd_widgets"  # its key in the metadata of a notebook, or of a check's output
UNCLAIMED_CELL = "rd-unclaimed-"  # begins the id of a raw cell whose author is not known


def is_same_pupil(one: Progress, other: Progress) -> bool:
    """Whether two records share an id or a name."""
    return bool(one.ids & other.ids or (one.name and fold(one.name) == fold(other.name)))


def is_blank(progress: Progress) -> bool:
    """Whether there is neither a name nor any work, so that anybody may take it over."""
    return not (progress.name or progress.has_work)


def kept_spelling(typed: str, known: str) -> str:
    """A name that is typed again all in one case does not lose its capital letters."""
    is_careless = typed.islower() or typed.isupper()
    return known if is_careless and fold(typed) == fold(known) and not known.islower() else typed


def passes_at(progress: Progress, names: Collection[str]) -> dict[str, str]:
    """The scripts that passed the exercises with these names, by their keys."""
    return {
        key: work.passed_code
        for key, work in progress.exercises.items()
        if work.passed_code and key.rpartition("/")[2] in names
    }


def stamp_of(owner: Progress, passed: dict[str, str] | None = None) -> dict[str, object]:
    """What goes under `STAMP`. It keeps the scripts that `passed`, whatever happens to cells."""
    former = {"former_names": sorted(owner.former_names)} if owner.former_names else {}
    who = {"name": owner.name, "ids": sorted(owner.ids), **former}
    return {"owner": who, "passed": passed or {}}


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
