"""The static site, under a sub-path of a plain file host, in a browser that reaches nothing else.

Starting Python is slow, so each test does much in one tab.
"""

import csv
import gzip
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.hosting.site.editions import write_edition
from rd_widgets.hosting.site.parts import PINS
from tests.browser.lab import FIRST_BRIDGE, PATIENCE, wait_for_browser_copy
from tests.browser.site import COURSE, languages_sent
from tests.browser.test_missions import Mission
from tests.cases import read_cases
from tests.teaching.authoring.folders import BRIDGE

LESSON = "lessons/04-loops.ipynb"

SOLVING = """
import dataclasses, rd_widgets as rd
from rd_widgets.puzzles.reading import from_data, from_toml
print([(found := rd.solve(from_toml(text), time_limit=None)) and found.par for text in {cases!r}])
you = dict(colour="pink", home="west", goal="east", planks=[1, 2, 4])
hard = from_data(dict(format=1, title="Hard", rounds=20, board="delta", supply=3, you=you))
try:
    rd.solve(hard, time_limit=0.5)
except rd.NotKnownError as error:
    print(error.reason.id)
"""
OWN_BOT = """
from rd_widgets.bots import greedy
def program(view):
    return greedy.program(view)
rd.game([program, "greedy"], side="stones", first="pink", seed=3)
"""


def test_no_answer_or_teachers_notebook_is_among_the_files(built):
    files = [path for path in (built / "files").rglob("*") if path.is_file()]
    assert {"Welcome.ipynb", "bridge_the_gaps.toml"} <= {path.name for path in files}
    assert [path for path in files if "teacher" in path.relative_to(built).parts] == []
    assert [path for path in files if b"\nanswer = " in path.read_bytes()] == []
    with gzip.open(built / "python/packages.bin") as file, zipfile.ZipFile(file) as packages:
        assert [name for name in packages.namelist() if "/teacher/" in name] == []
        catalogues = [each for each in packages.infolist() if each.filename.endswith(".po")]
        assert max(each.file_size for each in catalogues) < 1000  # only their headers


def test_all_that_the_site_carries_has_its_licence(built):
    page = (built / "licences.html").read_text(encoding="utf-8")
    names = {name.lower().replace("_", "-") for name in re.findall("<summary>(.+?)<", page)}
    assert names >= {*PINS["pip"], *PINS["npm"], "python", "clingo", "lua", "rd-widgets"}
    assert names >= {"jupyterlite-core", "jupyterlite-pyodide-kernel", "@jupyterlab/notebook"}
    assert "Mozilla Public License" in page


def test_a_pupil_works_goes_offline_and_hands_in(visit, host, tmp_path):
    tab = visit("?path=Welcome.ipynb")
    expect(tab.page.locator(".jp-Cell").get_by_role("link").first).to_be_in_viewport()
    puzzle = tab.panel()
    puzzle.wait_for_pixels(bool)
    puzzle.press("move2")
    for count in range(len(rd.load_puzzle("first-bridge").hints) + 1):
        puzzle.press(f"Hint ({count})" if count else "Hint")
    expect(puzzle.root).to_contain_text("can no longer be solved")
    puzzle.press("Reset", *FIRST_BRIDGE)
    puzzle.choose("Speed", "Instant")
    puzzle.press("▶ Run")
    puzzle.says("Solved!")
    tab.page.get_by_role("button", name="Download your work before you leave").click()
    expect(tab.notices).to_contain_text("The browser may delete it")
    expect(tab.page.get_by_text("Works offline")).to_be_visible(timeout=PATIENCE)
    assert languages_sent(host) == set()
    host.stop()

    tab = visit("?mission=bridge_the_gaps")
    mission = Mission(tab.panel().root)
    mission.write("while True:\n    pass")
    mission.press("▶ Run")
    expect(mission.verdict).to_contain_text("did not end")
    mission.write(BRIDGE)
    mission.press("▶ Run")
    expect(mission.verdict).to_contain_text("works on all")
    mission.write(draft := f"{BRIDGE}# not run")
    wait_for_browser_copy(tab.page, "# not run")
    tab.page.reload()
    tab.wait_until_open()
    Mission(tab.panel().root).shows(draft)
    work = tab.panel()
    tab.page.get_by_role("link", name="My work").click()
    with tab.page.expect_download() as download:
        work.press("Download my work")
    download.value.save_as(tmp_path / "hand-ins" / download.value.suggested_filename)

    rd.grade(tmp_path / "hand-ins", course=COURSE).save_csv(tmp_path / "marks.csv")
    [row] = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["Pupil"], row["bridge_the_gaps"]) == ("Zoë", "1")
    assert row["first-bridge (stars)"] == "extra: 3"


def test_the_solver_the_editor_and_a_bot_work_from_a_share_code(visit):
    tab = visit(f"?puzzle={rd.load_puzzle('leapfrog').share_code()}")
    expect(tab.panel().root.locator(".rd-title")).to_contain_text("Leapfrog")
    cases = read_cases("solver")
    printed = tab.run_python(SOLVING.format(cases=[case["puzzle"] for case in cases]))
    assert printed.splitlines() == [str([case["par"] for case in cases]), "solver.out_of_time"]

    tab.add_cell("rd.sandbox('first-bridge')")
    editor = tab.panel(2)
    editor.press("Share", "Check")
    expect(editor.root).to_contain_text("Par is 4")

    tab.add_cell(OWN_BOT)
    game = tab.panel(3)
    game.choose("Speed", "Instant")
    expect(game.prompt).to_contain_text("wins in round", timeout=PATIENCE)


@pytest.mark.long
def test_typed_cells_outlive_an_endless_loop_and_a_newer_site(visit, host):
    tab = visit("?course=second-python&lesson=4")
    check = tab.add_cell(
        "def cross(view):\n    while True:\n        pass\nrd.check('long_walk', cross)"
    )
    expect(check).to_contain_text("did not end", timeout=PATIENCE)
    loop = tab.add_cell("while True: print('again')")
    expect(loop).to_contain_text("printed too much", timeout=PATIENCE)
    tab.notices.get_by_role("button", name="Stop Python").click()
    expect(tab.notices).to_contain_text("All that you typed is still here")
    expect(tab.add_cell("6 * 7")).to_contain_text("42", timeout=PATIENCE)

    publish_again(host.site, LESSON, "A newer lesson")
    tab = visit("?course=second-python&lesson=4")
    expect(tab.page.locator(".jp-Cell").last).to_contain_text("6 * 7")
    with tab.page.expect_navigation():
        tab.notices.get_by_role("button", name="Open the newer version").click()
    expect(tab.page.get_by_text("A newer lesson").last).to_be_attached(timeout=PATIENCE)
    tab.follow(f"{host.link}tree/index.html")
    tab.page.get_by_text("lessons", exact=True).dblclick()
    expect(tab.page.get_by_text("04-loops (copy).ipynb")).to_be_visible()
    kept = tab.page.evaluate(
        "path => jupyterapp.serviceManager.contents.get(path, {content: true})",
        LESSON.replace(".ipynb", " (copy).ipynb"),
    )
    assert "while True: print('again')" in json.dumps(kept["content"])


def publish_again(site, path, words):
    """Change what a second build would for an edited notebook, in a fraction of the time."""
    notebook = json.loads((site / "files" / path).read_bytes())
    notebook["cells"][0]["source"] = words
    edition = notebook["metadata"]["rd_widgets_site"]["edition"]
    page = (site / "notebooks/index.html").read_text(encoding="utf-8")
    for name, text in {f"files/{path}": json.dumps(notebook), "notebooks/index.html": page}.items():
        (site / name).write_bytes(text.replace(edition, "newer").encode())
    write_edition(site, json.loads((site / "edition.json").read_bytes())["edition"])
