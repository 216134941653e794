"""A pupil's file, such as `random.py` or `networkx.py`, must not stand in for a library.

Until that is seen to, no module can be trusted but those that Python starts with.
"""

import os
import sys


def files_hiding_libraries(folder: str) -> list[str]:
    """The Python files in a folder that have the name of a library."""
    try:
        files = sorted(name for name in os.listdir(folder) if name.endswith(".py"))
    except OSError:
        return []
    elsewhere = [entry for entry in sys.path if not _is_same(entry, folder)]
    return [file for file in files if _is_library(file.removesuffix(".py"), elsewhere)]


def put_libraries_first() -> None:
    """If a file in the working folder hides a library, search that folder last."""
    if files_hiding_libraries(os.curdir):
        sys.path.sort(key=lambda entry: _is_same(entry, os.curdir))


def _is_library(name: str, folders: list[str]) -> bool:
    files = (f"{name}.py", os.path.join(name, "__init__.py"))
    is_installed = any(os.path.isfile(os.path.join(at, file)) for at in folders for file in files)
    # Python's own package called "test" is of no use to anybody's program.
    return name != "test" and (name in sys.stdlib_module_names or is_installed)


def _is_same(entry: str, folder: str) -> bool:
    return os.path.realpath(entry) == os.path.realpath(folder)
