import pytest


@pytest.fixture(autouse=True)
def progress_lies_in_the_courses_folder(progress_file, monkeypatch):
    monkeypatch.delenv("RD_WIDGETS_PROGRESS")
