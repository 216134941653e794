"""Running cells in IPython itself, and keeping them as a saved notebook would."""

import json
import sys
from contextlib import contextmanager

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

FIRST_CELL = (
    "import rd_widgets as rd\n"
    "from rd_widgets import dragon, jump, move, move2, plank, plank2, remove, stone, stone2"
)


class Session:
    def __init__(self, shell):
        self.shell, self.cells, self.panels = shell, [], []
        shell.display_pub.publish = self._publish
        shell.display_formatter.format = self._format

    def run(self, *sources, id=None):
        """Each source is a new cell, unless it has the `id` of an earlier one."""
        for source in sources:
            self.cells = [cell for cell in self.cells if id is None or cell["id"] != id]
            self.cells.append({"cell_type": "code", "id": id, "source": source, "outputs": []})
            self.shell.run_cell(source, store_history=True, cell_id=id)
        return self

    @property
    def screen(self):
        """What the last check, or the last cell that failed before one, says."""
        from tests.widgets.driving import text_of

        return text_of(self.panels[-1])

    def notebook(self, *, outputs):
        cells = [cell if outputs else cell | {"outputs": []} for cell in self.cells]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})

    def _format(self, value, **_):
        if type(value).__name__ in ("CheckPanel", "FailedCellPanel"):
            self.panels.append(value)
        return {"text/plain": type(value).__name__}, {}

    def _publish(self, data, metadata=None, **_):
        output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        self.cells[-1]["outputs"].append(output)


@contextmanager
def session():
    main, config = sys.modules["__main__"], Config(HistoryManager={"enabled": False})
    opened = Session(InteractiveShell.instance(config=config))
    try:
        yield opened
    finally:
        for panel in opened.panels:
            panel.close()
        InteractiveShell.clear_instance()
        sys.modules["__main__"] = main
