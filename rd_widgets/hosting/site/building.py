"""`build_site`: JupyterLite, the browser's Python, the pupils' files and our page round them."""

import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jinja2

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.common.text.catalogues import LANGUAGES_FOLDER
from rd_widgets.common.text.languages import ENGLISH, bundled_languages, speaking
from rd_widgets.hosting.site import placing
from rd_widgets.hosting.site.contents import LINK_NOTEBOOK, SiteContents, write_contents
from rd_widgets.hosting.site.doors import PUZZLES, doors, set_work
from rd_widgets.hosting.site.editions import WORKER, edition_of, write_edition
from rd_widgets.hosting.site.language_files import site_words, write_words
from rd_widgets.hosting.site.licences_page import write_licences
from rd_widgets.hosting.site.parts import SiteParts, fetch_parts
from rd_widgets.hosting.site.python_files import (
    KERNEL_EXTENSION,
    STATIC,
    write_extensions,
    write_python,
)
from rd_widgets.hosting.site.tools import run_module
from rd_widgets.learning.course_files.folder import BUNDLED_FOLDERS
from rd_widgets.learning.courses.bundled import FIRST_COURSE
from rd_widgets.learning.notebook_folder import WELCOME
from rd_widgets.learning.work.places import FILE_NAME, LOCATION_VARIABLE
from rd_widgets.puzzles.catalogue import puzzle_names

# The page asks who is there, and reads their settings, as widgets do.
_WIDGETS_SCRIPTS = STATIC.parents[2] / "widgets/static"
_APPS = ("notebooks", "tree", "edit", "consoles")
_SETTINGS = {
    "appName": "River Dragons",  # not ours
    "appUrl": "./notebooks",
    "faviconUrl": "./page/icon.svg",
    "exposeAppInBrowser": True,
    "disabledExtensions": [
        # It puts a folder's path in the Files page's address, which no file host has.
        "@jupyter-notebook/application-extension:tree-updater",
        # page/saving.js saves what is typed, so new outputs are no reason to hold a pupil back.
        "@jupyter-notebook/application-extension:dirty",
        "@jupyter-notebook/notebook-extension:checkpoints",
        "@jupyter-notebook/notebook-extension:tab-icon",
        # "Not Trusted" alarms a pupil, and takes the bar's room.
        "@jupyter-notebook/notebook-extension:trusted",
    ],
    "settingsOverrides": {
        # No file is ever new enough for the "File Changed" dialog: see page/other_tabs.js.
        "@jupyterlab/docmanager-extension:plugin": {
            "autosave": False,
            "lastModifiedCheckMargin": 10**15,
        },
        # A laptop's page has no height to spare.
        "@jupyter-notebook/application-extension:top": {"visible": "no"},
    },
    "litePluginSettings": {
        f"{KERNEL_EXTENSION}:kernel": {
            "pyodideUrl": "./python/python.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {
                # The kernel installs those that are not named here. All are in packages.bin.
                "packages": [
                    *("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi"),
                    "ipython",
                ],
                "env": {LOCATION_VARIABLE: f"/drive/{FILE_NAME}"},
            },
        }
    },
}


def build_site(
    folder: Path,
    courses: Sequence[str] = (),
    tell: Callable[[Message], object] = lambda _: None,
    *,
    remove: Sequence[str] = (),
    scratch_in: Path | None = None,
    for_server: bool = False,
) -> SiteContents:
    """Write a site, and keep an earlier one's courses. On a `RiverError`, nothing changes."""
    placing.check_place(folder)
    try:
        with tempfile.TemporaryDirectory(dir=scratch_in) as name, speaking(ENGLISH):
            scratch = Path(name)
            contents = write_contents(scratch / "lite/files", courses, remove, folder)
            parts = fetch_parts(tell)
            tell(Message("site.building"))
            with ThreadPoolExecutor() as pool:  # each waits for a program of its own
                python = pool.submit(
                    write_python, parts, scratch / "python", scratch, for_server=for_server
                )
                site = _build_jupyterlite(parts, scratch / "lite")
                python.result()
            for made in ("python", LANGUAGES_FOLDER):
                (scratch / made).rename(site / made)
            write_licences(parts, site)
            _write_service_worker(site)
            write_edition(site, _write_pages(site, contents))
            placing.put_in_place(site, folder)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise RiverError(Message("file.unwritable", path=folder, cause=cause)) from None
    return contents


def _build_jupyterlite(parts: SiteParts, folder: Path) -> Path:
    extensions, site = folder.with_name("extensions"), folder.with_name("site")
    write_extensions(parts, extensions)
    build = {
        "LiteBuildConfig": {
            "apps": _APPS,
            "output_dir": str(site),
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "ignore_sys_prefix": True,
            "ignore_contents": [r"^$"],  # by default, a course's `lib` or `build` would be lost
        },
        "FederatedExtensionAddon": {"extra_labextensions_path": [str(extensions)]},
    }
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _SETTINGS}
    (folder / "jupyter_lite_config.json").write_text(json.dumps(build), encoding="utf-8")
    (folder / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    run_module(["jupyterlite_core", "build"], folder, Message("site.jupyterlite_failed"))
    for unused in [*site.rglob("*.js.map"), *site.glob("rspack.*")]:
        unused.unlink()
    (site / ".nojekyll").touch()  # or GitHub Pages drops names that start with _
    return site


def _write_pages(site: Path, contents: SiteContents) -> str:
    """Returns the edition that they carry."""
    shutil.copytree(STATIC / "page", site / "page")
    for name in ("work", "access"):
        shutil.copytree(_WIDGETS_SCRIPTS / name, site / "page" / name)
    shutil.copyfile(BUNDLED_FOLDERS / FIRST_COURSE / "pictures/pawn.svg", site / "page/icon.svg")
    settings = json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    write_words(site, words := site_words(contents.courses))
    directions = {each.code: each.direction for each in bundled_languages()}
    facts: dict[str, Any] = {
        "courses": contents.courses,
        "notebooks": contents.notebooks,
        "puzzles": puzzle_names(),
        "puzzlesCourse": PUZZLES,
        "edition": (edition := edition_of(site)),
        "home": WELCOME,
        "linkNotebook": LINK_NOTEBOOK,
        "liteVersion": settings["appVersion"],
        "python": {
            f"python/{path.name}": path.stat().st_size
            for path in sorted((site / "python").iterdir())
        },
        "directions": directions,
        **words,
    }
    for_front = {"edition": edition, "courses": [], "directions": directions, **words}
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(STATIC), autoescape=True)
    front = templates.get_template("front.html")
    pages = {
        "index.html": front.render(
            site=for_front, doors=doors(contents), set_work=set_work(contents)
        )
    }
    for app in _APPS:
        pages[f"{app}/index.html"] = templates.get_template("app.html").render(site=facts, app=app)
    for name, page in pages.items():
        (site / name).write_text(page, encoding="utf-8")
    return edition


def _write_service_worker(site: Path) -> None:
    ours, jupyterlites = ((each / WORKER).read_text(encoding="utf-8") for each in (STATIC, site))
    (site / WORKER).write_text(f"{{\n{ours}}}\n{jupyterlites}", encoding="utf-8")
