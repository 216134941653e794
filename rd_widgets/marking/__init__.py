"""Marking: files are read, sorted by pupil, played or run again, and shown as a markbook."""

from rd_widgets.marking.grading import grade
from rd_widgets.marking.markbook import Markbook

__all__ = ["Markbook", "grade"]
