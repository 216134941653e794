"""The browser's Python: Pyodide, clingo, and one archive of every package."""

import json
import shutil
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath

from rd_widgets.common.text import Message
from rd_widgets.common.text.catalogues import LANGUAGES_FOLDER
from rd_widgets.hosting.site.bundled_courses import changed_files
from rd_widgets.hosting.site.compiling import archive_of
from rd_widgets.hosting.site.language_files import set_catalogues_apart
from rd_widgets.hosting.site.package_files import package_files
from rd_widgets.hosting.site.parts import SiteParts
from rd_widgets.hosting.site.tools import run_deno

STATIC = Path(__file__).with_name("static")
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"

_EXTENSIONS = "share/jupyter/labextensions"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_UNUSED_FOLDERS = {"tests", "labextension", "nbextension", "__pycache__"}
_STAND_INS = {  # in ipycanvas, which needs neither package for what we draw
    b"import numpy as np": b"from rd_widgets.hosting.site.stand_ins import numpy as np",
    b"from PIL import Image as": b"from rd_widgets.hosting.site.stand_ins import pillow as",
}


def write_python(parts: SiteParts, folder: Path, scratch: Path, *, for_server: bool) -> None:
    """Fill a new folder with all that `static/python.js` loads, and `languages` beside it."""
    folder.mkdir()
    for name in _PYODIDE_FILES:
        shutil.copyfile(parts.pyodide / name, folder / name)
    for name in ("clingo.js", "clingo.wasm"):
        shutil.copyfile(parts.clingo / "dist" / name, folder / name)
    shutil.copyfile(STATIC / "python.js", folder / "python.js")
    # With no packages listed, Pyodide never looks for one elsewhere.
    lock = json.loads((parts.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")

    packages = set_catalogues_apart(
        dict(_own_files(for_server)), folder.with_name(LANGUAGES_FOLDER)
    )
    for wheel in all_wheels(parts):
        packages.update(_wheel_files(wheel))
    # One archive, since the kernel would fetch and install wheels one by one at every start.
    (scratch / "sources.zip").write_bytes(archive_of(sorted(packages.items()), zipfile.ZIP_STORED))
    paths = map(str, [STATIC / "compile.mjs", parts.pyodide, scratch, folder])
    # It is kept from the network, and from any project of the user's in a folder above.
    options = ("--no-config", "--no-npm", "--allow-read", "--allow-write", "--allow-env")
    run_deno(["run", *options, *paths], scratch, Message("site.compiling_failed"))


def all_wheels(parts: SiteParts) -> list[Path]:
    """Ours, and those that come with the kernel."""
    return [*parts.wheels, *sorted(installed_kernel().glob("static/pypi/*.whl"))]


def write_extensions(parts: SiteParts, folder: Path) -> None:
    """The front ends of the very wheels that the kernel gets, whatever is installed here."""
    shutil.copytree(installed_kernel(), folder / KERNEL_EXTENSION)
    for wheel in parts.wheels:
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.namelist():
                if name := member.partition(f"/{_EXTENSIONS}/")[2]:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(archive.read(member))


def installed_kernel() -> Path:
    """The front end of the kernel, from jupyterlite-pyodide-kernel."""
    ending = f"{_EXTENSIONS}/{KERNEL_EXTENSION}/package.json"
    listed = metadata.files("jupyterlite-pyodide-kernel") or ()
    found = (Path(each.locate()).parent for each in listed if each.as_posix().endswith(ending))
    return next(found, Path(sys.prefix, ending).parent)


def _wheel_files(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            path = PurePosixPath(name)
            is_unused = _UNUSED_FOLDERS & {*path.parts} or path.parts[0].endswith(".data")
            if not (is_unused or name.endswith(("/", ".so", ".pyi"))):
                content = archive.read(name)
                for old, new in _STAND_INS.items() if path.parts[0] == "ipycanvas" else ():
                    content = content.replace(old, new)
                yield name, content


def _own_files(for_server: bool) -> Iterator[tuple[str, bytes]]:
    """This package as a site has it, with no answers that it can do without."""
    changed = changed_files(for_server=for_server)
    for name, path in package_files():
        if (content := changed[path] if path in changed else path.read_bytes()) is not None:
            yield name, content
    version = metadata.version("rd-widgets")
    fields = f"Metadata-Version: 2.1\nName: rd-widgets\nVersion: {version}\n"
    yield f"rd_widgets-{version}.dist-info/METADATA", fields.encode()
