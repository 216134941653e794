"""Telling pupils apart, and the stamp that says whose a notebook is."""

from rd_widgets.progress.record import ExerciseWork, Progress
from rd_widgets.rules.names import fold

STAMP = "rd_widgets"  # its key in the metadata of a notebook, or of a check's output


def is_same_pupil(one: Progress, other: Progress) -> bool:
    """Whether two records share an id or a name."""
    return bool(one.ids & other.ids or (one.name and fold(one.name) == fold(other.name)))


def is_blank(progress: Progress) -> bool:
    """Whether there is neither a name nor any work, so that anybody may take it over."""
    return not (progress.name or progress.has_work)


def stamp_of(owner: Progress) -> dict[str, object]:
    """What goes under `STAMP` in a notebook's metadata."""
    return {"owner": {"name": owner.name, "ids": sorted(owner.ids)}}


def check_stamp(progress: Progress, key: str) -> dict[str, object]:
    """A check's output also keeps the script that passed, whatever happens to the cells."""
    work = progress.exercises.get(key, ExerciseWork())
    return stamp_of(progress) | {"passed": {key: work.passed_code} if work.passed_code else {}}


def stamped_owner(stamp: object) -> Progress | None:
    """The name and ids in a stamp. Anybody can edit metadata, so it may be anything."""
    match stamp:
        case {"owner": {"name": str(name), "ids": list(ids)}}:
            readable = name.encode(errors="replace").decode()
            return Progress(readable, ids=frozenset(id for id in ids if isinstance(id, str)))
    return None
