"""Taking course folders out of a zip."""

import errno
import io
import zipfile
from pathlib import Path

from rd_widgets.learning.course_files.folder import COURSE_FILE


def extract_courses(
    content: bytes, place: Path, *, most_bytes: int, most_files: int | None = None
) -> list[Path]:
    """The folders of its outermost course files. Raises `BadZipFile` or `LargeZipFile`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            has_too_many = most_files is not None and len(members) > most_files
            if has_too_many or sum(member.file_size for member in members) > most_bytes:
                raise zipfile.LargeZipFile
            for member in members:  # older Windows writes its own separator
                member.filename = member.filename.replace("\\", "/")
            archive.extractall(place, members)  # it keeps every name inside `place`
    except zipfile.LargeZipFile:
        raise
    except Exception as error:  # each of a zip's compression methods has errors of its own
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise zipfile.BadZipFile from error
    folders = sorted(file.parent for file in place.rglob(COURSE_FILE))
    depth = min((len(folder.parts) for folder in folders), default=0)
    return [folder for folder in folders if len(folder.parts) == depth]
