"""What is typed into the puzzle editor. Whatever is refused is kept, with the reason."""

from typing import Any, NamedTuple

from rd_widgets.common.errors import PuzzleError
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.widgets.sandbox import puzzle_edits
from rd_widgets.widgets.sandbox.state import Sandbox

NUMBER_FIELDS = ("rounds", "supply")


class EditorField(NamedTuple):
    """A setting, or a rival's `script`, or a support's `name`. Those two have an `owner`."""

    key: str
    owner: str = ""


class RefusedEntry(NamedTuple):
    value: Any
    reason: Wording


class TypedFields:
    """The editor's boxes. Each shows the puzzle's own value, unless one was refused."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.refused: dict[EditorField, RefusedEntry] = {}

    @property
    def complaint(self) -> Message | None:
        """What is wrong with all that was refused."""
        if not self.refused:
            return None
        return sentences(*self._reasons(), Message("puzzle_edit.mend_or_undo"))

    def value(self, field: EditorField) -> Any:
        if field in self.refused:
            return self.refused[field].value
        return _value_in(self._sandbox.puzzle, field)

    def enter(self, field: EditorField, value: Any) -> None:
        try:
            self._sandbox.change(_with_value(self._sandbox.puzzle, field, value))
        except PuzzleError as error:
            self.refused[field] = RefusedEntry(value, error.reason)
        else:
            self.refused.pop(field, None)

    def try_again(self) -> None:
        """After a change, such as adding the island that a script was waiting for."""
        position = self._sandbox.position
        owners = {"script": set(position.seats), "name": set(position.board.points)}
        for field, (value, _) in list(self.refused.items()):
            if field.owner and field.owner not in owners[field.key]:
                del self.refused[field]
            else:
                self.enter(field, value)

    def checked_puzzle(self) -> Puzzle:
        """The puzzle to check, save or share. There is none while it lacks something typed."""
        if self.refused:
            raise PuzzleError(sentences(Message("puzzle_edit.cannot_go_on"), *self._reasons()))
        return puzzle_edits.checked(self._sandbox.puzzle)

    def _reasons(self) -> list[Wording]:
        return list(dict.fromkeys(entry.reason for entry in self.refused.values()))


def _value_in(puzzle: Puzzle, field: EditorField) -> Any:
    match field.key:
        case "name":
            return field.owner
        case "script":
            rounds = puzzle.scripts.get(field.owner, ())
            return "\n".join("; ".join(map(str, cards)) or "wait" for cards in rounds)
        case "hints":
            return "\n".join(puzzle.hints)
        case "supply":
            return str(puzzle.position.supply)
    return str(getattr(puzzle, field.key))


def _with_value(puzzle: Puzzle, field: EditorField, value: Any) -> Puzzle:
    if field.key in ("script", "hints"):
        value = [line for line in value.splitlines() if line.strip()]
    elif field.key in NUMBER_FIELDS and (number := whole_number(value)) is not None:
        value = number
    match field.key:
        case "name":
            return puzzle_edits.with_support_renamed(puzzle, field.owner, value)
        case "script":
            return puzzle_edits.with_player(puzzle, field.owner, script=value)
    return puzzle_edits.with_settings(puzzle, **{field.key: value})
