"""The panel that every widget of the course is built on."""

import anywidget
import traitlets

from rd_widgets.common.static_files import static
from rd_widgets.common.text import say
from rd_widgets.widgets.base.controls import HIDDEN
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.base.translated_widgets import TranslatedWidget


class _CourseStyles(TranslatedWidget, anywidget.AnyWidget):
    _esm = static("course_labels.js")
    _css = static("course.css")

    printed = traitlets.Unicode(say("replay.printed")).tag(sync=True)


class CoursePanel(Panel):
    """A panel with the course's styles."""

    def lay_out(self, *children: object) -> None:
        super().lay_out(self.controls.own(_CourseStyles(_dom_classes=[HIDDEN])), *children)
