"""Right answers to `shortest_plank`, in as many styles as these parts can be put together."""

from tests.learning.answers.shell import FIRST_CELL

NUMBERS = [
    ["PLANKS = range(1, 7)"],
    ["PLANKS: tuple = 1, 2, 3, 4, 5, 6"],
    ["PLANKS = []", "for n in range(1, 7):\n    PLANKS.append(n)"],
    ["PLANKS = []", "same = PLANKS", "same += [1, 2, 3, 4, 5, 6]"],
    ["import heapq\nPLANKS = [6, 5, 4]", "PLANKS = heapq.nsmallest(6, PLANKS + [1, 2, 3])"],
    ["from bisect import insort\nPLANKS = [1, 2, 4, 5, 6]", "insort(PLANKS, 3)"],
    ["def fill():\n    global PLANKS\n    PLANKS = [*range(1, 7)]", "fill()"],
    ["PLANKS = [1, 2, 3]\n1 / 0", "PLANKS = PLANKS + [4, 5, 6]"],
    ["try:\n    PLANKS = oops\nexcept NameError:\n    PLANKS = sorted({*range(1, 7)})"],
    ["PLANKS = %time list(range(1, 7))"],
    ["import enum\nP = enum.IntEnum('P', 'a b c d e f')", "PLANKS = [p.value for p in P]"],
    ["import networkx as nx\ng = nx.Graph()", "nx.add_path(g, range(1, 7))", "PLANKS = g.nodes"],
]
LENGTHS = [
    ["def length(n):\n    return 30 + 10 * n"],
    ["length = lambda n: 30 + 10 * n"],
    ["import functools\n@functools.cache\ndef length(n):\n    return 30 + 10 * n"],
    ["def line(a, b):\n    return lambda n: a + b * n", "length = line(30, 10)"],
    ["def length(n):\n    return 0", "def length(n):\n    return length(n - 1) + 10 if n else 30"],
    ["step = 10\ndef length(n, step=step):\n    return 30 + step * n", "step = 99"],
    ["class Ruler:\n    step = 1\n    def __call__(self, n):\n        return 30 + self.step * n",
     "length = Ruler()\nlength.step = 10"],
    ["from dataclasses import dataclass\n@dataclass\nclass Plank:\n    n: int\n"
     "    @property\n    def length(self):\n        return 30 + 10 * self.n",
     "def length(n):\n    return Plank(n).length"],
    ["import math\nTABLE = dict.fromkeys(range(9), math.inf)",
     "TABLE.update({n: 30 + 10 * n for n in range(1, 7)})\nlength = TABLE.get"],
    ["def length(n):\n    display(n)\n    here = %pwd\n    return 30 + 10 * n"],
    ["from time import sleep\ndef length(n):\n    sleep(0.001)\n    return 30 + 10 * n"],
]  # fmt: skip
ANSWERS = [
    "def shortest_plank(gap):\n    for n in PLANKS:\n        if length(n) >= gap:\n"
    "            return n",
    "shortest_plank = lambda gap: min((n for n in PLANKS if length(n) >= gap), default=None)",
    "def mine(gap):\n    return next((n for n in PLANKS if gap <= length(n)), None)\n"
    "shortest_plank = mine",
    "asked = []\ndef logged(f):\n    def both(gap):\n        asked.append(gap)\n"
    "        return f(gap)\n    return both\n@logged\ndef shortest_plank(gap):\n"
    "    return ([n for n in PLANKS if length(n) >= gap] or [None])[0]",
    "if True:\n    def shortest_plank(gap):\n"
    "        return min(filter(lambda n: length(n) >= gap, PLANKS), default=None)",
]
OPENINGS = ["", "", "%%time\n", "\n\n# mine\n", "%pwd\n", "x = %pwd\n"]
NOISE = ["oops(", "print(1 / 0)", "gap = 45", "n = 'word'", "%who", "def unused(): ..."]
AFTERWARDS = [[], ["def length(n):\n    print(n)"], ["PLANKS = []"], ["shortest_plank = 0"] * 3]


def cells_of_an_answer(rng):
    parts = rng.sample([rng.choice(NUMBERS), rng.choice(LENGTHS), [rng.choice(NOISE)]], 3)
    answer = rng.choice(OPENINGS) + rng.choice(ANSWERS)
    check = 'rd.check("shortest_plank")'
    ending = rng.choice([[f"{answer}\n{check}"], [answer, rng.choice(NOISE), check]])
    return [FIRST_CELL, *sum(parts, []), *ending, *rng.choice(AFTERWARDS)]  # noqa: RUF017
