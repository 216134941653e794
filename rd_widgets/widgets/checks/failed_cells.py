"""An exercise's cell that fails before its check is explained, and saved like any other attempt."""

import re
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Wording, sentences
from rd_widgets.execution.explaining.diagnosis import diagnose
from rd_widgets.learning.courses.check_calls import checks_in
from rd_widgets.widgets.work.checked_answer import CheckedAnswer
from rd_widgets.widgets.work.notebook_keeper import NotebookKeeper
from rd_widgets.widgets.work.saved_code import AnswerPanel, saved_versions

_DEFINED = re.compile(r"^def +(\w+)", re.MULTILINE)


@cache
def watch_failed_cells(keeper: NotebookKeeper) -> None:
    """From now on, in this kernel. Cells that answer no exercise are left alone."""

    def after_cell(result: Any) -> None:
        error = result and (result.error_before_exec or result.error_in_exec)
        if not error:
            return
        cell = result.info.raw_cell
        names = dict.fromkeys([*checks_in(cell), *_DEFINED.findall(cell)])
        answered = {name: course for name in names if (course := keeper.course_of(name))}
        reason: Wording = ""
        if answered and isinstance(error, Exception) and not isinstance(error, RiverError):
            reason = diagnose(error, cell=cell).message
        for name, course in answered.items():
            _save_and_offer(CheckedAnswer(keeper, course, name, cell=cell, code=cell), reason)
            reason = ""

    if shell := get_ipython():
        shell.events.register("post_run_cell", after_cell)


def _save_and_offer(answer: CheckedAnswer, reason: Wording) -> None:
    """Some starters are meant to fail, and a pupil's saved code is offered there too."""
    store, course, name, cell = answer.keeper.store, answer.course, answer.name, answer.cell
    is_saved = store.answers_to(course, name).cell.endswith(cell)  # by its own check
    if not (is_saved or course.is_starter(cell)):
        try:
            answer.save()
        except RiverError as refusal:
            reason = sentences(reason, refusal.reason)
    if reason or answer.question or saved_versions(store, course, name, cell):
        display(AnswerPanel(answer, reason))
