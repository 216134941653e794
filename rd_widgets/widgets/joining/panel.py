"""The class's widget. It signs a pupil in, lists what is set, and opens that in place."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rd_widgets.common.markup import tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.hosting.contest_exchange import ListedContest
from rd_widgets.hosting.exchange import SetWork
from rd_widgets.hosting.joining.api import JoiningLink, PupilsPass, sign_in
from rd_widgets.hosting.joining.membership import Membership
from rd_widgets.hosting.joining.signed_in import UnsentWorkError, class_changes, enter, sign_out
from rd_widgets.hosting.joining.stores import work_to_ask_about
from rd_widgets.hosting.joining.transport import Transport
from rd_widgets.hosting.table_exchange import ListedTable
from rd_widgets.widgets.base.controls import set_classes, show, write
from rd_widgets.widgets.base.errands import Errand, Errands
from rd_widgets.widgets.base.panel import Panel
from rd_widgets.widgets.joining.assignments import Overview, contents_of, opened, overviews
from rd_widgets.widgets.joining.cards import CardList
from rd_widgets.widgets.joining.contest_list import contest_card, contest_panel, work_behind
from rd_widgets.widgets.joining.paper_panel import PaperPanel
from rd_widgets.widgets.joining.secret_box import SecretBox
from rd_widgets.widgets.joining.set_list import marked_tests, set_card
from rd_widgets.widgets.joining.table_list import table_card
from rd_widgets.widgets.missions.course_panel import MissionPanel
from rd_widgets.widgets.opening import game
from rd_widgets.widgets.parts.pending_question import Question, Reply
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.work.bar import WorkBar
from rd_widgets.widgets.work.link import link_of
from rd_widgets.widgets.work.sitting import titles_of


class _Opened(NamedTuple):
    set_work: SetWork
    edition: str | None
    contents: object
    panel: Panel
    contest: ListedContest | None = None  # on a part of it, if that is what is open


class ClassPanel(Panel):
    """It asks whether `earlier_work` is the pupil's, if that is None and there is some."""

    def __init__(
        self, link: JoiningLink, membership: Membership | None, earlier_work: bool | None = None
    ) -> None:
        super().__init__()
        self._link, self._earlier_work = link, earlier_work
        self._membership: Membership | None = None
        self._opened: _Opened | None = None
        self._table: Panel | None = None  # a game that is open
        self._newer: SetWork | None = None  # what is open, if the teacher has changed it since
        self._question: Question | None = None
        self._note: Message | None = None
        self._errands = Errands(self)
        controls = self.controls
        self._heading = controls.html(css="rd-heading")
        self._bar = controls.box(self._heading, css="rd-column")
        self._asking = QuestionView(controls)
        self._door = controls.box(css="rd-column")
        self._secret = controls.own(SecretBox(self._take_secret))
        self._comment = controls.html(css="rd-remark")
        self._totals = controls.html()
        self._list = CardList[Overview](self)
        self._tables = CardList[ListedTable](self)
        self._contests = CardList[ListedContest](self)
        self._leave = controls.button(Message("joining.sign_out"), self._ask_to_sign_out)
        self._inside = controls.box(
            self._comment,
            self._totals,
            self._contests.widget,
            self._tables.widget,
            self._list.widget,
            self._leave,
            css="rd-column",
        )
        self._back = controls.button(Message("joining.back"), self._close_opened, css="rd-to-class")
        self._stage = controls.box(css="rd-column rd-class-stage")
        self._offer = controls.box(
            controls.html(Message("joining.changed")),
            controls.button(Message("joining.open_new"), self._open_newer),
            css="rd-row rd-remark rd-changed",
        )
        self.listen(class_changes, self._follow)
        if membership:
            self._settle_in(membership)
        self.lay_out(
            *(self._bar, self.prompt, self._asking.widget, self._door, self._inside),
            *(self._offer, controls.box(self._back, self._stage, css="rd-column rd-opened")),
        )

    async def admit(self, transport: Transport, access: PupilsPass) -> None:
        """Go on with a pupil whose secret was right. Raises `RiverError`."""
        if self._earlier_work is not None or not (here := work_to_ask_about(access.who)):
            await self._enter(access, bool(self._earlier_work), transport)
            return
        id = "joining.is_named_work_yours" if here.name else "joining.is_work_yours"
        work = titles_of(here) or [Message("joining.no_work")]
        answers = {Message("joining.not_mine"): False, Message("joining.bring_along"): True}
        self._question = Question(
            Message(id, name=access.who.name, owner=here.name, work=work),
            {k: partial(self._run, partial(self._enter, access, v)) for k, v in answers.items()},
        )

    def refresh(self) -> None:
        membership, opened = self._membership, self._opened.panel if self._opened else self._table
        is_inside = membership and not membership.is_over
        set_classes(self, "rd-panel", "rd-class", working=opened)
        is_cookie = membership and membership.access.is_cookie
        # Hiding the box would leave the last pupil's words in it.
        self._door.children = [] if is_inside or is_cookie or self._question else [self._secret]
        self._stage.children = [opened] if opened else []
        self._asking.show(self._question)
        for part, is_shown in [
            (self._bar, not opened),
            (self._back, opened),
            (self._offer, self._newer),
            (self._inside, is_inside and not opened),
            (self._leave, not is_cookie),  # that page has a button of its own
        ]:
            show(part, is_shown)
        title = membership.who.title if membership else Message("joining.title")
        write(self._heading, tag("span", title, css="rd-title"))
        if membership and is_inside and not opened:
            write(self._comment, Message("joining.comment", comment=membership.comment))
            show(self._comment, membership.comment)
            write(self._totals, marked_tests(membership.totals, membership.access))
            show(self._totals, membership.totals)
            self._show_cards(membership)
        self.show_prompt(words := self._prompt())
        show(self.prompt, self.error or words)

    def in_words(self) -> Wording:
        return "\n".join(map(str, self._lines())) or super().in_words()

    def close(self) -> None:
        if getattr(self, "_opened", None) or getattr(self, "_table", None):
            self._close_opened()
        super().close()

    def _show_cards(self, membership: Membership) -> None:
        access = membership.access
        tables = sorted(membership.tables, key=lambda table: not table.is_yours)
        self._contests.show(membership.contests, partial(contest_card, self._open_contest))
        self._tables.show(tables, partial(table_card, access, self._open_table))
        set_work = overviews(membership) if membership.has_heard else []
        self._list.show(set_work, partial(set_card, access, self._open))

    def _prompt(self) -> Wording | None:
        membership = self._membership
        if self._errands.is_busy:
            return Message("joining.wait")
        if self._opened or self._table or self._question:
            return None
        if membership is None:
            return self._note or Message("joining.ask_secret")
        if self._note or membership.is_over or membership.set_work or membership.tables:
            return self._note
        return Message("joining.nothing_set") if membership.has_heard else membership.obstacle

    def _lines(self) -> Iterator[Wording]:
        if not (membership := self._membership):
            return
        yield Message("joining.signed_in", name=membership.who.name, title=membership.who.title)
        yield from filter(None, [membership.trouble or self._prompt()])
        if membership.comment:
            yield Message("joining.comment", comment=membership.comment)
        yield from (Message("tests.result", **vars(each)) for each in membership.totals)
        for each in overviews(membership) if membership.set_work else ():
            title, done, count = each.set_work.title, each.tally.done, each.tally.total
            yield Message("joining.line", title=title, done=done, count=count, due=each.due)
            for remark in each.remarks:
                yield Message("joining.remark_line", title=remark.title, words=remark.words)

    def _run(self, errand: Errand) -> None:
        self._question = self._note = None
        self._errands.run(errand)

    def _take_secret(self, secret: str) -> None:
        async def come_in(transport: Transport) -> None:
            await self.admit(transport, await sign_in(transport, self._link, secret))

        self.act(partial(self._run, come_in))

    async def _enter(self, access: PupilsPass, earlier_work: bool, transport: Transport) -> None:
        self._settle_in(membership := await enter(transport, access, earlier_work=earlier_work))
        link_of(membership.store).trust_owner()

    def _settle_in(self, membership: Membership) -> None:
        self._close_opened()
        self._membership = membership
        self._bar.children = [
            WorkBar(self, membership.store, self._heading, stays_in_a_test=True).widget
        ]
        self.listen(membership.store.changes, lambda: not self._opened)

    def _ask_to_sign_out(self) -> None:
        self._run(partial(self._sign_out, False))

    async def _sign_out(self, anyway: bool, transport: Transport) -> None:
        if not (membership := self._membership):
            return
        try:
            await sign_out(transport, membership, anyway=anyway)
        except UnsentWorkError as error:
            leave = partial(self._run, partial(self._sign_out, True))
            answers: dict[Message, Reply] = {
                Message("joining.try_again"): self._ask_to_sign_out,
                Message("joining.sign_out_anyway"): leave,
                Message("joining.stay"): self._drop_question,
            }
            self._question = Question(sentences(error.reason), answers)
            return
        if is_deleted := membership.store.is_ended:
            link_of(membership.store).forget_owner()
        self._note = Message("joining.left_nothing" if is_deleted else "joining.left_work")
        self._membership, self._bar.children = None, [self._heading]

    def _drop_question(self) -> None:
        self._question = None

    def _open(
        self, set_work: SetWork, name: str | None, contest: ListedContest | None = None
    ) -> None:
        if membership := self._membership:
            edition = membership.courses.editions.get(set_work.course)
            panel = (
                contest_panel(membership, set_work, contest)
                if contest
                else opened(membership, set_work, name)
            )
            new = _Opened(set_work, edition, contents_of(membership, set_work), panel, contest)
            self._close_opened()
            self._opened, self._note = new, None
            self.guide_focus(".rd-class-stage")

    def _open_table(self, link: str) -> None:
        self._close_opened()
        self._table = game(link)
        self.guide_focus(".rd-class-stage")

    def _open_contest(self, contest: ListedContest) -> None:
        if self._membership:
            self._open(work_behind(contest, self._membership), None, contest)

    def _close_opened(self) -> None:
        old = self._opened.panel if self._opened else self._table
        self._opened = self._table = self._newer = None
        if old:
            self._stage.children = []
            old.close()
            self.guide_focus(".rd-set-list")

    def _open_newer(self) -> None:
        if self._opened and self._newer:
            panel = self._opened.panel
            self._open(
                self._newer,
                panel.exercise_name if isinstance(panel, MissionPanel | PaperPanel) else None,
                self._opened.contest,
            )

    def _follow(self) -> bool:
        """A change is only offered, since opening it unasked would lose keys being typed."""
        if not (membership := self._membership):
            return True
        old, set_work = self._opened, membership.set_work
        new = next((each for each in set_work if old and each.id == old.set_work.id), None)
        has_ended = old and old.set_work.is_paper and not new
        if has_ended or (not new and membership.is_in_a_test):
            self._note = Message("tests.ended") if has_ended else None
            self._close_opened()
        if not (old := self._opened):
            return True
        edition = membership.courses.editions.get(old.set_work.course)
        if new is None or (new, edition) == (old.set_work, old.edition):
            return False
        self._opened = old._replace(set_work=new, edition=edition)
        self._newer = new if contents_of(membership, new) != old.contents else None
        return True
