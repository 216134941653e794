"""One pupil in one class: their store, what the server has said, and one exchange with it."""

from dataclasses import replace
from enum import StrEnum, auto

from rd_widgets.common.errors import RiverError
from rd_widgets.common.listeners import Listeners
from rd_widgets.common.text import Message, Wording
from rd_widgets.hosting.contest_exchange import ListedContest
from rd_widgets.hosting.exchange import Feedback, News, PaperTotal, Receipt, Sending, SetWork
from rd_widgets.hosting.joining.api import CallError, PupilsPass
from rd_widgets.hosting.joining.outbox import Outbox
from rd_widgets.hosting.joining.set_courses import SetCourses
from rd_widgets.hosting.joining.stores import name_as
from rd_widgets.hosting.joining.transport import Transport
from rd_widgets.hosting.question_exchange import AskedQuestion, Vote
from rd_widgets.hosting.table_exchange import ListedTable
from rd_widgets.learning.work.formats import read_progress, to_json
from rd_widgets.learning.work.record import Progress, Work
from rd_widgets.learning.work.store import Store


class Delivery(StrEnum):
    ARRIVED = auto()
    SENDING = auto()
    WAITING = auto()  # for the network or the server
    REFUSED = auto()


class Membership:
    """It never calls the server by itself: a `Courier` says when to `exchange`."""

    def __init__(self, access: PupilsPass, store: Store) -> None:
        self.access, self.store, self.who = access, store, access.who
        self.outbox, self.courses = Outbox(store), SetCourses(access)
        self.changes = Listeners()
        self.feedback: dict[str, Feedback] = {}  # by key
        self.set_work: tuple[SetWork, ...] = ()
        self.totals: tuple[PaperTotal, ...] = ()
        self.tables: tuple[ListedTable, ...] = ()
        self.contests: tuple[ListedContest, ...] = ()
        self.comment = ""
        self.is_marking = False
        self.has_heard = False  # from the server, at least once
        self.is_signed_out = False
        self.obstacle: Wording | None = None  # to the last exchange
        self._cursor = self._class_cursor = 0
        self._hand = False
        self._question: AskedQuestion | None = None
        self._untold = Sending()  # its `at`, `hand` and `vote`

    @property
    def hand(self) -> bool:
        """Whether it is raised."""
        return self._hand if self._untold.hand is None else self._untold.hand

    @property
    def question(self) -> AskedQuestion | None:
        """The class's, with any vote that is still on its way."""
        question, vote = self._question, self._untold.vote
        if question and vote and vote.question == question.id:
            return replace(question, vote=vote.option)
        return question

    @property
    def has_unsent_vote(self) -> bool:
        return self._untold.vote is not None

    @property
    def is_in_a_test(self) -> bool:
        return any(each.is_paper for each in self.set_work)

    @property
    def is_over(self) -> bool:
        return self.is_signed_out or self.store.is_ended

    @property
    def is_urgent(self) -> bool:
        """Whether there is something that the teacher should see at once."""
        return not self.has_heard or self._untold != Sending() or self.outbox.has_unsent_run

    @property
    def delivery(self) -> Delivery:
        if self.is_over or self.outbox.refusal:
            return Delivery.REFUSED
        if self.outbox.unsent or self._untold.hand is not None:
            return Delivery.WAITING if self.obstacle else Delivery.SENDING
        return Delivery.ARRIVED

    @property
    def trouble(self) -> Wording | None:
        """Why work has not arrived, unless it is simply on its way."""
        if self.is_over:
            return Message("joining.signed_out")
        if refusal := self.outbox.refusal:
            return Message("joining.refused", cause=refusal)
        if self.delivery is Delivery.WAITING:
            return Message("joining.waiting", cause=self.obstacle)
        return None

    def set_hand(self, is_raised: bool) -> None:
        self._untold = replace(self._untold, hand=is_raised)
        self.changes.notify()

    def vote(self, vote: Vote) -> None:
        self._untold = replace(self._untold, vote=vote)
        self.changes.notify()

    def tell_place(self, key: str) -> None:
        """The pupil has opened this exercise."""
        self._untold = replace(self._untold, at=key)
        self.changes.notify()

    async def exchange(self, transport: Transport) -> None:
        """Send some of what is unsent, and take in the news. A failure becomes the `obstacle`."""
        self.store.reload()  # the pupil's other notebooks may have added to it
        if self.is_over:
            return
        # The first only asks, since the server may have nearly all of it.
        batch, told = self.outbox.next_batch() if self.has_heard else [], self._untold
        sending = replace(
            told, since=self._cursor, class_since=self._class_cursor, work=self._file_of(batch)
        )
        try:
            self._take(await self.access.exchange(transport, sending), batch, told)
        except CallError as error:
            self._take_refusal(error, batch)
        except RiverError as error:  # the server's work is of a newer format, or the store is full
            self.obstacle = error.reason
        else:
            await self.courses.fetch(transport, self.set_work)
            self._make_translatable()
        self.changes.notify()

    async def send_all(self, transport: Transport) -> None:
        """Until all has arrived, or something is in the way."""
        await self.exchange(transport)
        while self.outbox.unsent and not (self.obstacle or self.is_over):
            await self.exchange(transport)

    def doubt_arrivals(self) -> None:
        """The next exchange asks for everything. A server restored from a backup may have less."""
        self._cursor = 0

    def _make_translatable(self) -> None:
        authored = self.courses.authored
        self.set_work = tuple(map(self.courses.translatable, self.set_work))
        self.contests = tuple(replace(c, title=authored(c.title, c.course)) for c in self.contests)
        if asked := self._question:
            text, why, *options = (
                authored(each, asked.course) for each in (asked.text, asked.why, *asked.options)
            )
            self._question = replace(asked, text=text, why=why, options=tuple(options))

    def _file_of(self, batch: list[Work]) -> str:
        work = {each.key: each for each in batch}
        return to_json(replace(self.store.progress, work=work)) if work else ""

    def _take(self, receipt: Receipt, batch: list[Work], told: Sending) -> None:
        if news := receipt.news:
            self._take_news(news)
        self.outbox.note_sent(batch)
        self._cursor, self._class_cursor = receipt.cursor, receipt.class_cursor
        self.has_heard, self.obstacle = True, None
        untold = self._untold  # the pupil may have moved on meanwhile
        self._untold = Sending(
            at=None if untold.at == told.at else untold.at,
            hand=None if untold.hand == told.hand else untold.hand,
            vote=None if untold.vote == told.vote else untold.vote,
        )

    def _take_news(self, news: News) -> None:
        work = Progress(work=read_progress(news.work).work if news.work else {})
        self.who, self.is_marking = news.who, news.is_marking
        if not news.is_only_work:
            self.set_work, self.comment, self._hand = news.set_work, news.comment, news.hand
            self.totals, self.tables, self.contests = news.totals, news.tables, news.contests
            self._question = news.question
        self.feedback = ({} if news.is_whole else self.feedback) | news.feedback
        self.outbox.note_arrived(work, is_all=news.is_whole)
        if work.has_work:
            self.store.merge(work)
        name_as(self.store, news.who)

    def _take_refusal(self, error: CallError, batch: list[Work]) -> None:
        self.obstacle = error.reason
        if error.needs_sign_in:
            self.is_signed_out = True
        elif error.blames_content and batch:
            self.outbox.note_refused(batch, error.reason)
            self.obstacle = None
        elif error.blames_content:
            self._untold = Sending()
