"""Which courses a site holds, week after week. Only the slow parts of a build are left out."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
import tomlkit

import rd_widgets as rd
from rd_widgets.cli import main
from rd_widgets.common.files import files_in
from rd_widgets.hosting.site import building
from rd_widgets.learning.courses.bundled import BUNDLED_FOLDERS


@pytest.fixture
def publish(tmp_path, monkeypatch, capsys):
    """Runs `site` on one folder, and gives what it printed."""

    def only_files(_, folder):
        shutil.copytree(folder / "files", folder.with_name("site") / "files")
        for app in building._APPS:
            (folder.with_name("site") / app).mkdir()
        settings = {"jupyter-config-data": {"appVersion": ""}}
        (folder.with_name("site") / "jupyter-lite.json").write_text(json.dumps(settings))
        (folder.with_name("site") / "service-worker.js").touch()
        return folder.with_name("site")

    def empty_folders(_, folder, *__, **___):
        folder.mkdir()
        folder.with_name("languages").mkdir()

    def publish(*options, fails=False):
        with pytest.raises(SystemExit) as ended:
            main(["site", "site", *options])
        printed = "".join(capsys.readouterr())
        assert bool(ended.value.code) == fails, printed
        return printed

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(building, "fetch_parts", lambda _: None)
    monkeypatch.setattr(building, "write_python", empty_folders)
    monkeypatch.setattr(building, "write_licences", lambda *_: None)
    monkeypatch.setattr(building, "_build_jupyterlite", only_files)
    return publish


@pytest.fixture
def course(tmp_path):
    def course(name, **settings):
        (tmp_path / name / "exercises").mkdir(parents=True, exist_ok=True)
        exercise = BUNDLED_FOLDERS / "example/exercises/bridge_the_gaps.toml"
        shutil.copy(exercise, tmp_path / name / "exercises")
        data = {"format": 1, "id": name, "title": name.title()} | settings
        (tmp_path / name / "course.toml").write_text(tomlkit.dumps(data))
        return name

    return course


def contents(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def test_courses_stay_in_their_order_until_they_are_removed(publish, course, tmp_path):
    courses = tmp_path / "site/files/courses"
    assert "no course of yours" in publish()
    publish("--course", course("week-9", groups={"Red & blue": ["bridge_the_gaps"]}))
    before = contents(courses / "week-9")
    shutil.rmtree("week-9")
    assert publish("--course", course("week-10")).splitlines()[-3:] == [
        "  Week-9 (kept): ?course=week-9",
        "    The group Red & blue: ?course=week-9&group=Red+%26+blue",
        "  Week-10 (new): ?course=week-10",
    ]
    assert contents(courses / "week-9") == before
    assert publish("--course", course("week-9", title="Again")).splitlines()[-2:] == [
        "  Again (updated): ?course=week-9",
        "  Week-10 (kept): ?course=week-10",
    ]
    assert "Taken off the site: week-9." in publish("--remove", "Week 9")
    assert [path.name for path in courses.iterdir()] == ["week-10"]
    assert "week-9" not in publish()


def test_a_refusal_leaves_the_site_as_it_was(publish, course, tmp_path):
    assert "none of your courses" in publish("--remove", "week-1", fails=True)
    publish("--course", course("week-1"))
    before = contents(tmp_path / "site")
    assert 'Did you mean "week-1"' in publish("--remove", "wek-1", fails=True)
    assert "another id" in publish("--course", course("other", id="Week 1"), fails=True)
    assert "another id" in publish("--course", "week-1", "--course", "week-1", fails=True)
    assert contents(tmp_path / "site") == before


@pytest.mark.parametrize("file", ["course.toml", "Welcome.ipynb", "exercises/bridge_the_gaps.toml"])
def test_a_damaged_course_is_never_dropped_in_silence(publish, course, tmp_path, file):
    publish("--course", course("week-1"))
    (tmp_path / "site/files/courses/week-1" / file).write_text("[")
    assert "--remove week-1" in publish(fails=True)
    assert "(updated)" in publish("--course", "week-1")


@pytest.mark.parametrize("copy", ["pupils", "pupils.zip"])
def test_a_pupils_copy_gives_the_site_that_its_course_gives(publish, course, tmp_path, copy):
    publish("--course", course("week-1"))
    before = contents(tmp_path / "site/files")
    rd.handout("week-1", copy, progress=False)
    shutil.rmtree("week-1")
    shutil.rmtree("site")
    publish("--course", copy)
    assert contents(tmp_path / "site/files") == before


def test_nobodys_work_in_a_copy_is_published(publish, course, tmp_path):
    rd.handout(course("week-1"), "pupils", progress=False)
    (tmp_path / "pupils/river-dragons-progress.json").write_text("Zoe")
    notebook = json.loads((file := tmp_path / "pupils/Welcome.ipynb").read_bytes())
    notebook["metadata"]["owner"] = "Zoe"
    notebook["cells"][-1]["outputs"] = ["Zoe"]
    file.write_text(json.dumps(notebook))
    publish("--course", "pupils")
    assert b"Zoe" not in b"".join(contents(tmp_path / "site/files/courses").values())
    notebook["cells"][-1]["source"] = "my answer"
    file.write_text(json.dumps(notebook))
    assert "Changed or missing: Welcome.ipynb" in publish("--course", "pupils", fails=True)


def test_a_folder_of_copies_may_hold_no_answers(publish, course, tmp_path):
    for name in ("week-10", "week-9"):
        rd.handout(course(name), f"copies/{name}.zip", progress=False)
    (tmp_path / "copies/README.md").touch()
    printed = publish("--copies", "copies")
    assert printed.index("course=week-9") < printed.index("course=week-10")
    shutil.make_archive("copies/own", "zip", ".", "week-9")
    assert "own.zip is not a pupils' copy" in publish("--copies", "copies", fails=True)
    shutil.copytree("week-9", "copies/own")
    assert "own is not a pupils' copy" in publish("--copies", "copies", fails=True)
    assert "is one course" in publish("--copies", "week-9", fails=True)
    assert "is not a folder" in publish("--copies", "nowhere", fails=True)


@pytest.mark.parametrize(
    ("listing", "words"),
    [
        ("handed_out = 3", "not a pupils' copy"),
        ('[handed_out]\n"../secret.txt" = "0"', "secret.txt"),
        ('[handed_out]\n"gone.toml" = "0"', "Changed or missing"),
        (f'[handed_out]\n"{"x" * 300}" = "0"', "Changed or missing"),
    ],
)
def test_a_bad_zip_gets_one_message(publish, tmp_path, listing, words):
    assert "no file called" in publish("--course", "a.zip", fails=True)
    (tmp_path / "a.zip").write_text("not a zip")
    assert "damaged" in publish("--course", "a.zip", fails=True)
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("course.toml", f'format = 1\nid = "a"\n{listing}')
    assert words in publish("--course", "a.zip", fails=True)


def test_a_copy_may_be_zipped_again_on_windows_but_not_with_another(publish, course, tmp_path):
    def add_to_zip(name):
        rd.handout(course(name), f"copies/{name}", progress=False)
        with zipfile.ZipFile("again.zip", "a") as archive:
            for file in files_in(tmp_path / "copies" / name):
                content = (tmp_path / "copies" / name / file).read_bytes()
                archive.writestr(f"{name}/{file}".replace("/", "\\"), content)

    add_to_zip("week-1")
    assert "course=week-1" in publish("--course", "again.zip")
    add_to_zip("week-2")
    assert "more than one course" in publish("--course", "again.zip", fails=True)


def test_a_new_course_goes_by_its_folders_name_and_its_namesake_does_not_replace_it(publish):
    ours, other = (str(rd.new_course(f"{each}/week-4", examples=False).folder) for each in "ab")
    for folder in map(Path, (ours, other)):
        (folder / "exercises").mkdir()
        (folder / "exercises/why.toml").write_text(
            'format = 1\nkind = "written"\ntitle = "Why?"\nbrief = "Why?"'
        )
    publish("--course", ours)
    assert "another course has that name" in publish("--course", other, fails=True)
    assert "Taken off the site: week-4." in publish("--remove", "week-4")
