"""Finds the daily puzzles up to a date, adds them to the list, and says how long that took.

python -m benchmarks.daily 2028-12-31
"""

import datetime
import statistics
import sys
import time
import tomllib
from collections import defaultdict

from rd_widgets.puzzles.days import read_day
from rd_widgets.puzzles.solver.daily import LISTED, find_draft

if __name__ == "__main__":
    listed = tomllib.loads(LISTED.read_text(encoding="utf-8"))
    day, seconds = read_day(max(listed)), defaultdict(list)
    while (day := day + datetime.timedelta(days=1)) <= read_day(sys.argv[1]):
        began = time.process_time()
        found = find_draft(day)
        seconds[f"{day:%A}"].append(time.process_time() - began)
        with LISTED.open("a", encoding="utf-8") as file:
            print(f"{day} = {list(found)}", file=file)
    for weekday, times in seconds.items():
        print(f"{weekday:10} median {statistics.median(times):.1f} s, at most {max(times):.1f} s")
