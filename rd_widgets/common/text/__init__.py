"""Everything that the product says. Code names a message, and only the catalogue has words.

    Message("program.card_twice", card="move")   an id with arguments; `str` gives the sentence
    say("playback.run")                          the same, as text at once

The id `program.card_twice` is the key `card_twice` in `content/messages/en/program.toml`.
`tests/test_wording.py` fails on English anywhere else, and on an id that is missing or unused.
"""

from rd_widgets.common.text.messages import Message, Wording, say, sentences
from rd_widgets.common.text.user_text import did_you_mean, quoted, suggestion

__all__ = ["Message", "Wording", "did_you_mean", "quoted", "say", "sentences", "suggestion"]
