"""A built site on this machine's loopback, and a browser that can reach nothing else."""

import re
import threading
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from rd_widgets.hosting.site.serving import LoopbackServer, SiteFiles
from rd_widgets.learning.courses.bundled import BUNDLED_FOLDERS
from tests.browser.lab import CHROMIUM_FLAGS, LAPTOP, PATIENCE, Notebook, find_chromium, give_name

COURSE = BUNDLED_FOLDERS / "example"
PLAIN_HTTP = "class.test"  # loopback too, but a browser gives it no service worker or Web Locks
OTHER_SITE = "platform.localhost"
_NAMES = f"MAP {PLAIN_HTTP} 127.0.0.1, MAP {OTHER_SITE} 127.0.0.1"
LOOPBACK_ONLY = [
    "--no-proxy-server",
    f"--host-resolver-rules={_NAMES}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class FileHost:
    """Serves a folder, and notes the files that it sends. It can be stopped and started again.

    Like some real hosts, it has no directory indexes. `listing_delay` slows down `edition.json`.
    """

    def __init__(self, folder):
        self.folder, self.sent, self._port = folder, [], 0
        self.listing_delay = 0  # seconds
        self.start()

    def start(self):
        host, sent = self, self.sent

        class NotingFiles(SiteFiles):
            def send_head(self):
                path = urlsplit(self.path).path
                if path.endswith("/edition.json"):
                    time.sleep(host.listing_delay)
                if Path(self.translate_path(path)).is_dir():
                    return self.send_error(404)
                return super().send_head()

            def copyfile(self, source, output):
                sent.append(source.name)
                super().copyfile(source, output)

        self._server = LoopbackServer(self.folder, self._port)
        self._server.RequestHandlerClass = partial(NotingFiles, directory=str(self.folder))
        self._port, self.url = self._server.server_port, self._server.url
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def languages_sent(host):
    """The codes of those of which it has sent any file."""
    return {path.stem for path in map(Path, host.sent) if path.parent.name == "languages"}


class Chromebook:
    """A browser whose storage outlives it in `profile`. It notes every address that it asks for."""

    def __init__(self, chromium, profile, flags=(), **options):
        self.context = chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            args=[*CHROMIUM_FLAGS, *LOOPBACK_ONLY, *flags],
            **{"viewport": LAPTOP} | options,
        )
        self.asked = []
        self.context.on("request", lambda request: self.asked.append(request.url))

    def hosts_asked(self):
        addresses = map(urlsplit, self.asked)
        return {each.netloc for each in addresses if each.scheme not in ("blob", "data")}

    def close(self):
        self.context.close()


class SitePage(Notebook):
    """A tab that has followed a link, once the site's cover has gone."""

    def __init__(self, browser, url, *, wait=True):
        self.browser, self.page = browser, browser.context.new_page()
        self.errors = []
        self.page.on("pageerror", self._note_error)
        self.notices = self.page.locator("#rd-site-notices")
        self.cover = self.page.locator("#rd-loading")
        self.follow(url, wait=wait)

    def follow(self, url, *, wait=True):
        self.page.goto(url, wait_until="commit", timeout=PATIENCE)
        if wait:
            self.wait_until_open()

    def wait_until_open(self):
        """If the page asks who is here, it is Zoë."""
        is_open = "window.jupyterapp && !document.getElementById('rd-loading')"
        question = self.page.locator(".rd-dialog")
        while True:
            is_there = f"{is_open} || document.querySelector('.rd-dialog')"
            self.page.wait_for_function(is_there, timeout=2 * PATIENCE)
            if not question.count():
                return
            if question.get_by_label("Your name").count():
                give_name(self.page, "Zoë")
            else:
                question.get_by_role(
                    "button", name=re.compile("Carry on|it is mine|Yes, I am")
                ).click()

    def run_python(self, code):
        """What some code prints, run beside the notebook's cells."""
        reply, printed = self.page.evaluate(_RUN, code)
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return printed

    def add_cell(self, source):
        """Type in a new cell at the end, and run it."""
        if (button := self.page.get_by_role("button", name="Show the notebook")).count():
            button.click()
        self.page.evaluate(_ACTIVATE_LAST)
        self.command("notebook:insert-cell-below")
        cell = self.page.locator(".jp-Cell").last
        cell.locator(".cm-content").fill(source)
        self.page.keyboard.press("Control+Enter")
        return cell


_ACTIVATE_LAST = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.length - 1;
}"""
_RUN = """async (code) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const future = kernel.requestExecute({ code });
    let printed = "";
    future.onIOPub = ({ content }) => { printed += content.text ?? "" };
    return [(await future.done).content, printed];
}"""
