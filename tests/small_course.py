"""A course folder with one exercise of each kind, for the mission widget's tests."""

import tomlkit

BRIDGE = "while not at_goal():\n    if water_ahead():\n        plank()\n    move()"
WALK = "while not at_goal():\n    move()"
COUNT = (
    "steps = 0\nwhile not at_goal():\n    move()\n    steps = steps + 1\n    print(f'Step {steps}')"
)
MAZE = (
    "while not at_goal():\n    if way_right():\n        turn_right()\n        move()\n"
    "    elif way_ahead():\n        move()\n    else:\n        turn_left()"
)
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20">'
    '<rect width="90" height="20" fill="tan"/></svg>'
)

LESSONS = [
    {
        "title": "Choosing",
        "intro": "An `if` asks a question.\n\n```python\nif water_ahead():\n    plank()\n```",
        "teaches": ["move", "plank", "at_goal", "water_ahead", "while", "not", "if", "else"],
        "exercises": ["guess", "sort_it", "gaps"],
    },
    {
        "title": "Counting",
        "intro": "A variable remembers.",
        "teaches": ["for", "range", "variable", "arithmetic", "print", "f-string", "def", "return"],
        "exercises": ["count", "double", "explain"],
        "puzzles": ["first-bridge"],
    },
    {
        "title": "Mazes",
        "teaches": ["turn_left", "turn_right", "way_ahead", "way_right", "elif"],
        "exercises": ["maze", "sum_up"],
    },
]
EXERCISES = {
    "guess": {
        "kind": "prediction",
        "title": "How does it end?",
        "question": "What happens?",
        "river": "H=o-G",
        "code": "move()\nmove()\n",
        "options": {"arrives": "In the goal", "falls": "In the water"},
        "why": "The second gap has no plank.",
    },
    "sort_it": {
        "kind": "order",
        "title": "Sort it",
        "brief": "Put the lines in order.",
        "rivers": ["H=o-o=G", "H-o=o-G"],
        "answer": BRIDGE,
        "distractors": ["else:"],
    },
    "gaps": {
        "kind": "mission",
        "title": "Mind the gaps",
        "brief": "Reach the goal. Some planks are <b>missing</b>.",
        "hints": ["Look before each step.", "Use `water_ahead()`."],
        "rivers": ["H=o=G", "H=o=o-G", "H-o=o=o=G", "H=o-o-o=o=G", "H-o-o=G", "H=o=o=o-o=o-o=G"],
        "starter": "move()\n",
        "answer": BRIDGE,
    },
    "count": {
        "kind": "mission",
        "title": "Count the steps",
        "brief": "Print the number of each step.",
        "rivers": ["H=o=G", "H" + "=o" * 19 + "=G"],
        "prints": True,
        "answer": COUNT,
    },
    "double": {
        "kind": "function",
        "title": "Double",
        "brief": "Return twice the number.",
        "starter": "def double(n):\n    ...",
        "answer": "def double(n):\n    return 2 * n",
        "cases": [[0], [21]],
    },
    "explain": {"kind": "written", "title": "Explain", "brief": "Why does a loop help?"},
    "maze": {
        "kind": "mission",
        "title": "The maze",
        "brief": "Keep your right hand on the rail.",
        "recipe": {"shape": "maze", "size": [5, 4]},
        "answer": MAZE,
    },
    "sum_up": {
        "kind": "prediction",
        "title": "Sum up",
        "question": "What is printed?",
        "code": "total = 40\ntotal = total + 2\nprint(total)",
        "options": ["40", "42"],
        "why": "Line 2 adds 2 to `total`.",
    },
}


def write_course(folder):
    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    course = {"format": 1, "id": "small", "title": "Small course", "lessons": LESSONS}
    (folder / "course.toml").write_text(tomlkit.dumps(course))
    for name, keys in EXERCISES.items():
        (folder / f"exercises/{name}.toml").write_text(tomlkit.dumps({"format": 1} | keys))
    (folder / "plank.svg").write_text(PICTURE)
    (folder / "glossary.md").write_text("## plank\n\n![A plank](plank.svg)\n\nYou walk on it.")
    return folder
