import pickle

import pytest
from markupsafe import Markup

from rd_widgets import RiverError
from rd_widgets.common.markup import html
from rd_widgets.common.text import Message, messages, quoted, sentences, suggestion


@pytest.fixture
def filled(monkeypatch):
    def fill(template, **arguments):
        real = messages.template
        parsed = tuple(messages.Formatter().parse(template))
        monkeypatch.setattr(messages, "template", lambda id: parsed if id == "test" else real(id))
        return Message("test", **arguments)

    return fill


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x:card/cards}", 1, "1 card"),
        ("{x:card/cards}", 0, "0 cards"),
        ("{x:and}", iter("ABC"), "A, B and C"),
        ("{x:or}", [1, 2], "1 or 2"),
        ("{x:or}", ["A"], "A"),
        ("{x:and}", range(20), "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 8 more"),
        ("{x:commas}", {"A": 1, "B": 2}, "A, B"),
        ("{x:colour} wins.", "red", "Red wins."),
        ("{x:.0%}", 0.5, "50%"),
        ("No. {x}", None, "No."),
        ("{x}", "{braces}", "{braces}"),
        ("{x}", sentences("One.", None, quoted("two\x1b")), 'One. "two?"'),
    ],
)
def test_a_template_is_filled_in(filled, template, value, text):
    assert str(filled(template, x=value)) == text


def test_in_html_only_markup_is_left_unescaped(filled):
    message = filled("<{a}> {b:and}", a=Markup("<b>1</b>"), b=["<i>", quoted("&")])
    assert html(message) == "&lt;<b>1</b>&gt; &lt;i&gt; and &#34;&amp;&#34;"


def test_messages_are_compared_and_sent_as_data():
    message = suggestion("x", iter(["stone", "plank"]))
    assert message == Message("common.use_one_of", words=["stone", "plank"]) != quoted("x")
    error = pickle.loads(pickle.dumps(RiverError(message)))
    assert ({error.reason}, str(error)) == ({message}, "Use stone or plank.")
