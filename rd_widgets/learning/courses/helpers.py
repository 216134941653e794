"""When an answer fails because of a function from an earlier exercise, saying so."""

from collections.abc import Sequence
from dataclasses import replace

from rd_widgets.common.text import Message
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.verdict import Verdict


def blame_helper(
    name: str, answer: object, verdict: Verdict, helpers: Sequence[Exercise]
) -> Verdict:
    """The verdict, unless it is a failure in which one of `helpers` ran and is itself wrong.

    They are tried in order, so list each before those that call it.
    """
    if verdict.passed or (verdict.error and verdict.error.mistake.is_runaway):
        return verdict
    calls = [verdict.call, *(call for tried in verdict.attempts for _, call in tried.calls)]
    ran = {code for call in calls if call for code in call.functions}
    for helper in helpers:
        function = getattr(answer, "__globals__", {}).get(helper.name)
        if getattr(function, "__code__", None) in ran and not (own := helper.mark(function)):
            reason = Message(
                "exercise.helper_fails", name=name, helper=helper.name, cause=own.reason
            )
            label = Message("exercise.helper_label", helper=helper.name)
            return replace(own, reason=reason, mistake_label=label, error=None)
    return verdict
