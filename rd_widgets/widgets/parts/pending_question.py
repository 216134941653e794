"""A question that waits in the page until it is answered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rd_widgets.common.text import Message

Reply = Callable[[], object]


@dataclass(frozen=True, eq=False)
class Question:
    """Its words, and what each answer does."""

    text: Message
    answers: Mapping[Message, Reply]
