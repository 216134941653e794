"""What a save costs with no work, with a year's work, and with ten times that.

    python -m benchmarks.saving

A year is every exercise of both courses and every bundled puzzle, each run 30 times in three
sittings, of which the last two runs pass. The texts are as long as the model answers.

Each save goes the mission widget's way: a message from the page, the file, the browser's copy
through a `WorkLink` that has met its page, and the redraw. Only the judging of a run is left out.
"Shared" is a save just after another notebook has saved. Each size has a process of its own.
Ten such years are more than a progress file may hold, so its limit is raised for them.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import rd_widgets as rd
from rd_widgets.learning.work.attempts import Attempt, Help
from rd_widgets.learning.work.formats import PROGRESS_FILE, to_code, to_json
from rd_widgets.learning.work.places import LOCATION_VARIABLE, current_store
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.learning.work.store import Store
from rd_widgets.widgets.missions import answering
from rd_widgets.widgets.work.link import WorkLink, link_of
from tests.saved_work import editor_at
from tests.widgets.mission_driving import Pupil

YEARS = (0, 1, 10)
RUNS, SITTINGS, PASSES = 30, 3, 2
SAVES = 100
COURSE, MISSION = "first-python", "stay_dry"
CARDS = "stone2 A B; plank2 2 A-west 3 A-B; move2 A-B; plank 4 B-east; move2 east"
VERDICT = "River 2. Line 4: There is no plank ahead, so you fell in the water."


def attempts_at(text: str, is_in_cell: bool) -> Iterator[Attempt]:
    history: dict[str, int] = {}
    for number in range(1, RUNS + 1):
        writer, own = f"{(number - 1) * SITTINGS // RUNS:08}", f"{text}\n# {number}"
        cell = f'{own}\n\n\nrd.check("an_exercise")' if is_in_cell else ""
        judged = number > RUNS - PASSES, VERDICT, "", cell, False
        attempt = Attempt(writer, number, own, history, *judged, Help(1), number, int(time.time()))
        history = attempt.history
        yield attempt


def work_of(years: int) -> Iterator[Work]:
    answers = {rd.load_puzzle(name).fingerprint: (CARDS, False) for name in rd.puzzle_names()}
    for course in map(rd.load_course, ("first-python", "second-python")):
        for name, each in course.exercises.items():
            answers[course.progress_key(name)] = each.answer or "2", each.is_answered_in_a_cell
    for year in range(years):
        for key, answer in answers.items():
            yield Work(f"{year or ''}{key}", tuple(attempts_at(*answer)), Help(1), RUNS)


def timed(job: Callable[[], object]) -> tuple[float, float]:
    """In milliseconds: of processor time, and by the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    job()
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - clock)


def medians(save: Callable[[str], object], before: Callable[[str], object] = len) -> str:
    times = []
    for number in range(SAVES):
        before(text := f"move()\nmove()  # {number}")
        times.append(timed(lambda: save(text)))
    cpu, clock = map(statistics.median, zip(*times, strict=True))
    return f"{cpu:6.1f} {clock:6.1f}"


def measure(years: int, path: Path) -> None:
    os.environ[LOCATION_VARIABLE] = str(path)
    object.__setattr__(PROGRESS_FILE, "limit", max(years, 1) * PROGRESS_FILE.limit)
    path.write_text(to_json(Progress("Pupil One").merge(Progress.of(*work_of(years)))))
    size, (opening, _) = path.stat().st_size, timed(current_store)
    code = to_code(current_store().progress) if years == 1 else ""
    sent: list[dict] = []
    WorkLink.send = lambda _, message: sent.append(message)
    pupil, link = Pupil(rd.exercise(MISSION, course=COURSE)), link_of(current_store())
    link._handle_custom_msg({"hello": {"tab": "a", "names": [], "notebook": ""}}, [])
    link._handle_custom_msg({"entries": {"entries": {}}}, [])
    run = pupil.message("▶ Run")
    verdict = rd.load_course(COURSE).exercise(MISSION).mark("move()")
    columns = [medians(pupil.type)]
    with patch.object(answering, "judged", lambda *_: verdict):
        columns.append(medians(lambda text: pupil.deliver(run | {"text": text})))
    columns.append(medians(pupil.type, editor_at("other", Store(path)).type))
    assert len(current_store().progress.work) > years * len(rd.puzzle_names())
    assert sum("save" in each for each in sent) >= 3 * SAVES
    assert Store(path).progress == current_store().progress
    print(f"{years:5} {size / 1e6:5.1f} {opening:7.0f} ", *columns, sep="  ", flush=True)
    if code:
        print(f"{'':5} its progress code has {len(code):,} letters")


if __name__ == "__main__":
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            measure(int(sys.argv[1]), Path(folder, "progress.json"))
    else:
        print("Medians in ms. Target: 10 ms for one year, and ten times that figure for ten.")
        print("                          typing          Run         shared")
        print("years    MB open CPU     CPU  clock     CPU  clock     CPU  clock", flush=True)
        for years in YEARS:
            subprocess.run([sys.executable, "-m", "benchmarks.saving", str(years)], check=True)
