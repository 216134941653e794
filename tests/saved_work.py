"""Looking at a pupil's saved work, and adding to it as another notebook would."""

from rd_widgets.hosting.shared_computer.pupils import delete_all_work
from rd_widgets.learning.notebook_folder import course_folder
from rd_widgets.learning.work.editor import Editor
from rd_widgets.learning.work.places import current_store
from rd_widgets.learning.work.record import PuzzleWork, Work


def work_at(key, store=None):
    return (store or current_store()).progress.at(key)


def work_on(course, name, store=None):
    return work_at(course.progress_key(name), store)


def puzzle_work(puzzle, store=None):
    return work_at(puzzle.fingerprint, store).puzzle or PuzzleWork()


def texts(attempts):
    return [each.text for each in attempts]


def latest(key, store=None):
    return texts(work_at(key, store).latest)


def editor_at(key, store=None, starter=""):
    """It opens at the latest text and keeps up with the store, as a widget's does."""
    store = store or current_store()
    editor = Editor(store, Work(key), starter)
    editor.follow()
    store.changes.add(editor.follow)
    return editor


def clear_computer():
    """As another notebook would."""
    delete_all_work(course_folder())
