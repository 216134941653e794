"""Time and memory of `rd-widgets grade` on 30 pupils for each lesson, and 300 for one.

    python -m benchmarks.marking [LESSON]
    python -m benchmarks.marking missions

`missions`, which also comes first without it, is a course folder of ten of First Python's missions,
one from each lesson, marked with a roster and slips. For the lessons of Second Python, each pupil
hands in a notebook and a progress file. A quarter of the answers are wrong or untouched, and every
fifth pupil has an endless loop or, in a lesson, an `input()`, an error or a crash. Memory is the
peak of the command and all its processes together, with shared pages counted once.
"""

import csv
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil
import tomlkit

from rd_widgets.common.host import usable_cores
from rd_widgets.learning.courses.bundled import default_course, load_course

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.teaching.marking.hand_ins import a_class, write
from tests.teaching.marking.homework import a_class_on

COURSE = default_course()


def measure(lesson: int, pupils: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        return _timed(pupils, a_class(Path(scratch, "class"), lesson, pupils))


def measure_missions(pupils: int) -> tuple[float, float]:
    first = load_course("first-python")
    names = [
        [each.name for each in lesson.exercises if each.kind == "mission" and each.tier == "core"][
            -1
        ]
        for lesson in first.lessons[:10]
    ]
    lesson = {"title": "Ten missions", "exercises": [*map(first.progress_key, names)]}
    settings = tomlkit.dumps({"format": 1, "id": "ten", "title": "Ten", "lessons": [lesson]})
    with tempfile.TemporaryDirectory() as scratch:
        course = write(Path(scratch, "course"), {"course.toml": settings})
        folder, slips = (
            a_class_on(Path(scratch), load_course(course), names, pupils),
            Path(scratch, "slips"),
        )
        options = ["--course", course, "--roster", folder / "class.csv", "--feedback", slips]
        measured = _timed(pupils, folder / "hand-ins", *options)
        assert len(list(slips.iterdir())) == pupils
    return measured


def _timed(pupils: int, folder: Path, *options: object) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch, "marks.csv")
        arguments = [sys.executable, "-m", "rd_widgets", "grade", folder, "--csv", sheet, *options]
        began, peak = time.perf_counter(), 0
        command = psutil.Popen(arguments, stdout=DEVNULL, stderr=DEVNULL)
        while command.is_running():
            with suppress(psutil.Error):
                # A new process shares its parent's memory, and its command line, until it starts.
                workers = [p for p in command.children(True) if p.cmdline() != command.cmdline()]
                peak = max(peak, sum(each.memory_full_info().pss for each in (command, *workers)))
            with suppress(psutil.TimeoutExpired):
                command.wait(0.5)  # reading memory more often takes a share of the cores
        seconds = time.perf_counter() - began
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            assert len(list(csv.DictReader(file))) == pupils
    return seconds, peak / 2**20


if __name__ == "__main__":
    print(f"On {usable_cores()} cores")
    seconds, memory = measure_missions(30)
    print(f"10 missions 30 pupils {seconds:6.1f} s (target: 15) {memory:5.0f} MB, with slips")
    if sys.argv[1:] == ["missions"]:
        sys.exit()
    for lesson, *_ in COURSE.lessons:
        seconds, memory = measure(lesson, 30)
        print(f"lesson {lesson:2}   30 pupils {seconds:6.1f} s (target: 15) {memory:5.0f} MB")
    lesson = int(sys.argv[1]) if sys.argv[1:] else 4
    seconds, memory = measure(lesson, 300)
    print(f"lesson {lesson:2}  300 pupils {seconds:6.1f} s (target: 300) {memory:4.0f} MB")
