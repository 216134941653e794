"""The package's source, parsed, for the tests that hold it to its design."""

import ast
from pathlib import Path

import rd_widgets

PACKAGE = Path(rd_widgets.__file__).parent
TREES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}
