"""What a pupil's Python and the class server say to each other."""

from dataclasses import dataclass, field

from rd_widgets.hosting.contest_exchange import ListedContest
from rd_widgets.hosting.question_exchange import AskedQuestion, Vote
from rd_widgets.hosting.table_exchange import ListedTable

ROOT_HEADER = "Rd-Root"  # the server's address as the caller knows it. A cookie needs it.
PUZZLES = "puzzles"  # stands for a course, where bundled puzzles are set or marked
PAPER_PREFIX = "paper:"  # with a test's id, it is the id of a pupil's paper as a course


@dataclass(frozen=True)
class SignedIn:
    """Who a token or a cookie belongs to."""

    pupil: str
    name: str
    class_id: str
    title: str  # of the class
    language: str = field(default="", kw_only=True)  # its code, if the class has one


@dataclass(frozen=True)
class Sending:
    """The body of `POST api/pupils/ID/exchange`. Sending anything twice does no harm."""

    since: int = 0  # the last `cursor`, or 0 for everything
    class_since: int = 0  # the last `class_cursor`
    work: str = ""  # the text of a progress file, with any part of the work
    at: str | None = None  # the key of the exercise that the pupil has just opened
    hand: bool | None = None  # if they have just raised or lowered it
    vote: Vote | None = None  # if they have just chosen an option of the class's question


@dataclass(frozen=True)
class Feedback:
    """What marking and the teacher say of one exercise."""

    passed: bool | None = None  # the mark in the markbook, which is that of the best answer
    is_changed: bool = False  # by the teacher
    run: str = ""  # the text of the latest run that has been marked
    run_passed: bool | None = None
    run_verdict: str = ""  # it gives no unseen case away
    comment: str = ""
    run_wording: str = ""  # `run_verdict` again, packed so that it can be translated


@dataclass(frozen=True)
class SetWork:
    """Something that a pupil has been set."""

    id: str
    title: str
    course: str  # its id, or `PUZZLES`
    names: tuple[str, ...]  # of the exercises or puzzles, in order
    titles: tuple[str, ...]
    keys: tuple[str, ...]  # under which the work on each is kept
    due: str = ""  # YYYY-MM-DD
    # Of the files at `GET api/pupils/ID/courses/COURSE`, if the pupil needs any.
    edition: str = ""
    minutes_left: int | None = None  # of extra time in a test
    title_wording: str = ""  # packed, unless the teacher typed the title

    @property
    def is_paper(self) -> bool:
        return self.course.startswith(PAPER_PREFIX)


@dataclass(frozen=True)
class PaperTotal:
    """Of a test that has been given back."""

    id: str
    title: str
    total: int
    count: int


@dataclass(frozen=True)
class News:
    """`work` and `feedback` have what has changed. The rest is whole, unless it `is_only_work`."""

    who: SignedIn
    is_whole: bool  # the server has no other work, whatever it said before
    work: str  # the text of a progress file
    feedback: dict[str, Feedback] = field(default_factory=dict)  # by key
    is_marking: bool = False  # whether a verdict is about to come
    is_only_work: bool = False  # all that follows is as it was, and is left out
    set_work: tuple[SetWork, ...] = ()  # the newest first
    comment: str = ""  # on all of the pupil's work
    hand: bool = False
    totals: tuple[PaperTotal, ...] = ()
    tables: tuple[ListedTable, ...] = ()  # for the whole game
    contests: tuple[ListedContest, ...] = ()
    question: AskedQuestion | None = None


@dataclass(frozen=True)
class Receipt:
    """All that was sent is on the server's disk."""

    cursor: int
    class_cursor: int
    news: News | None = None  # None if nothing has changed
