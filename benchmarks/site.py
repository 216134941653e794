"""The static site: its size and its wait until the first board, a click, and the slowest hint.

    python -m benchmarks.site [VISITS]

Each visit is a first one, from loopback, in a new profile. The yardstick is plain JupyterLite:
the same app and the same Pyodide, with no widgets, running one `print`.
"""

import gzip
import hashlib
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import BrowserType, sync_playwright

from benchmarks.widgets import PLAY, click_times
from rd_widgets.common.notebook_files import notebook_text
from rd_widgets.hosting.site.building import build_site
from rd_widgets.hosting.site.parts import fetch_parts
from rd_widgets.hosting.site.python_files import KERNEL_EXTENSION, all_wheels, installed_kernel
from tests.browser.site import Chromebook, FileHost, SitePage

PATIENCE = 600_000  # milliseconds
IPYTHON_NEEDS = (
    *("asttokens", "executing", "ipython-pygments-lexers", "jedi", "matplotlib-inline", "parso"),
    *("prompt-toolkit", "pure-eval", "pygments", "stack-data", "traitlets", "wcwidth"),
)
HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
HINTS = """
names = [name for name in puzzle_names() if load_puzzle(name).rounds <= 2]
seconds, name = max((slowest_hint(load_puzzle(name)), name) for name in names)
print(f"{seconds:.2f} s, on {name}, of {len(names)} puzzles")
"""


def build_bare_site(site: Path, scratch: Path) -> None:
    parts = fetch_parts(print)
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", "wheels"]
    subprocess.run([*pip, "jedi", "parso"], cwd=scratch, check=True, capture_output=True)
    lite = scratch / "lite"
    shutil.copytree(installed_kernel(), scratch / "extensions" / KERNEL_EXTENSION)
    (lite / "files").mkdir(parents=True)
    notebook = json.loads(notebook_text([("code", "print(6 * 7)")]))
    notebook["metadata"]["kernelspec"]["name"] = "python"
    (lite / "files/Bare.ipynb").write_text(json.dumps(notebook))
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
    }
    (lite / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    command = [
        *(sys.executable, "-m", "jupyterlite_core", "build", "--apps=notebooks"),
        *("--ignore-sys-prefix", "--no-sourcemaps", f"--output-dir={site}"),
        f"--FederatedExtensionAddon.extra_labextensions_path={scratch / 'extensions'}",
    ]
    subprocess.run(command, cwd=lite, check=True, capture_output=True)
    shutil.copytree(parts.pyodide, site / "pyodide")
    lock_file = site / "pyodide/pyodide-lock.json"
    lock = json.loads(lock_file.read_bytes()) | {"packages": {}}
    for wheel in (*all_wheels(parts), *(scratch / "wheels").iterdir()):
        name, version = wheel.name.split("-")[:2]
        if (name := name.replace("_", "-")) in ("micropip", "comm", "ipython", *IPYTHON_NEEDS):
            shutil.copy(wheel, site / "pyodide")
            lock["packages"][name] = {
                **{"name": name, "version": version, "file_name": wheel.name, "imports": []},
                **{"install_dir": "site", "package_type": "package"},
                "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
                "depends": IPYTHON_NEEDS if name == "ipython" else [],
            }
    lock_file.write_text(json.dumps(lock))


def first_line(browser: Chromebook, url: str) -> None:
    page = browser.context.new_page()
    page.goto(f"{url}bare/notebooks/index.html?path=Bare.ipynb", timeout=PATIENCE)
    page.wait_for_function(f"{HAS_KERNEL} && document.querySelector('.jp-Cell')", timeout=PATIENCE)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.locator(".jp-OutputArea-output", has_text="42").wait_for(timeout=PATIENCE)


def first_board(browser: Chromebook, url: str) -> None:
    SitePage(browser, f"{url}site/index.html?path=Welcome.ipynb").panel().wait_for_pixels(bool)


def report_first_visits(chromium: BrowserType, host: FileHost, visits: int) -> None:
    seconds: dict[object, list[float]] = {first_line: [], first_board: []}
    for visit in [first_line, first_board] * visits:
        with tempfile.TemporaryDirectory() as profile:
            browser = Chromebook(chromium, profile)
            host.sent.clear()
            began = time.perf_counter()
            visit(browser, host.url)
            seconds[visit].append(time.perf_counter() - began)
            sent = list(host.sent)
            browser.close()
    size = sum(len(gzip.compress(Path(file).read_bytes(), 6)) for file in sent) / 1e6
    bare, ours = map(statistics.median, seconds.values())
    print(f"to the first board  {size:.1f} MB with gzip, in {len(sent)} files (target: 20 MB)")
    print(f"first board         {ours:.1f} s; a bare kernel's first line {bare:.1f} s")
    print(f"                    {ours / bare:.2f} times as long (target: 1.5)", flush=True)


def report_use(chromium: BrowserType, host: FileHost, profile: Path) -> None:
    browser = Chromebook(chromium, profile)
    browser.context.set_default_timeout(PATIENCE)
    tab = SitePage(browser, f"{host.url}site/index.html?path=Link.ipynb")
    tab.page.get_by_text("Works offline").wait_for()
    tab.add_cell(PLAY)
    times = click_times(tab.panel(1))
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"click to pixels     median {median:.0f} ms, 90% within {slow:.0f} ms (target: 100 ms)")
    hints = Path(__file__).with_name("hints.py").read_text().partition("if __name__")[0]
    print(f"slowest hint        {tab.run_python(hints + HINTS).strip()} (target: 3 s)")
    browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        build_site(folder / "host/site")
        build_bare_site(folder / "host/bare", folder)
        host = FileHost(folder / "host")
        report_first_visits(playwright.chromium, host, int(sys.argv[1]) if sys.argv[1:] else 3)
        report_use(playwright.chromium, host, folder / "profile")
