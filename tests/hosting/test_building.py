"""What a build does without the network: its files, its folder and its refusals."""

import io
import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import rd_widgets as rd
from rd_widgets.common.files import files_in
from rd_widgets.hosting.site import parts, placing, python_files, stand_ins
from rd_widgets.hosting.site.building import build_site
from rd_widgets.hosting.site.contents import write_contents
from rd_widgets.hosting.site.language_files import site_words, write_words
from rd_widgets.hosting.site.python_files import STATIC
from rd_widgets.hosting.site.serving import LoopbackServer
from rd_widgets.learning.courses.bundled import BUNDLED_FOLDERS

ROOT = Path(__file__).parents[2]


def write_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(folder.name)
    return folder


def refusal(action, *arguments):
    with pytest.raises(rd.RiverError) as caught:
        action(*arguments)
    return caught.value


def test_only_cells_that_open_widgets_run_unasked(tmp_path):
    notebooks = write_contents(tmp_path, []).notebooks
    assert len(notebooks["Welcome.ipynb"]["opening"]) == 3
    assert len(notebooks["Playground.ipynb"]["opening"]) == 2  # the third prints
    assert len(notebooks["WhatIf.ipynb"]["opening"]) == 3
    opening = [cell for each in notebooks.values() for cell in each["opening"]]
    assert [cell for cell in opening if "rd.check" in cell or "def " in cell] == []
    for path, known in notebooks.items():
        mark = json.loads((tmp_path / path).read_bytes())["metadata"]["rd_widgets_site"]
        assert mark == {"format": 1, "edition": known["edition"]}


def test_the_site_keeps_the_stub_that_the_public_names_are_read_from():
    assert "rd_widgets/__init__.pyi" in dict(python_files._own_files(for_server=False))


@pytest.mark.parametrize("code", ["es", "ar"])
def test_the_pages_words_keep_the_gaps_that_it_fills_in(tmp_path, code):
    def gaps(words):
        texts = words["words"] | words["workWords"]
        return {name: set(re.findall(r"\[\w+\]|NAME", text)) for name, text in texts.items()}

    (tmp_path / "languages").mkdir()
    write_words(tmp_path, english := site_words([]))
    other = json.loads((tmp_path / f"languages/{code}.json").read_bytes())
    assert other != english
    assert gaps(other) == gaps(english)


def test_a_course_that_cannot_be_added_leaves_no_site(tmp_path):
    course = shutil.copytree(BUNDLED_FOLDERS / "example", tmp_path / "course")
    file = course / "course.toml"
    file.write_text(file.read_text().replace('id = "example"', 'id = "First Python"'))
    site = tmp_path / "site"
    assert refusal(build_site, site, [str(course)]).reason.id == "site.same_course"
    assert refusal(build_site, site, [str(tmp_path / "none")]).reason.id == "course_file.not_found"
    assert not site.exists()


def test_the_bars_link_for_teachers_names_a_heading_of_the_first_page():
    [heading] = re.findall(r'HEADING = "#(.+?)"', (STATIC / "page/bar.js").read_text("utf-8"))
    assert f"## {heading.replace('-', ' ')}" in (ROOT / "notebooks/Welcome.ipynb").read_text(
        "utf-8"
    )


def test_a_newer_site_replaces_only_the_earlier_one(tmp_path):
    folder = write_files(tmp_path / "out", ".git/HEAD")
    placing.check_place(folder)
    placing.put_in_place(write_files(tmp_path / "old", "index.html", "files/old.toml"), folder)
    write_files(folder, "CNAME")
    placing.check_place(folder)
    placing.put_in_place(write_files(tmp_path / "new", "index.html"), folder)
    assert files_in(folder) == [".git/HEAD", "CNAME", "index.html", placing.LISTING]
    assert (folder / "index.html").read_text() == "new"


def test_somebody_elses_folder_is_refused(tmp_path):
    write_files(tmp_path, "index.html")
    assert refusal(build_site, tmp_path).reason.id == "site.folder_in_the_way"
    assert refusal(build_site, tmp_path / "index.html").reason.id == "authoring.not_a_folder"


def test_the_pins_are_versions_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    pinned = {name: pin[0] for name, pin in parts.PINS["pip"].items() if name in allowed}
    assert "ipycanvas" in pinned
    assert {name: version for name, version in pinned.items() if version not in allowed[name]} == {}


def test_a_port_that_is_taken_is_named(tmp_path):
    with LoopbackServer(tmp_path, 0) as server:
        assert refusal(LoopbackServer, tmp_path, server.server_port).reason.id == "site.port_in_use"


def test_a_stand_in_says_what_is_missing():
    assert "PIL" in str(refusal(lambda: stand_ins.pillow.open(io.BytesIO())))
    assert "numpy" in str(refusal(lambda: stand_ins.numpy.zeros(3)))
