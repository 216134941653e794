"""What the two kinds of contest share: the line to the server, and the top of the widget."""

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message
from rd_widgets.hosting.joining.contest_line import ContestLine
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.errands import Errands
from rd_widgets.widgets.base.event_loop import has_event_loop
from rd_widgets.widgets.missions.screen_panel import ScreenPanel
from rd_widgets.widgets.work.bar import WorkBar


class ContestPanel(ScreenPanel):
    """A subclass calls `_begin` once it can be drawn."""

    def __init__(self, line: ContestLine, store: Store) -> None:
        super().__init__()
        self._line, self._store, self._errands = line, store, Errands(self)
        title = Message(f"contest.title_{line.contest.kind}", title=line.contest.title)
        heading = self.controls.html(lambda: tag("h2", title), css="rd-exercise-heading")
        self._bar = WorkBar(self, store, heading, lambda: self.shown.tried).widget
        self._trouble = self.controls.html(css="rd-warning")
        set_classes(self, "rd-panel", "rd-missions", "rd-contest")

    def _begin(self, *more: object) -> None:
        self.lay_out(self._bar, self._trouble, self.prompt, self.screen, *more)
        self.listen(self._store.changes, self.follow_store)
        self.listen(self._line.changes, lambda: True)
        if has_event_loop():
            self.spawn(self._line.keep_listening())
        else:
            self._errands.run(self._line.listen)

    def refresh(self) -> None:
        write(self._trouble, self._line.obstacle)
        show(self._trouble, self._line.obstacle)
