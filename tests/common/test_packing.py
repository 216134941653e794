import json

import pytest

from rd_widgets.common.text import Message, quoted, sentences
from rd_widgets.common.text.messages import CATALOGUE, Said
from rd_widgets.common.text.packing import packed_wording, with_wording
from tests.other_languages import words

STREAK = Message("daily.streak", days=3)


def test_a_message_can_be_translated_where_it_arrives():
    message = sentences(STREAK, str(Message("common.use_one_of", words=map(quoted, "ab"))), "Hi.")
    arrived = with_wording(str(message)[:], packed_wording(message))
    assert words("ar", arrived) == words("ar", message)


def test_an_argument_that_is_not_shown_is_not_sent():
    assert "987" not in packed_wording(Message("daily.streak", days=3, unseen=987))


def nested(depth):
    return {"common.quoted": {"text": nested(depth - 1)}} if depth else "x"


@pytest.mark.parametrize(
    ("english", "packed"),
    [
        ("Something else", packed_wording(STREAK)),
        (str(STREAK)[:], "{"),
        (str(STREAK)[:], '{"daily.streak": {}}'),
        (str(STREAK)[:], '{"daily.streak": {"days": "3"}}'),
        (str(STREAK)[:], packed_wording(STREAK) + " " * 3000),
        (str(STREAK)[:], packed_wording(STREAK).replace("daily", str(CATALOGUE / "daily"))),
        (str(STREAK).replace("3", "inf"), '{"daily.streak": {"days": 1e999}}'),
        ("x".center(41, '"'), json.dumps(nested(20))),
    ],
    ids=range(8),
)
def test_what_does_not_plainly_give_the_same_english_is_ignored(english, packed):
    arrived = with_wording(english, packed)
    assert (arrived, isinstance(arrived, Said)) == (english, False)
