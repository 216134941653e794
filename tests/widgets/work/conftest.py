import pytest

from rd_widgets.widgets.work.link import WorkLink


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """The kernel's messages to the page."""
    messages = []
    monkeypatch.setattr(WorkLink, "send", lambda _, message: messages.append(message))
    return messages
