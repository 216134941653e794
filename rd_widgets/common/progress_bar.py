"""The bar that shows how far slow work has got, in a terminal, a log or a notebook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rd_widgets.common.text import Wording, say

ShowProgress = Callable[[int, int], object]  # is given how many are done, and how many there are


@contextmanager
def progress_bar(label: Wording, wanted: bool | ShowProgress = True) -> Iterator[ShowProgress]:
    """A function that moves the bar. `wanted` may be False for none, or the caller's own."""
    if wanted is not True:
        yield wanted or (lambda done, total: None)
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    is_log = not (console.is_terminal or console.is_jupyter)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Refreshing by itself would need a thread.
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=is_log
    ) as bar:
        task = bar.add_task(str(label), total=None)

        def show(done: int, total: int) -> None:
            parts = 10 if is_log else 100
            has_moved = done * parts // total > (done - 1) * parts // total
            bar.update(task, completed=done, total=total, refresh=has_moved)
            if is_log and done and has_moved:
                console.print(say("common.done_of", label=label, done=done, total=total))

        yield show
