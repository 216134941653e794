"""What can fill the mission widget's two columns, and the pieces that such views share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

from markupsafe import Markup

from rd_widgets.common.markup import html, with_english
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message, Wording
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.trace import Trace
from rd_widgets.screens.film import Film
from rd_widgets.screens.river_films import RiverFilms
from rd_widgets.screens.snippets import snippets
from rd_widgets.screens.tried import Tried

Regions = dict[str, Markup]
Handlers = Mapping[str, Callable[[str], object]]  # by a button's action; each is given its value
Tone = Literal["plain", "good", "bad", "neutral"]

_MACROS = Macros(__name__, with_its_english=lambda words: with_english(lambda: html(words)))


class ScreenView:
    """One exercise, or free play. It draws itself, and says what its buttons do."""

    films: RiverFilms | None = None
    tried: Tried | None = None

    def regions(self) -> Regions:
        """Those that it leaves out are empty."""
        return {}

    def document(self) -> dict[str, Any]:
        """What the editor holds, if there is one."""
        return {}

    def film(self) -> Film:
        return self.films.film if self.films else {}

    def handlers(self) -> Handlers:
        return {"river": self._open_river}

    def take_text(self, text: str) -> None:
        """Note what the pupil has typed."""

    def save(self) -> None:
        """Keep whatever `take_text` and the last action have changed."""

    def follow(self) -> None:
        """Take in what has been saved elsewhere."""

    def change_language(self) -> None:
        """Draw again whatever was drawn once and kept."""
        if self.films:
            self.films.open(self.films.current, "end")

    def _open_river(self, index: str) -> None:
        if self.films:
            self.films.open(int(index))


def document(
    name: str,
    text: str,
    *,
    is_prose: bool = False,
    read_only: bool = False,
    lines: Iterable[str] = (),
) -> dict[str, Any]:
    """With `lines`, the text is made by putting those in order."""
    form = "prose" if is_prose else "code"
    return {
        "name": name,
        "text": text.replace("\r\n", "\n").replace("\r", "\n"),
        "form": form,
        "read_only": read_only,
        "lines": list(lines),
        "label": str(Message("screen.listing" if read_only else f"screen.label_{form}")),
        "placeholder": str(Message(f"screen.placeholder_{form}")),
    }


def brief(*parts: object, goals: Sequence[Wording] = ()) -> Markup:
    return _MACROS.brief(html(*parts), goals)


def goals(demands: Sequence[Wording]) -> Markup:
    """For a brief that is too long to have them at its end."""
    return _MACROS.goals(demands)


def palette(allowed: Collection[str]) -> Markup:
    return _MACROS.palette(snippets(allowed))


def run_button(label: Wording | None = None) -> Markup:
    return _MACROS.run_button(label or Message("playback.verb_run"))


def next_button() -> Markup:
    return _MACROS.next_button()


def notice(*parts: object, tone: Tone = "plain", beside: Markup | None = None) -> Markup:
    """The box under the board."""
    return _MACROS.notice(html(*parts), tone, beside)


def waiting_notice(beside: Markup | None = None) -> Markup:
    """It goes with the box for a reply, which is hidden once the code is changed."""
    return notice(_MACROS.waiting(), beside=beside)


def verdict_notice(
    verdict: Verdict, trace: Trace | None, *more: object, beside: Markup | None = None
) -> Markup:
    """A failure is told for the river that is open, if it failed there too."""
    if verdict.passed:
        return notice(
            with_english(lambda: _MACROS.passed(verdict.reason)), *more, tone="good", beside=beside
        )
    first_failure = next((each for each in verdict.traces if each.error), None)
    if trace and trace.error and trace is not first_failure:
        verdict = Verdict.of_error(trace.error, trace.label)
    return failure_notice(verdict.reason, verdict.error, *more)


def failure_notice(reason: Wording, error: CodeError | None, *more: object) -> Markup:
    concept = error.mistake.concept.label if error else None
    return notice(with_english(lambda: _MACROS.failed(reason, concept)), *more, tone="bad")
