"""Notebooks under nbval save their progress in a scratch folder, not in the checkout."""

import os
import tempfile
from pathlib import Path

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    if item.path.suffix == ".ipynb":
        folder = Path(item.config.stash[_SCRATCH].name) / item.path.parent.name / item.path.stem
        os.environ["RD_WIDGETS_PROGRESS"] = str(folder / "progress.json")
    return (yield)


_SCRATCH = pytest.StashKey[tempfile.TemporaryDirectory]()


def pytest_configure(config):
    config.stash[_SCRATCH] = scratch = tempfile.TemporaryDirectory()
    config.add_cleanup(scratch.cleanup)
