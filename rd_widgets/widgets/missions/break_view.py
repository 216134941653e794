"""Break this program. The editor only shows it, and the pupil chooses beside it."""

from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.templates import Macros
from rd_widgets.common.text import Message
from rd_widgets.learning.console.bug_hunts import ReplyHunt, RiverHunt
from rd_widgets.learning.console.choices import (
    FEWEST_GAPS,
    PIECE_NAMES,
    pieces_in,
    with_gaps,
    with_piece,
)
from rd_widgets.learning.course_files.briefs import markdown_html
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.kinds.breaking import BreakExercise
from rd_widgets.learning.exercises.verdict import Verdict
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.pictures import river_from
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.console_runs import ConsoleRuns
from rd_widgets.screens.film import Film
from rd_widgets.screens.river_films import Beginning, RiverFilms
from rd_widgets.widgets.missions.typed_view import TypedView

_MACROS = Macros(__name__, names=PIECE_NAMES, letters=ascii_uppercase)


def film_of_choice(
    exercise: BreakExercise, text: str, verdict: Verdict | None, begin: Beginning, source: str
) -> Film:
    """Of `source` on what the pupil chose. With no verdict, it has not been run."""
    hunt, choice = exercise.hunt, _valid(exercise, text)
    if isinstance(hunt, RiverHunt):
        river = river_from(choice or next(iter(hunt.choices)))
        films = RiverFilms([river], constructs_in(hunt.program))
        if verdict is not None and choice:
            films.load([hunt.crossing(source, choice)], source, begin)
        return films.film
    runs = ConsoleRuns({}, hunt.given)
    if verdict is not None and choice is not None:
        runs.show(source, hunt.case_of(choice), begin)
    return runs.film


class BreakView(TypedView):
    """What is saved as the pupil's text is their choice. The model is the mended program."""

    _exercise: BreakExercise

    def __init__(self, store: Store, course: Course, exercise: BreakExercise) -> None:
        super().__init__(store, course, exercise)
        self._drawn: tuple[object, Film] = None, {}
        self._begin: Beginning = "end"
        self._has_run_model = False

    def regions(self) -> views.Regions:
        regions = super().regions() | {"rivers": self._chooser()}
        return {name: html for name, html in regions.items() if name not in ("tools", "palette")}

    def document(self) -> dict[str, Any]:
        name = self._exercise.name
        return views.document(
            f"{name}/model" if self._work.shows_model else name, self._source, read_only=True
        )

    def film(self) -> Film:
        """It is made again only when it would differ, or else it would play again."""
        work = self._work
        verdict = Verdict(True, "") if work.shows_model and self._has_run_model else work.verdict
        shown = self._choice, verdict is None, self._runs, self._source
        if shown != self._drawn[0]:
            film = film_of_choice(self._exercise, self._choice, verdict, self._begin, self._source)
            self._drawn = shown, film
        return self._drawn[1]

    def handlers(self) -> views.Handlers:
        return {
            **super().handlers(),
            "run": lambda replies: self._try(replies, "play"),
            "step": lambda replies: self._try(replies, "step"),
            "piece": self._put_piece,
            "gaps": lambda count: self._draw(with_gaps(self._picture, int(count))),
        }

    def take_text(self, text: str) -> None:
        """Run sends the program, which is not the pupil's."""

    def change_language(self) -> None:
        self._drawn, self._begin = (None, {}), "end"

    @property
    def _source(self) -> str:
        return self._work.model_answer if self._work.shows_model else self._exercise.hunt.program

    @property
    def _choice(self) -> str:
        return self._work.editor.text or self._exercise.first_choice

    @property
    def _picture(self) -> str:
        return _valid(self._exercise, self._choice) or next(iter(self._exercise.hunt.choices))

    def _try(self, replies: str, begin: Beginning) -> None:
        is_river = isinstance(self._exercise.hunt, RiverHunt)
        self._work.editor.text = self._picture if is_river else replies
        self._begin, self._has_run_model = begin, self._work.shows_model
        if self._work.shows_model:
            self._runs += 1
        else:
            self._run(begin)

    def _put_piece(self, value: str) -> None:
        at, _, sign = value.partition(" ")
        self._draw(with_piece(self._picture, int(at), sign))

    def _draw(self, picture: str) -> None:
        self._work.editor.text = self._exercise.hunt.choices.read(picture)
        self._work.verdict, self._has_run_model = None, False

    def _clear_runs(self) -> None:
        self._has_run_model = False

    def _chooser(self) -> Markup:
        hunt = self._exercise.hunt
        if isinstance(hunt, ReplyHunt):
            choices, typed = hunt.choices, self._choice.split("\n")
            typed += [""] * len(choices.replies)
            return _MACROS.replies(
                zip(choices.replies, choices.descriptions(), typed, strict=False)
            )
        return _MACROS.river(pieces_in(self._picture), hunt.choices, FEWEST_GAPS)

    def _brief(self) -> Markup:
        exercise = self._exercise
        return views.brief(markdown_html(exercise.brief, exercise.folder), goals=[exercise.task()])

    def _invitation(self) -> Message:
        is_river = isinstance(self._exercise.hunt, RiverHunt)
        return Message("breaking.invite_river" if is_river else "breaking.invite_replies")

    def _notice(self) -> Markup:
        if self._work.shows_model:
            mended = Message("breaking.about_model")
            return views.notice(mended, tone="neutral", beside=views.next_button())
        if (verdict := self._work.verdict) is not None and not verdict.passed:
            return views.failure_notice(verdict.reason, None)
        return super()._notice()

    def _evidence(self) -> Markup:
        return Markup()


def _valid(exercise: BreakExercise, text: str) -> str | None:
    try:
        return exercise.hunt.choices.read(text)
    except RiverError:
        return None
