"""The kernel's event loop, which is the only place where a widget's state may change."""

import asyncio
import threading
from typing import Any

import ipywidgets as widgets


def has_event_loop() -> bool:
    """False in a plain script, where slow work and animations are simply done at once."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def receive_on_event_loop(widget: widgets.Widget) -> None:
    """Have the browser's messages to this widget wait for the loop that is running now.

    Some pairs of JupyterLab and ipykernel deliver them on a second thread, even while a cell runs.
    """
    if not has_event_loop():
        return
    loop, thread = asyncio.get_running_loop(), threading.get_ident()

    def handle(message: dict[str, Any]) -> None:
        if widget.comm is not None:  # the cell may have closed it meanwhile
            widget._handle_msg(message)

    def receive(message: dict[str, Any]) -> None:
        if threading.get_ident() == thread:
            handle(message)
        else:
            loop.call_soon_threadsafe(handle, message)

    widget.comm.on_msg(receive)
