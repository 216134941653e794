"""A wheel works away from the checkout, and the locked versions agree with pyproject.toml."""

import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import rd_widgets as rd

ROOT = Path(__file__).parents[1]
PLATFORMS = {"linux": "posix", "darwin": "posix", "win32": "nt"}


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def requirements():
    """All that pyproject.toml asks for, in any extra or group."""
    data = tomllib.loads(read("pyproject.toml"))
    lists = [
        data["build-system"]["requires"],
        data["project"]["dependencies"],
        *data["dependency-groups"].values(),
    ]
    every = (Requirement(text) for texts in lists for text in texts)
    return [each for each in every if each.name != data["project"]["name"]]


def constraints():
    return [line for line in read("constraints.txt").splitlines() if not line.startswith("#")]


def applying(wanted, machine):
    return [each for each in wanted if not each.marker or each.marker.evaluate(machine)]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_every_dependency_is_locked_within_its_bounds(python, platform):
    machine = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": platform,
        "os_name": PLATFORMS[platform],
    }
    pins = applying(map(Requirement, constraints()), machine)
    locked = {pin.name: pin.specifier for pin in pins}
    assert len(locked) == len(pins)
    for wanted in applying(requirements(), machine):
        versions = [each.version for each in locked.get(canonicalize_name(wanted.name), ())]
        assert list(wanted.specifier.filter(versions)), f"{wanted} is not locked: run .ci/renew"


def test_the_locks_hold_exact_versions_and_no_addresses():
    exact = re.compile(r"[a-z0-9-]+==[\w.]+( ; [^/@]+)?")
    assert [line for line in constraints() if not exact.fullmatch(line)] == []
    packages = json.loads(read("tests/javascript/package-lock.json"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_bounds_admit_what_the_site_pins():
    pins = tomllib.loads(read("rd_widgets/hosting/site/parts.toml"))["pip"]
    for wanted in requirements():
        if pin := pins.get(canonicalize_name(wanted.name)):
            assert pin[0] in wanted.specifier, wanted.name


def build(target, source, into):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", into]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(into.iterdir())


def test_a_wheel_brings_its_puzzles_notebooks_and_scripts(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
        assert not [name for name in archive.getnames() if "node_modules" in name]
    wheel = build("wheel", next((tmp_path / "source").iterdir()), tmp_path / "wheel")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert not [name for name in archive.namelist() if "checkpoint" in name or "__pyc" in name]
    script = """
import rd_widgets as rd, rd_widgets.cli
assert "site" in rd.__file__
widget = rd.play("leapfrog")
print(len(rd.puzzle_names()), rd.solve("leapfrog").par)
import jedi
script = jedi.Script('import rd_widgets as rd\\nrd.load_puzzle("x").run')
assert script.infer()[0].module_path.is_relative_to(rd.__path__[0])
rd_widgets.cli.main(["lab", "class", "--copy-only"])
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert output.split()[:2] == [str(len(rd.puzzle_names())).encode(), b"5"]
    assert (tmp_path / "site/rd_widgets/py.typed").exists()  # or type checkers skip the stub
    assert (tmp_path / "class/Welcome.ipynb").exists()
    assert (tmp_path / "class/WhatIf.ipynb").exists()
