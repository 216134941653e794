"""Teachers' folders for tests, and looking through pupils' copies."""

import json
from pathlib import Path

import pytest

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.common.notebook_files import read_cells

WALK = "while not at_goal():\n    move()"
BRIDGE = "while not at_goal():\n    if water_ahead():\n        plank()\n    move()"
MISSION = f"kind = 'mission'\nrivers = ['H=o-G', 'H-o=o=G']\nanswer = '''{BRIDGE}'''\n"


def write_course(folder, course="", files=(), **exercises):
    texts = {f"exercises/{n}.toml": f'format = 1\ntitle = "T"\n{k}' for n, k in exercises.items()}
    texts |= {"course.toml": f'format = 1\nid = "w4"\ntitle = "W"\n{course}', **dict(files)}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def hand_out(folder, out="copy"):
    return rd.handout(folder, folder.parent / out, progress=False)


def contents(folder):
    paths = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def code_of(notebook):
    return [text for kind, text in read_cells(notebook) if kind == "code"]


def type_into(notebook, old, new):
    data = json.loads(notebook.read_text("utf-8"))
    [cell] = [cell for cell in data["cells"] if old in "".join(cell["source"])]
    cell["source"] = "".join(cell["source"]).replace(old, new)
    notebook.write_text(json.dumps(data), encoding="utf-8")


def exit_code(*arguments):
    with pytest.raises(SystemExit) as ending:
        main(list(map(str, arguments)))
    return ending.value.code
