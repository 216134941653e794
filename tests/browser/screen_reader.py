"""`@guidepup/virtual-screen-reader`, which reads a page's markup as a screen reader would."""

import re
import time

from tests.browser.axe import npm_script

_START = """async (container, script) => {
    await window.reader?.stop();
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    window.reader ??= (await import(address)).virtual;
    await reader.start({ container });
}"""
_READ_TO = """async (pattern) => {
    const heard = [];
    while (heard.length < 400 && !new RegExp(pattern).test(heard.at(-1))) {
        await reader.next();
        heard.push(await reader.lastSpokenPhrase());
    }
    return heard;
}"""
_ANNOUNCED = """async () => (await reader.spokenPhraseLog())
    .filter((each) => /^(polite|assertive):/.test(each)).join("\\n")"""


class ScreenReader:
    """It finds things only by what it hears, in the order of the page."""

    def __init__(self, root):
        self.page = root.page
        script = npm_script("@guidepup/virtual-screen-reader/lib/esm/index.browser.js")
        root.evaluate(_START, script)

    def read_to(self, pattern):
        """All that is said on the way, which goes on from the top when it reaches the end."""
        heard = self.page.evaluate(_READ_TO, pattern)
        assert re.search(pattern, heard[-1]), heard
        return "\n".join(heard)

    def press(self, name):
        self.read_to(f"^button, {re.escape(name)}(,|$)")
        self.page.evaluate("reader.act()")

    def write(self, text):
        """In the place of what is in the box that the reader has come to."""
        self.page.evaluate("reader.activeNode.focus()")  # `act` would fake the box's selection
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def hears(self, words):
        """Wait until they are announced, without the reader's being moved."""
        deadline = time.monotonic() + 30
        while words not in (announced := self.page.evaluate(_ANNOUNCED)):
            assert time.monotonic() < deadline, announced
            self.page.wait_for_timeout(100)
        self.page.evaluate("reader.clearSpokenPhraseLog()")
