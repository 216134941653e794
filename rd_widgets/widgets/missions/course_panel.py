"""The mission widget: a course's map, its lessons and its exercises, and free play."""

from typing import Any

from markupsafe import Markup

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import read_text
from rd_widgets.common.markup import html
from rd_widgets.common.text import Message
from rd_widgets.common.text.catalogues import languages_in
from rd_widgets.common.text.translating import Authored
from rd_widgets.hosting.joining.signed_in import class_changes, membership_of
from rd_widgets.learning.course_files.folder import GLOSSARY_FILE
from rd_widgets.learning.courses.answer_cells import starter_cells
from rd_widgets.learning.courses.bundled import name_in_calls
from rd_widgets.learning.courses.examples import examples_in
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.exercises.exercise import Exercise
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.work.store import Store
from rd_widgets.screens import views
from rd_widgets.screens.lesson_view import LessonView, lesson_key
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.language_choice import offer_languages
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.missions.course_progress import CourseProgress
from rd_widgets.widgets.missions.course_tour import CourseTour, Place, Reading
from rd_widgets.widgets.missions.exercise_views import view_of
from rd_widgets.widgets.missions.free_play_view import FREE_PLAY, FreePlayView
from rd_widgets.widgets.missions.pages import CoursePages, lesson_title
from rd_widgets.widgets.missions.screen_panel import ScreenPanel
from rd_widgets.widgets.work.bar import WorkBar


class MissionPanel(ScreenPanel):
    """A course. It opens on its map, at a `lesson` or an `exercise`, or in free play.

    If it `goes_on`, it opens where the pupil stopped.
    """

    def __init__(
        self,
        course: Course,
        store: Store,
        *,
        lesson: int | None = None,
        exercise: Exercise | None = None,
        goes_on: bool = False,
        free_play: bool = False,
        river: MissionRiver | None = None,
    ) -> None:
        progress = CourseProgress(store, course)
        self._tour = tour = CourseTour(course, progress)
        if lesson is not None:
            tour.choose(lesson)
        if exercise:
            tour.open(exercise)
            tour.read(None)
        if goes_on:
            tour.go_on()
        if free_play:
            tour.go_to(Place.FREE_PLAY)
        if course.folder:
            offer_languages(languages_in(course.folder))
        super().__init__()
        self._course, self._store, self._river = course, store, river
        glossary = course.folder and course.folder / GLOSSARY_FILE
        self._glossary = ""
        self._glossary_file = glossary if glossary and glossary.is_file() else None
        self._pages = CoursePages(course, progress, self._glossary_file is not None)
        self._inner: tuple[Exercise, Panel] | None = None
        self._inner_box = self.controls.box(css="rd-column")
        self._heading = self.controls.html(css="rd-exercise-heading")
        self.listen(store.changes, self.follow_store)
        self.watch(class_changes, lambda: (found := membership_of(store)) and found.feedback)
        bar = WorkBar(self, store, self._heading, lambda: self.shown.tried, tells_objection=False)
        self.lay_out(bar.widget, self.prompt, self.screen, self._inner_box)

    @property
    def exercise_name(self) -> str | None:
        """Of the one that is open."""
        tour = self._tour
        return tour.exercise.name if tour.exercise and tour.place is Place.EXERCISE else None

    def refresh(self) -> None:
        tour = self._tour
        is_map = tour.place is Place.MAP and not tour.reading
        inner, text = self._inner_panel(), self._lesson_view()
        self._inner_box.children = [inner] if inner else []
        show(self._inner_box, wraps := inner and not tour.reading)
        set_classes(self, "rd-panel", "rd-missions", mapped=is_map, wraps=wraps, teaches=text)
        exercise = tour.exercise if tour.place is Place.EXERCISE and not tour.reading else None
        write(self._heading, exercise and self._pages.heading(exercise))
        try:
            view = text or self._view()
        except RiverError as error:  # in the teacher's rivers; the header still leads away
            self.error, view = error, views.ScreenView()
        self.show_view(view, self._header_and_page(), place=self._tour.address)

    def receive(self, message: dict[str, Any]) -> None:
        self.take_typing(message, self._store)
        if self._still_applies(message):
            self.press(message, {**self.shown.handlers(), **self._handlers()})

    def close(self) -> None:
        if inner := getattr(self, "_inner", None):
            inner[1].close()
        super().close()

    def _still_applies(self, message: dict[str, Any]) -> bool:
        """A click from a page that has been left counts only if it names another exercise.

        Any other may be the second half of a double click on a slow network.
        """
        here = self.exercise_name
        names_another = message.get("action") == "open" and message.get("value") != here
        return names_another or message.get("place") == self._tour.address

    def _handlers(self) -> views.Handlers:
        tour = self._tour
        return {
            "map": lambda _: tour.go_to(Place.MAP),
            "choose": lambda number: tour.choose(int(number)),
            "open": lambda name: tour.open(self._course.exercise(name)),
            "go_on": lambda _: tour.go_on(),
            "next": lambda _: tour.next(),
            "read": lambda _: tour.read(Reading.LESSON),
            "about": lambda _: tour.read(Reading.COURSE),
            "glossary": lambda _: self._open_glossary(),
            "close": lambda _: tour.read(None),
            "free_play": lambda _: self._start_free_play(),
        }

    def _open_glossary(self) -> None:
        if self._glossary_file:
            self._glossary = Authored(read_text(self._glossary_file), self._glossary_file.parent)
            self._tour.read(Reading.GLOSSARY)

    def _start_free_play(self) -> None:
        """It offers the river that was last looked at."""
        last = self._tour.exercise and self.views.get(self._tour.exercise.name)
        self._tour.go_to(Place.FREE_PLAY)
        if last and last.films and isinstance(view := self._view(), FreePlayView):
            view.offer(last.films.rivers[last.films.current])

    def _view(self) -> views.ScreenView:
        place, exercise = self._tour.place, self._tour.exercise
        if place in (Place.MAP, Place.END):
            return views.ScreenView()
        name = exercise.name if exercise and place is Place.EXERCISE else FREE_PLAY
        if name not in self.views:
            self.views[name] = self._new_view(self._course.exercises.get(name))
        return self.views[name]

    def _lesson_view(self) -> LessonView | None:
        """While a lesson's text is being read, if it has examples."""
        tour, key = self._tour, lesson_key(self._tour.lesson)
        if tour.reading not in (Reading.INTRO, Reading.LESSON):
            return None
        if key not in self.views and (examples := examples_in(tour.lesson.intro)):
            self.views[key] = LessonView(self._course, tour.lesson, examples)
        if not isinstance(view := self.views.get(key), LessonView):
            return None
        view.onwards = self._after_reading()
        return view

    def _after_reading(self) -> Message:
        return Message("screen.start" if self._tour.reading is Reading.INTRO else "screen.back")

    def _new_view(self, exercise: Exercise | None) -> views.ScreenView:
        if exercise is None:
            return FreePlayView(self._store, self._course, self._river)
        if not exercise.has_own_view:
            return views.ScreenView()
        return view_of(self._store, self._course, exercise)

    def _inner_panel(self) -> Panel | None:
        """Cards are clicked in their own widgets, under this one's header."""
        exercise = self._tour.exercise if self._tour.place is Place.EXERCISE else None
        if self._inner and self._inner[0] is not exercise:
            self._inner[1].close()
            self._inner = None
        if self._inner is None and exercise and exercise.is_clicked and not exercise.has_own_view:
            from rd_widgets.widgets.checks.clicked import clicked_panel  # ipycanvas is slow to load

            self._inner = exercise, clicked_panel(self._course, exercise, self._store)
        return self._inner[1] if self._inner else None

    def _header_and_page(self) -> views.Regions:
        tour, pages = self._tour, self._pages
        if tour.reading is Reading.GLOSSARY:
            page = pages.reading(self._glossary, Message("screen.back"))
            return {"header": pages.header(Message("screen.glossary")), "page": page}
        if tour.reading is Reading.COURSE:
            page = pages.reading(self._course.intro, Message("screen.back"))
            return {"header": pages.header(self._course.title), "page": page}
        if tour.reading:
            header = pages.header(lesson_title(tour.lesson))
            if self._lesson_view():
                return {"header": header}
            page = pages.reading(tour.lesson.intro, self._after_reading())
            return {"header": header, "page": page}
        if tour.place is Place.END:
            page = pages.end(tour.lesson, self._store.progress.name)
            return {"header": pages.header(self._course.title), "page": page}
        if tour.place is Place.MAP:
            return {"header": pages.map_header(), "page": pages.map(tour.lesson)}
        if tour.place is Place.FREE_PLAY or tour.exercise is None:
            return {"header": pages.header(Message("screen.free_play"))}
        header = pages.exercise_header(tour.exercise)
        if tour.exercise.has_own_view:
            return {"header": header, "steer": pages.steer(tour.exercise)}
        if self._inner:
            return {"header": html(header, views.next_button())}
        return {"header": header, "page": self._answered_in_a_cell(tour.exercise)}

    def _answered_in_a_cell(self, exercise: Exercise) -> Markup:
        cells = starter_cells([exercise], name_in_calls(self._course))
        return self._pages.cells_to_copy(exercise, cells)
