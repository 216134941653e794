import gc
import logging
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

collect_ignore = ["samples"]  # or nbval would run the notebooks that are kept there


def pytest_sessionstart():
    """A shell's background job ignores Ctrl+C, and so would all that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Searching all that the tests have loaded for garbage would use up an answer's time limit."""
    gc.freeze()


def pytest_runtest_setup():
    """Remove the callback that Hypothesis leaves behind to time the collector.

    Python code that runs in a collection swallows a Ctrl+C that lands in it. It also lets another
    thread in halfway through `ast.parse`, which Python 3.11 answers with a SystemError.
    """
    gc.callbacks[:] = [each for each in gc.callbacks if "hypothesis" not in each.__module__]


@pytest.fixture(autouse=True)
def progress_file(tmp_path, monkeypatch):
    """Every test has a progress file of its own."""
    path = tmp_path / "saved" / "river-dragons-progress.json"
    monkeypatch.setenv("RD_WIDGETS_PROGRESS", str(path))
    return path


@pytest.fixture(autouse=True)
def no_callback_fails_unseen(caplog):
    """Widgets catch their callbacks' errors to show them, so tests must look for them."""
    yield
    failures = [
        record
        for record in caplog.get_records("call")
        if record.name.startswith("rd_widgets") and record.levelno >= logging.ERROR
    ]
    assert not failures, failures[0].exc_info
