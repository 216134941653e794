"""The program as notation and as Python, to copy out or to paste in."""

from collections.abc import Callable

from rd_widgets.common.text import Message
from rd_widgets.widgets.base.controls import Controls
from rd_widgets.widgets.parts.draft import Draft
from rd_widgets.widgets.puzzles.python_text import as_python, without_run_line

_ROWS = 8  # the Python of one round, to its last line


class ProgramText:
    """Two text boxes. What is typed in one stays there until the program itself changes."""

    def __init__(self, controls: Controls, pasted: Callable[[str], object]) -> None:
        self._notation = controls.text(
            Message("program_editor.notation"),
            rows=_ROWS,
            placeholder=Message("program_editor.notation_example"),
        )
        self._python = controls.text(Message("program_editor.python"), rows=_ROWS)
        self._shown: Draft | None = None
        self.widget = controls.box(
            controls.copyable(
                self._notation,
                controls.button(
                    Message("program_editor.use_notation"), lambda: pasted(self._notation.value)
                ),
            ),
            controls.copyable(
                self._python,
                controls.button(
                    Message("program_editor.use_python"),
                    lambda: pasted(without_run_line(self._python.value)),
                ),
            ),
            css="rd-row rd-halves rd-code",
        )

    def show(self, draft: Draft) -> None:
        if draft != self._shown:
            self._shown = draft
            self._notation.value = str(draft)
            self._python.value = as_python(draft)
