"""The kinds of mistake, by which code decides what to do and a class's failures are grouped."""

from enum import StrEnum, auto

from rd_widgets.text import Message


class Mistake(StrEnum):
    """Each value is the key of its name in the catalogue."""

    # Python could not run it.
    NOT_FINISHED = auto()
    SYNTAX_ERROR = auto()
    UNKNOWN_NAME = auto()
    NAME_WITHOUT_QUOTES = auto()
    CARD_NOT_IMPORTED = auto()
    VIEW_LEFT_OUT = auto()
    MISSPELT_ATTRIBUTE = auto()
    VARIABLE_HAS_NO_VALUE = auto()
    BRACKETS_NOT_NEEDED = auto()
    BRACKETS_MISSING = auto()
    NONE_USED = auto()
    APPEND_WITH_SEVERAL = auto()
    WRONG_ARGUMENT_COUNT = auto()
    CARD_OUTSIDE_LIST = auto()
    INDEX_NOT_A_NUMBER = auto()
    INDEX_PAST_END = auto()
    MIXED_TYPES = auto()
    NUMBER_USED_AS_LIST = auto()
    EMPTY_LIST = auto()
    KEY_NOT_FOUND = auto()
    DIVISION_BY_ZERO = auto()
    ASSERT_FAILED = auto()
    RIVER_MISUSED = auto()
    INPUT = auto()
    EXIT = auto()
    OTHER_EXCEPTION = auto()

    # It had to be stopped.
    ENDLESS_LOOP = auto()
    ENDLESS_RECURSION = auto()
    ENDLESS_PRINTING = auto()
    NEVER_FINISHED = auto()
    CRASHED = auto()

    # It gave the wrong kind of thing.
    NO_ANSWER = auto()
    NO_RETURN = auto()
    NOT_A_FUNCTION = auto()
    NOT_A_LIST = auto()
    NO_PREDICTION = auto()
    BAD_CARD = auto()
    MISSPELT_CARD = auto()
    CARD_WITHOUT_BRACKETS = auto()
    CARD_TWICE = auto()
    CARD_NOT_IN_HAND = auto()
    TOO_MANY_CARDS = auto()
    TOO_FEW_CARDS = auto()
    ILLEGAL_ANSWER = auto()

    # It ran, and did not do the task.
    CHOICE_LEFT_OUT = auto()
    FELL_IN = auto()
    RIVAL_ARRIVED_FIRST = auto()
    OUT_OF_ROUNDS = auto()
    TASK_NOT_DONE = auto()
    WRONG_VALUE = auto()
    WRONG_SEARCH = auto()
    NO_SEARCH = auto()
    BUG_NOT_CAUGHT = auto()
    TOO_FEW_WINS = auto()

    # A mission went wrong.
    COMMAND_REFUSED = auto()
    COMMAND_NOT_OFFERED = auto()
    STOPPED_TOO_SOON = auto()
    PAST_THE_GOAL = auto()
    WRONG_OUTPUT = auto()
    TOO_MANY_LINES = auto()
    NOT_AS_ASKED = auto()
    BROKEN_EXERCISE = auto()

    @property
    def label(self) -> Message:
        """Its name, in a few words."""
        return Message(f"mistake.{self}")

    @property
    def is_runaway(self) -> bool:
        """Whether the code had to be stopped, so that trying it again would only waste time."""
        return self in (Mistake.ENDLESS_LOOP, Mistake.ENDLESS_RECURSION, Mistake.ENDLESS_PRINTING)
