"""Mangled and oversized input to each reader: only the product's own errors may come out.

python -m benchmarks.fuzz [SECONDS_PER_READER]
"""

import json
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path

from rd_widgets import RiverError, load_puzzle
from rd_widgets.course.lessons.contents import COURSE
from rd_widgets.files import MAX_BYTES
from rd_widgets.marking.notebooks import answers_in
from rd_widgets.notebook_files import code_cells
from rd_widgets.progress.formats import PROGRESS_CODE, read_progress
from rd_widgets.puzzle.reading import from_toml
from rd_widgets.puzzle.sharing import SHARE_CODE

TESTS = Path(__file__).parents[1] / "tests"
CASES = list(map(json.loads, (TESTS / "cases/rules.jsonl").read_text("utf-8").splitlines()))
PUZZLE = (TESTS / "samples/puzzle-1.toml").read_text("utf-8")
PROGRESS = (TESTS / "samples/progress-1.json").read_text("utf-8")
LESSONS = [p.read_text("utf-8") for p in sorted(TESTS.parent.glob("notebooks/teacher/[0-9]*"))]
SCRAPS = [
    *" \t\n\r\0\x1b\\\"'`#;:,.-–=_[](){}<&%é²٣ßİ島\u0301\u200b\u2028\ufeff\ud800😀",
    *("0", "-1", "7", "2.0", "1e999", "nan", "inf", "true", "null", "9" * 5000, "0x" + "f" * 4000),
    *("[]", "{}", "[[]]", "[1, 2]", '""', '"""', "1979-05-27", "{a = 1}", "\\ud800", "\\u0000"),
    *("wait", "dragon", "wood", "Round 1:", "[you]", "[[rivals]]", 'board = "delta"', "```"),
]
FILLERS = [
    *" \n,;-[(.#\"'{a1é\u0301",
    "a.",
    "a,",
    "1,",
    "[a]\n",
    "a=[",
    "move,",
    "1+",
    '."',
    "```\n",
]


def mangle(rng: random.Random, text: str) -> str:
    tokens = re.findall(r'"[^"\n]*"|\w+|\W' if rng.random() < 0.3 else r"\w+|\W", text) or [""]
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at = rng.randrange(len(tokens) + 1)
        new = rng.choice([[], [rng.choice(SCRAPS)], [rng.choice(tokens or SCRAPS)]])
        tokens[at : at + rng.choice([0, 1, 1, 1, 4])] = new
    return "".join(tokens)


def read_puzzle(text: str) -> None:
    puzzle = from_toml(text)
    assert from_toml(puzzle.to_toml()) == puzzle
    puzzle.run("")


def read_work(text: str) -> None:
    progress = read_progress(text)
    assert read_progress(progress.to_json()) == progress


def notation(rng: random.Random) -> tuple[Callable, str]:
    case = rng.choice(CASES)
    puzzle = from_toml(case["puzzle"])
    written = rng.choice([case["program"], repr(puzzle.read(case["program"]))])
    return puzzle.run, mangle(rng, written)


def puzzle_file(rng: random.Random) -> tuple[Callable, str]:
    return read_puzzle, mangle(rng, rng.choice([PUZZLE, rng.choice(CASES)["puzzle"]]))


def share_code(rng: random.Random) -> tuple[Callable, str]:
    code = SHARE_CODE.pack(puzzle_file(rng)[1].encode(errors="replace").decode())
    return load_puzzle, rng.choice([code, mangle(rng, " ".join(re.findall(".{1,4}", code)))])


def progress(rng: random.Random) -> tuple[Callable, str]:
    text = mangle(rng, PROGRESS)
    code = PROGRESS_CODE.pack(text.encode(errors="replace").decode())
    return read_work, rng.choice([text, text, code, mangle(rng, code)])


def notebook(rng: random.Random) -> tuple[Callable, str]:
    text = rng.choice(LESSONS)
    if rng.random() < 0.7:
        cells = [mangle(rng, cell) if rng.random() < 0.3 else cell for cell in code_cells(text)]
        text = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    else:
        text = mangle(rng, text)
    return lambda text: answers_in(COURSE, code_cells(text)), text


def huge_inputs():
    """Each reader with runs of one thing, just inside the size limit and far past it."""
    run = from_toml(PUZZLE).run
    for filler in FILLERS:
        for size in (MAX_BYTES - 1000, 20 * MAX_BYTES):
            flood = filler * (size // len(filler.encode()))
            yield from ((run, start + flood) for start in ("", "stone2 ", "[[move("))
            yield from ((from_toml, text) for text in (flood, PUZZLE + flood))
            for place in ("dragon red", "west-A", "Leapfrog", "colour"):
                yield from_toml, PUZZLE.replace(place, flood, 1)
            yield from ((load_puzzle, text) for text in (flood, "RD1-" + flood))
            yield load_puzzle, SHARE_CODE.pack(flood)
            yield from ((read_progress, text) for text in (flood, PROGRESS_CODE.pack(flood)))


def attempt(read: Callable, text: str) -> tuple[str, float]:
    began, outcome = time.process_time(), "read"
    try:
        read(text)
    except RiverError:
        outcome = "refused"
    except Exception:
        outcome = "crashed"
        print(ascii(text[:2000]), traceback.format_exc(-2), sep="\n")
    return outcome, time.process_time() - began


if __name__ == "__main__":
    warnings.simplefilter("error")
    seconds, crashes = float(sys.argv[1]) if sys.argv[1:] else 60, 0
    for make in (notation, puzzle_file, share_code, progress, notebook):
        rng, outcomes, stop = random.Random(1), [], time.process_time() + seconds
        while time.process_time() < stop:
            outcomes.append(attempt(*make(rng))[0])
        crashes += outcomes.count("crashed")
        counts = (f"{outcomes.count(each):7,} {each}" for each in ("read", "refused", "crashed"))
        print(f"{make.__name__:12}", *counts, flush=True)
    huge = [(*attempt(read, text), read.__name__, text[-12:]) for read, text in huge_inputs()]
    crashes += sum(outcome == "crashed" for outcome, *_ in huge)
    _, slowest, reader, tail = max(huge, key=lambda trial: trial[1])
    print(f"{len(huge)} huge inputs: slowest {slowest:.2f} s, {reader} on {tail!a} (target: 1 s)")
    print(f"{crashes} other errors came out (target: 0)")
    sys.exit(crashes > 0 or slowest > 1)
