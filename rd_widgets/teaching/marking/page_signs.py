"""How a saved page of marks or a slip is known again."""

from contextlib import suppress
from pathlib import Path

MARKS_PAGE_GENERATOR = "rd-widgets marks"
SLIP_GENERATOR = "rd-widgets slip"
START_BYTES = 1000  # enough of a page to tell who made it


def is_made_by(generator: str, page: str) -> bool:
    return f'<meta name="generator" content="{generator}">' in page[:300]


def is_marks_page(path: Path) -> bool:
    return is_made_by(MARKS_PAGE_GENERATOR, start_of(path))


def start_of(path: Path) -> str:
    """Enough of a file to tell whether it is a page of ours. A link or a folder has nothing."""
    with suppress(OSError, ValueError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return file.read(START_BYTES).decode(errors="replace")
    return ""
