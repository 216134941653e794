"""Working the mission widget as its browser would, with no browser."""

from html.parser import HTMLParser

from rd_widgets.screens.frame import REGIONS


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.words, self.buttons, self._button = [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            self._button = dict(attributes), len(self.words)

    def handle_data(self, data):
        self.words.append(data)

    def handle_endtag(self, tag):
        if tag == "button":
            attributes, start = self._button
            name = attributes.get("aria-label") or "".join(self.words[start:])
            if attributes.get("class", "").startswith(("rd-stop ", "rd-try-it")):
                name = attributes["title"]
            self.buttons.setdefault(name, attributes)


class Pupil:
    """Sees what the widget last sent, and sends what the browser would."""

    def __init__(self, panel):
        self.panel, self.screen = panel, panel.screen

    @property
    def text(self):
        return self.screen.draft["text"]

    @property
    def film(self):
        """With its steps in the order in which they are played."""
        film = self.screen.film
        return (
            film | {"steps": [film["steps"][id] for id in film["order"]]}
            if "order" in film
            else film
        )

    @property
    def buttons(self):
        return _Page("".join(getattr(self.screen, name) for name in REGIONS)).buttons

    def reads(self, region):
        return "".join(_Page(getattr(self.screen, region)).words)

    def message(self, button=None, **more):
        """What the browser would send now. It can be delivered later."""
        stamps = {key: self.screen.draft.get(key) for key in ("name", "place")}
        if button:
            attributes = self.buttons[button]
            assert "disabled" not in attributes
            stamps |= {"action": attributes["data-action"], "value": attributes.get("data-value")}
        return {key: value for key, value in (stamps | more).items() if value is not None}

    def deliver(self, message):
        self.screen._handle_custom_msg(message, [])

    def press(self, *names):
        for name in names:
            self.deliver(self.message(name))

    def type(self, text):
        self.deliver(self.message(text=text))

    def run(self, text):
        self.deliver(self.message("▶ Run", text=text))
