from contextlib import nullcontext

import pytest

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import FileInTheWayError, decode, read_text, write_text


def test_a_file_is_replaced_only_when_that_is_asked_for(tmp_path):
    path = write_text(tmp_path / "new" / "a.txt", "één")
    with pytest.raises(FileInTheWayError, match="left as it is"):
        write_text(path, "twee")
    assert read_text(path) == "één"
    assert read_text(write_text(path, "twee", overwrite=True)) == "twee"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["plank; move", "это моя река", "it’s “mine”"])
def test_utf_16_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_the_site_asks_for_utf_8_since_it_has_no_chardet(monkeypatch):
    monkeypatch.setattr("rd_widgets.common.files.runs_in_browser", lambda: True)
    assert decode("\ufeffcafé".encode()) == "café"
    with pytest.raises(RiverError, match="UTF-8"):
        decode("café".encode("cp1252"))


def test_a_stray_zero_does_not_make_utf_16():
    with pytest.raises(RiverError, match="not a text file"):
        decode(b"A loop\0 repeats some lines")


def test_a_failed_write_says_why_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(RiverError, match="folder cannot be written"):
        write_text(tmp_path / "folder", "text", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


@pytest.mark.parametrize(("refusals", "text"), [(3, "new"), (99, "old")])
def test_a_file_that_is_open_elsewhere_is_tried_again_for_a_while(
    tmp_path, monkeypatch, refusals, text
):
    (path := tmp_path / "work.json").write_text("old")
    errors, replace = [PermissionError(13, "Access is denied")] * refusals, type(path).replace

    def replace_as_windows_does(source, target):
        if errors:
            raise errors.pop()
        return replace(source, target)

    monkeypatch.setattr(type(path), "replace", replace_as_windows_does)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with pytest.raises(RiverError, match="denied") if text == "old" else nullcontext():
        write_text(path, "new", overwrite=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]
