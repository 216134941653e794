"""Time and memory of `rd-widgets grade`, with a spreadsheet, once the sandbox is built.

    python -m benchmarks.marking [first] [second] [whole] [many]

`first` and `second` mark 30 pupils on each lesson of that course. `whole` marks 30 on all of First
Python, and `many` marks 300. With no argument it does all four.

No two pupils' functions or missions are alike. A quarter of the answers are wrong or untouched, and
every fifth pupil has an endless loop or, in Second Python, an `input()`, an error or a crash. First
Python is marked with a roster and slips, and Second Python from notebooks and progress files.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from rd_widgets.common.host import usable_cores
from rd_widgets.execution.sandbox import machine
from rd_widgets.learning.courses.bundled import default_course, load_course

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.teaching.marking.hand_ins import a_class
from tests.teaching.marking.homework import a_class_on

FIRST, SECOND = load_course("first-python"), default_course()


def first_python(label: str, names: list[str], pupils: int, target: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = a_class_on(Path(scratch), FIRST, names, pupils)
        options = ["--course", FIRST.id, "--roster", folder / "class.csv"]
        options += ["--feedback", folder / "slips"]
        _report(label, pupils, target, folder / "hand-ins", *options)


def second_python(lesson: int, target: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _report(f"Second Python {lesson}", 30, target, a_class(Path(scratch, "class"), lesson, 30))


def _report(label: str, pupils: int, target: int, *arguments: object) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch, "marks.csv")
        command = [
            sys.executable,
            "-m",
            "rd_widgets",
            "grade",
            *map(str, arguments),
            "--csv",
            sheet,
        ]
        began = time.perf_counter()
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        memory = 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children()]
                memory = max(memory, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            assert len(list(csv.DictReader(file))) == pupils
    figures = f"{seconds:6.1f} s (target: {target}), {memory / 2**20:4.0f} MB in all its processes"
    print(f"{label:18} {pupils:3} pupils {figures}", flush=True)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["first", "second", "whole", "many"]
    machine.prepare()
    print(f"On {usable_cores()} cores, with a load of {os.getloadavg()[0]:.1f}")
    for lesson in FIRST.lessons if "first" in parts else ():
        names = [each.name for each in lesson.exercises]
        first_python(f"First Python {lesson.number}", names, 30, 15)
    for lesson in SECOND.lessons if "second" in parts else ():
        has_bots = any(each.kind == "bot" for each in lesson.exercises)
        second_python(lesson.number, 45 if has_bots else 15)
    for part, pupils in (("whole", 30), ("many", 300)):
        if part in parts:
            first_python("First Python", list(FIRST.exercises), pupils, 3 * pupils)
