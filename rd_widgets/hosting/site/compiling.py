"""Runs in Pyodide while a site is built. Compiling at each visit would take most of the wait.

Other people's modules that a board needs are shipped as bytecode alone, and the rest as source.
"""

import gzip
import importlib
import importlib.util
import io
import marshal
import re
import site
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from rd_widgets.common.templates import templates_of

_NEEDED_FOR_A_BOARD = (
    *("piplite", "cattrs", "polib", "rd_widgets.hosting.site.kernel"),
    *("rd_widgets.widgets.opening", "rd_widgets.widgets.checks.calls"),
    *("rd_widgets.widgets.puzzles.picker", "rd_widgets.widgets.missions.calls"),
    *("rd_widgets.puzzles.solver.browser_clingo",),
)
_OTHER_LANGUAGES = re.compile(r"pygments/lexers/(?!(python|special|_mapping|__init__)\.py).*")
_UNCHECKED = (1).to_bytes(4, "little")  # a flag of PEP 552: never compare it with its source

ArchiveFiles = Iterable[tuple[str, bytes]]


def write_archives(folder: str) -> None:
    """Write `packages.bin` and `python_stdlib.zip`."""
    root = Path(site.getsitepackages()[0])
    _compile_macros(root)
    paths = sorted(filter(Path.is_file, root.rglob("*")))
    packages = [(str(p.relative_to(root)), p.read_bytes()) for p in paths if p.suffix != ".pyc"]
    library = next(each for each in sys.path if each.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        standard = [(name, archive.read(name)) for name in archive.namelist()]
    _import_as_a_visit_does()
    used = {str(getattr(each, "__file__", "")) for each in list(sys.modules.values())}
    # Packed as a whole, it is a sixth smaller. Some hosts would unpack a file named `.gz`.
    whole = archive_of(_compiled(packages, str(root), used), zipfile.ZIP_STORED)
    Path(folder, "packages.bin").write_bytes(gzip.compress(whole, 6, mtime=0))
    stdlib = archive_of(_compiled(standard, library, used), zipfile.ZIP_DEFLATED)
    Path(folder, "python_stdlib.zip").write_bytes(stdlib)


def _compile_macros(root: Path) -> None:
    """Jinja keeps what it compiles inside the package, so that goes into the archive."""
    for path in root.glob("rd_widgets/**/*.jinja"):
        templates_of(".".join(path.parent.relative_to(root).parts)).get_template(path.name)


def _import_as_a_visit_does() -> None:
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    shell.send_comm = lambda *_: None  # the page's job
    sys.excepthook = sys.__excepthook__
    for name in _NEEDED_FOR_A_BOARD:
        importlib.import_module(name)
    importlib.import_module("rd_widgets").load_course()  # for its hooks


def _compiled(files: ArchiveFiles, root: str, used: set[str]) -> Iterator[tuple[str, bytes]]:
    for name, content in files:
        if (path := f"{root}/{name}") not in used:
            if not _OTHER_LANGUAGES.fullmatch(name):
                yield name, content
        elif name.startswith("rd_widgets/"):
            yield name, content  # exercises show their helpers' source
            yield importlib.util.cache_from_source(name), _bytecode(content, path)
        else:
            yield str(PurePosixPath(name).with_suffix(".pyc")), _bytecode(content, path)


def _bytecode(source: bytes, path: str) -> bytes:
    code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source) + code


def archive_of(files: ArchiveFiles, compression: int) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()
