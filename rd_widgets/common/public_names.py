"""The names in the package's `__init__.pyi`. Each loads on first use, so importing is quick."""

from functools import cache
from importlib import import_module

_PACKAGE = "rd_widgets"


def public_name(name: str) -> object:
    """The package's `__getattr__`."""
    if name == "__version__":
        return import_module("importlib.metadata").version("rd-widgets")
    if name == "__all__":
        # `import *` leaves out the modules, since `bots` and `graphs` are likely variables.
        return [each for each, home in homes().items() if home != _PACKAGE]
    if (home := homes().get(name)) is None:
        raise AttributeError(f"module {_PACKAGE!r} has no attribute {name!r}")
    if home == _PACKAGE:
        return import_module(f"{home}.{name}")
    return getattr(import_module(home), name)


def public_names() -> list[str]:
    """The package's `__dir__`."""
    return list(homes())


@cache
def homes() -> dict[str, str]:
    """The module that the stub imports each name from."""
    import re  # it takes longer to import than the package does

    # Every first cell waits for this, so it does without `ast` and `pathlib`, which cost 3 ms.
    path = f"{import_module(_PACKAGE).__path__[0]}/__init__.pyi"
    with open(path, encoding="utf-8") as stub:  # noqa: PTH123
        imports = re.findall(r"^from (\S+) import[\s(]+(\w+)", stub.read(), re.MULTILINE)
    return {name: home for home, name in imports}
