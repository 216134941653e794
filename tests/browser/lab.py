"""A real JupyterLab on this machine's loopback, and a notebook open in it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect

from rd_widgets.drawing.scene import framed

LAPTOP = {"width": 1366, "height": 650}  # what a browser's own bars leave of 768
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
LAB_FLAGS = [
    *("--no-browser", "--ServerApp.port_retries=0", "--LabApp.expose_app_in_browser=True"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
FIRST_BRIDGE = (  # the clicks that solve the welcome notebook's puzzle
    *("stone", "A", "plank2", "Plank 2", "A-west", "Plank 4", "A-east"),
    *("move", "A-west", "move2", "east"),
)
PATIENCE = 90_000  # milliseconds, for a busy machine to start a kernel

_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_BROWSERS = [
    "chromium-headless-shell",  # the same engine, with no windows to draw
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]

expect.set_options(timeout=30_000)


def find_chromium():
    candidates = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, candidates)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def find_firefox():
    candidates = [os.environ["FIREFOX"]] if "FIREFOX" in os.environ else ["firefox-esr", "firefox"]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch_firefox(playwright):
    """This channel drives an ordinary Firefox over WebDriver BiDi, with nothing to download."""
    return playwright.firefox.launch(channel="moz-firefox", executable_path=find_firefox())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`rd-widgets lab` in a scratch folder, or any other `command` that starts a Jupyter server."""

    def __init__(self, home, port=None, command=None, environment=()):
        self.home = Path(home)
        self.root = self.home / "work"
        self.root.mkdir(parents=True, exist_ok=True)
        self.port, self.token = port or free_port(), secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{self.port}"
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        folders += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        variables = os.environ | {name: str(self.home / name.lower()) for name in folders}
        variables.pop("RD_WIDGETS_PROGRESS", None)
        command = command or [sys.executable, "-m", "rd_widgets", "lab", str(self.root)]
        self.log = self.home / "server.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, f"--port={self.port}", *LAB_FLAGS],
                env=variables | {"JUPYTER_TOKEN": self.token} | dict(environment),
                cwd=self.root,
                stdout=log,
                stderr=log,
            )
        self._wait_until_up()

    def api(self, path, method="GET"):
        request = urllib.request.Request(
            f"{self.url}/api/{path}",
            method=method,
            headers={"Authorization": f"token {self.token}"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def write_notebook(self, *cells, folder=None):
        """A new notebook that counts as a course folder's, so its progress file is its own."""
        folder = self.root / (folder or uuid.uuid4().hex[:8])
        folder.mkdir(exist_ok=True)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        path = folder / ("Second.ipynb" if (folder / "Welcome.ipynb").exists() else "Welcome.ipynb")
        nbformat.write(notebook, path)
        return path.relative_to(self.root).as_posix()

    def end_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    def kill(self):
        """End the server and its kernels at once, as Binder does."""
        if self.process.poll() is None:
            server = psutil.Process(self.process.pid)
            for process in [server, *server.children(recursive=True)]:
                process.kill()
            self.process.wait()

    def _wait_until_up(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                return self.api("status")
            except OSError:
                time.sleep(0.2)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")


class Notebook:
    """A notebook in a browser tab. Without a `path`, the one that the server opens by itself."""

    IS_READY = (
        f"{_KERNEL}?.connectionStatus === 'connected' && {_KERNEL}.status === 'idle'"
        " && !document.querySelector('#jupyterlab-splash')"
    )

    def __init__(self, context, server, path=None):
        self.server, self.path = server, path
        self.page = context.new_page()
        self.page.set_default_navigation_timeout(PATIENCE)
        self.errors = []
        self.page.on("pageerror", self._note_error)
        route = f"lab/workspaces/{uuid.uuid4().hex[:8]}/tree/{path}" if path else ""
        self.page.goto(f"{server.url}/{route}?token={server.token}")
        self.wait_for_kernel()

    def _note_error(self, error):
        # A busy machine causes this one, and static/late_models.js makes up for it.
        if "[anywidget] Failed to initialize model" not in str(error):
            self.errors.append(error.stack or str(error))

    def wait_for_kernel(self):
        self.page.wait_for_function(self.IS_READY, timeout=PATIENCE)

    def command(self, name, arguments=None):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args ?? {}) }",
            [name, arguments],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def start(self, code):
        """Run code in the notebook's kernel, and return once it has begun."""
        self.page.evaluate(f"code => {{ {_KERNEL}.requestExecute({{code}}) }}", code)
        self.page.wait_for_function(f"{_KERNEL}.status === 'busy'")

    def evaluate(self, expression):
        """The `repr` of a Python expression in the notebook's kernel."""
        reply = self.page.evaluate(
            f"""async (value) => (await {_KERNEL}.requestExecute(
                {{code: '', user_expressions: {{value}}}}).done).content.user_expressions.value""",
            expression,
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def panel(self, index=0):
        """One of the widgets, scrolled into view."""
        panel = Panel(self.page.locator(".rd-panel:not(.rd-panel .rd-panel)").nth(index))
        panel.root.wait_for(state="attached")
        panel.root.evaluate("panel => panel.scrollIntoView()")
        return panel


def answer(page, *labels):
    """Press buttons in the questions that cover the page."""
    for label in labels:
        page.locator(".rd-dialog").get_by_role("button", name=label, exact=True).click()


def give_name(page, name):
    page.locator(".rd-dialog").get_by_label("Your name").fill(name, timeout=PATIENCE)
    answer(page, "OK")


def browser_copy(page):
    return page.evaluate(_BROWSER_COPY)


def wait_for_browser_copy(page, text):
    deadline = time.monotonic() + 30
    while text not in browser_copy(page):
        assert time.monotonic() < deadline, f"the browser never stored {text}"


class Panel:
    """A widget, worked as a person would: by what its buttons say."""

    def __init__(self, root):
        self.root = root
        self.prompt = root.locator(".rd-prompt:visible").first
        self.canvas = root.locator("canvas:visible").first

    def button(self, name):
        """An exercise's button is also found by its title alone."""
        stops = self.root.locator(":is(.rd-dot, .rd-stop):visible")
        stop = stops.and_(self.root.get_by_title(name, exact=True))
        return self.root.get_by_role("button", name=name, exact=True).or_(stop).first

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def open_my_work(self):
        self.root.locator(".rd-owner:visible").first.click()

    def answer(self, *labels):
        answer(self.root.page, *labels)

    def download(self):
        """The file that "Download my work" gives."""
        with self.root.page.expect_download() as download:
            self.root.get_by_role("button", name="Download my work").first.click()
        return download.value.path()

    def restore(self, file):
        with self.root.page.expect_file_chooser() as chooser:
            self.root.get_by_role("button", name="Restore from a file").click()
        chooser.value.set_files(file)

    def slot(self, round, slot):
        return self.root.get_by_role("button", name=f"Round {round}, slot {slot}:")

    def choose(self, label, option):
        self.root.get_by_label(label, exact=True).locator("visible=true").select_option(option)

    def type(self, label, text):
        field = self.root.get_by_label(label, exact=True).locator("visible=true")
        field.fill(text)
        field.blur()

    def says(self, text):
        expect(self.prompt).to_contain_text(text)

    def pixels(self):
        """A checksum of what the canvas shows; 0 while it is blank."""
        return self.canvas.evaluate(_CHECKSUM)

    def wait_for_pixels(self, condition):
        """Wait until `condition(checksum)` holds, and return that checksum."""
        deadline = time.monotonic() + 30
        while not condition(checksum := self.pixels()):
            assert time.monotonic() < deadline, "the canvas never showed what was expected"
        return checksum

    def click_at(self, box, x, y):
        """Click a point given in board units, on a board that shows `box`."""
        sheet = self.root.locator(".rd-targets:visible").first
        size, view = sheet.bounding_box(), framed(box)
        scale = size["width"] / view.width
        sheet.click(position={"x": (x - view.left) * scale, "y": (y - view.top) * scale})


_BROWSER_COPY = """async () => {
    if (!(await indexedDB.databases()).some(({name}) => name === 'rd-widgets')) return '';
    const result = (request) => new Promise((got) => request.onsuccess = () => got(request.result));
    const database = await result(indexedDB.open('rd-widgets'));
    const rows = await result(database.transaction('entries').objectStore('entries').getAll());
    database.close();
    return rows.map((row) => row.text).join('');
}"""
_CHECKSUM = """canvas => {
    const image = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(image.data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) >>> 0, 0);
}"""
