import pytest

from rd_widgets.errors import RiverError
from rd_widgets.files import FileInTheWayError, read_text, write_text


def test_a_file_is_replaced_only_when_that_is_asked_for(tmp_path):
    path = write_text(tmp_path / "new" / "a.txt", "één")
    with pytest.raises(FileInTheWayError, match="left as it is"):
        write_text(path, "twee")
    assert read_text(path) == "één"
    assert read_text(write_text(path, "twee", overwrite=True)) == "twee"


def test_a_failed_write_says_why_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(RiverError, match="folder cannot be written"):
        write_text(tmp_path / "folder", "text", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
