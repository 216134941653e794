"""Fetching the pinned parts of a site, through pip and npm as they are configured."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording
from rd_widgets.common.text.user_text import printable

PINS = tomllib.loads(Path(__file__).with_name("parts.toml").read_text(encoding="utf-8"))

_FROM_THE_EXTRA = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "pip")
_LINES_OF_OUTPUT = 6


class SiteParts(NamedTuple):
    """The wheels, and the folders into which npm's two packages were unpacked."""

    wheels: list[Path]
    pyodide: Path
    clingo: Path


def check_tools() -> None:
    """Raises one `RiverError` that names all that is missing."""
    missing = []
    if packages := [name for name in _FROM_THE_EXTRA if not any(metadata.distributions(name=name))]:
        missing.append(Message("site.needs_extra", packages=packages))
    if not (shutil.which("npm") and shutil.which("node")):
        missing.append(Message("site.needs_node"))
    if missing:
        raise RiverError(Message("common.sentences", sentences=missing))


def fetch_parts(folder: Path) -> SiteParts:
    """Raises `RiverError` if a part cannot be had, or is not the file that was pinned."""
    wheels = _fetch_wheels(folder)
    return SiteParts(
        wheels, _fetch_from_npm("pyodide", folder), _fetch_from_npm("clingo-wasm", folder)
    )


def run_tool(command: list[str], folder: Path, failure: Wording) -> None:
    """If it fails, raises `RiverError` with its last words."""
    program = shutil.which(command[0]) or command[0]  # on Windows, npm is npm.cmd
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = [line for line in (done.stdout + done.stderr).splitlines() if line.strip()]
        output = "\n".join(f"  {printable(line)}" for line in lines[-_LINES_OF_OUTPUT:])
        raise RiverError(Message("site.tool_failed", failure=failure, output=output))


def _fetch_wheels(folder: Path) -> list[Path]:
    pins = (f"{name}=={pin[0]} --hash=sha256:{pin[1]}\n" for name, pin in PINS["pip"].items())
    (folder / "wheels.txt").write_text("".join(pins), encoding="utf-8")
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"),
        *("--only-binary=:all:", "--platform=manylinux2014_x86_64"),
        *(f"--python-version={PINS['python']}", "--requirement=wheels.txt", "--dest=wheels"),
    ]
    run_tool(command, folder, Message("site.pip_failed"))
    return sorted((folder / "wheels").iterdir())


def _fetch_from_npm(name: str, folder: Path) -> Path:
    version, pinned = PINS["npm"][name]
    part = f"{name}@{version}"
    command = ["npm", "pack", "--ignore-scripts", "--loglevel=error", part]
    run_tool(command, folder, Message("site.npm_failed", part=part))
    archive = folder / f"{name}-{version}.tgz"
    if hashlib.sha256(archive.read_bytes()).hexdigest() != pinned:
        raise RiverError(Message("site.wrong_hash", part=part))
    shutil.unpack_archive(archive, folder / name)
    return folder / name / "package"
