"""An IPython extension for the site's kernel. It adds what the widgets get from ipykernel."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

from rd_widgets.common.text import say
from rd_widgets.hosting.site.kernel_language import follow_page
from rd_widgets.hosting.site.stand_ins import AbsentPackage

_MOST_WRITES = 4000  # for each cell; a `print` is two
_CLASS_VARIABLE = "RD_WIDGETS_CLASS"  # the page sets it, if a class server's cookie is there
_LANGUAGE_VARIABLE = "RD_WIDGETS_PAGE_LANGUAGE"


def load_ipython_extension(shell: Any) -> None:
    """`static/python.js` has IPython call this before the first cell."""
    shell.Completer.use_jedi = False
    sys.modules["nbformat"] = AbsentPackage("nbformat")
    _tell_which_cell_runs(shell)
    _limit_printing(shell)
    follow_page(**json.loads(os.environ[_LANGUAGE_VARIABLE]))
    if signed_in := os.environ.get(_CLASS_VARIABLE):
        _join_class(**json.loads(signed_in))


def _join_class(root: str, who: dict[str, str]) -> None:
    """Before any cell, so that each finds the pupil's work and courses from other computers."""
    from rd_widgets.hosting.exchange import SignedIn
    from rd_widgets.hosting.joining.api import PupilsPass
    from rd_widgets.hosting.joining.signed_in import enter
    from rd_widgets.hosting.joining.transport import blocking, finished

    finished(enter(blocking, PupilsPass(root, SignedIn(**who)), earlier_work=True))


def _tell_which_cell_runs(shell: Any) -> None:
    def naming_the_cell(run: Callable[..., Any]) -> Callable[..., Any]:
        def run_cell(*arguments: Any, **options: Any) -> Any:
            shell.parent_header = shell.kernel.get_parent()
            if options.get("store_history"):
                options["cell_id"] = shell.parent_header.get("metadata", {}).get("cellId")
            return run(*arguments, **options)

        return run_cell

    shell.run_cell = naming_the_cell(shell.run_cell)


def _limit_printing(shell: Any) -> None:
    """An endless loop that prints would freeze the page, and with it the way out."""
    stream = sys.modules["pyodide_kernel.display"].LiteStream
    write, writes = stream.write, 0

    def limited(self: object, text: str) -> None:
        nonlocal writes
        writes += 1
        if writes <= _MOST_WRITES:
            write(self, text)
        elif writes == _MOST_WRITES + 1:
            write(self, f"\n{say('site.printed_too_much')}\n")

    def start_again(*_: object) -> None:
        nonlocal writes
        writes = 0

    stream.write = limited
    for event in ("pre_run_cell", "post_run_cell"):
        shell.events.register(event, start_again)
