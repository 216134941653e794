"""Building the sandbox once, and keeping it. `python -m` on this module does each slow step."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import wasmtime
from wasmtime import component

from rd_widgets.common.cache import CACHE_VARIABLE, cache_folder, fingerprint, kept
from rd_widgets.common.progress_bar import ShowProgress, progress_bar
from rd_widgets.common.text import Message
from rd_widgets.common.text.user_text import one_line
from rd_widgets.execution.places import SandboxError

_PACKAGE = Path(__file__).parents[2]
# No course is among these, so no model answer is.
_OWN_PARTS = (
    *("__init__.py", "__init__.pyi", "graphs.py", "bots", "common", "content/messages", "drawing"),
    *("execution", "learning/__init__.py", "learning/missions", "learning/plans", "puzzles"),
    *("rules", "learning/console"),
)
_LIBRARIES = ("markupsafe", "networkx", "tomlkit")
_SUFFIXES = (".py", ".pyi", ".toml", ".wit")
_APP = """
import wit_world
from rd_widgets.execution.sandbox import image, inside

image.prepare(wit_world.call_outside)

class WitWorld(wit_world.WitWorld):
    def serve(self, request):
        return inside.serve(request)
"""
_STACK_BYTES = 2_000_000  # as much as wasmtime's bindings allow
_LONGEST_CAUSE = 300


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = _STACK_BYTES
    return wasmtime.Engine(config)


def load(engine: wasmtime.Engine, progress: bool | ShowProgress) -> component.Component:
    """From the cache. It is built first if it is missing or damaged. Raises `SandboxError`."""
    try:
        return kept(
            "sandbox",
            f"{_fingerprint()}.cwasm",
            build=lambda path: _build(path, progress),
            read=lambda path: _read(engine, path),
            unreadable=wasmtime.WasmtimeError,
        )
    except OSError as error:
        folder, cause = cache_folder(), error.strerror or error
        reason = Message("isolation.no_room", folder=folder, cause=cause, variable=CACHE_VARIABLE)
        raise SandboxError(reason) from None
    except wasmtime.WasmtimeError as error:
        raise _cannot_build(str(error)) from None


def _read(engine: wasmtime.Engine, path: Path) -> component.Component:
    """Processes share a mapped file. But a disk that is mounted `noexec` refuses to map code."""
    try:
        return component.Component.deserialize_file(engine, str(path))
    except wasmtime.WasmtimeError:
        if not path.is_file():
            raise
        return component.Component.deserialize(engine, path.read_bytes())


def _fingerprint() -> str:
    versions = [metadata.version(name) for name in ("componentize-py", "wasmtime", *_LIBRARIES)]
    files = ((name.as_posix(), path) for name, path in _own_files())
    return fingerprint((versions, sys.platform, platform.machine()), files)


def _own_files() -> Iterator[tuple[Path, Path]]:
    for part in _OWN_PARTS:
        yield from _files_in(_PACKAGE / part, _PACKAGE.parent)


def _library_files() -> Iterator[tuple[Path, Path]]:
    for name in _LIBRARIES:
        spec = find_spec(name)
        assert spec
        folder = Path(str(spec.origin)).parent
        yield from _files_in(folder, folder.parent)


def _files_in(top: Path, root: Path) -> Iterator[tuple[Path, Path]]:
    for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
        if path.suffix in _SUFFIXES and "tests" not in (name := path.relative_to(root)).parts:
            yield name, path


def _build(path: Path, progress: bool | ShowProgress) -> None:
    scratch = path.parent
    with progress_bar(Message("isolation.building"), progress is True) as show:
        show(0, len(_STEPS) + 1)
        for name, source in (*_own_files(), *_library_files()):
            (copy := Path(scratch, "app", name)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        Path(scratch, "app", "app.py").write_text(_APP, encoding="utf-8")
        for done, step in enumerate(_STEPS, 1):
            show(done, len(_STEPS) + 1)
            _in_a_process(step, scratch)
        (scratch / "sandbox.cwasm").rename(path)
        show(len(_STEPS) + 1, len(_STEPS) + 1)


def _in_a_process(step: str, scratch: Path) -> None:
    """Each step takes half a gigabyte, which this process would never give back."""
    command = [sys.executable, "-P", "-m", __name__, step, str(scratch)]
    environment = os.environ | {"PYTHONPATH": str(_PACKAGE.parent)}
    ended = subprocess.run(command, env=environment, capture_output=True, check=False)
    if ended.returncode:
        raise _cannot_build(ended.stderr.decode(errors="replace") or str(ended.returncode))


def _cannot_build(cause: str) -> SandboxError:
    return SandboxError(Message("isolation.cannot_build", cause=one_line(cause)[-_LONGEST_CAUSE:]))


def _freeze(scratch: Path) -> None:
    import componentize_py  # type: ignore[import-untyped]

    world = Path(__file__).with_name("world.wit")
    sys.argv = ["", "-d", str(world), "-w", "sandbox", "componentize", "app"]
    sys.argv += ["-p", str(scratch / "app"), "-o", str(scratch / "sandbox.wasm")]
    os.environ["VIRTUAL_ENV"] = str(scratch / "empty")  # or it would add this Python's libraries
    (scratch / "empty" / "site-packages").mkdir(parents=True)
    componentize_py.script()


def _compile(scratch: Path) -> None:
    compiled = component.Component.from_file(new_engine(), str(scratch / "sandbox.wasm"))
    (scratch / "sandbox.cwasm").write_bytes(compiled.serialize())


_STEPS = {"freeze": _freeze, "compile": _compile}

if __name__ == "__main__":
    _STEPS[sys.argv[1]](Path(sys.argv[2]))
