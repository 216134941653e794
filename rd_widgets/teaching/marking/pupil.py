"""One pupil's files, and all that the pupil is known by."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from rd_widgets.common.text import Message, quoted
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.identity import ids_of
from rd_widgets.teaching.marking.names import agree, is_full_name
from rd_widgets.teaching.marking.roster import RosterEntry


class Origin(Enum):
    """Where a pupil's files were found."""

    OWN_PLACE = auto()  # a submission or a folder
    LOOSE = auto()
    OTHERS_PLACE = auto()  # among the files of somebody else


@dataclass(eq=False)
class Pupil:
    """One row of the marks, and the files that make it."""

    name: str
    hand_ins: list[HandIn]
    notes: list[Message] = field(default_factory=list)
    label: str = ""  # the name that a platform, a form, a folder or a file's name gave
    origin: Origin = Origin.LOOSE
    entry: RosterEntry | None = None

    @property
    def names(self) -> list[str]:
        """Every name by which the pupil is known, the surest first."""
        newest_first = sorted(self.hand_ins, key=lambda file: -file.progress.named_at)
        names = (self.label, *(file.typed_name for file in newest_first))
        return list(dict.fromkeys(filter(None, names)))

    @property
    def own_name(self) -> str:
        """A name that cannot have another pupil's in it, as that of the row may. It may be none."""
        if self.entry:
            return self.entry.row_name
        name = next(iter(self.names), "")
        is_longer_form = agree(name, self.name) and is_full_name(self.name) and "(" not in self.name
        return self.name if is_longer_form else name

    @property
    def ids(self) -> frozenset[str]:
        """The ids of the pupil's progress."""
        return ids_of(self.hand_ins)

    @property
    def accounts(self) -> frozenset[str]:
        """Usernames, e-mail addresses and platforms' numbers."""
        return frozenset(f.submitter.account for f in self.hand_ins if f.submitter) - {""}

    @property
    def marked_files(self) -> list[HandIn]:
        """The files, less those that only came along."""
        return [file for file in self.hand_ins if not file.is_incidental]

    def add(self, other: "Pupil") -> None:
        """Take in what turned out to be the same pupil."""
        self.hand_ins = [*self.hand_ins, *other.hand_ins]
        self.notes += other.notes

    def note_names_unlike(self, expected: str) -> None:
        """Tell the teacher of each typed name that is another."""
        files = {file.typed_name: file for file in reversed(self.hand_ins) if file.typed_name}
        self.notes += [
            Message("hand_in.other_name_inside", file=file.path.name, name=quoted(name))
            for name, file in files.items()
            if name != expected and not agree(name, expected)
        ]


def titles(files: Iterable[HandIn]) -> list[str]:
    return list(dict.fromkeys(file.title for file in files if not file.is_incidental))
