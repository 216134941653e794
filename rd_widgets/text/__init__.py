"""Everything that the product says. Other layers name a message, and only this one has words.

    Message("program.card_twice", card="move")   an id with arguments; `str` gives the sentence
    say("playback.run")                          the same, as text at once

The id `program.card_twice` is the key `card_twice` in `en/program.toml`.
"""

from rd_widgets.text.messages import Message, Wording, say, sentences
from rd_widgets.text.user_text import did_you_mean, quoted, suggestion

__all__ = ["Message", "Wording", "did_you_mean", "quoted", "say", "sentences", "suggestion"]
