"""The whole game at one screen: the form that seats its players, and saving and opening it."""

from functools import partial

from rd_widgets.bots import saved_games
from rd_widgets.bots.bot_player import TIME_LIMIT
from rd_widgets.bots.match import Match
from rd_widgets.bots.saved_games import SavedStep, Settings
from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message
from rd_widgets.learning.work.autosaves import Autosave
from rd_widgets.rules.position import Position
from rd_widgets.widgets.base.controls import Action, show
from rd_widgets.widgets.game.match_panel import MatchPanel, Phase
from rd_widgets.widgets.game.setup import GameSetup
from rd_widgets.widgets.parts.drawer import Tab
from rd_widgets.widgets.parts.file_opener import FileOpener
from rd_widgets.widgets.parts.file_saver import FileSaver
from rd_widgets.widgets.parts.pending_question import Question
from rd_widgets.widgets.parts.question import QuestionView
from rd_widgets.widgets.parts.saved_files import GAMES

_SAVING_TAB = "saving"


class GamePanel(MatchPanel):
    def __init__(self, proposal: Match, seed: int | None, *, started: bool) -> None:
        super().__init__(proposal.start)
        controls = self.controls
        self._opener = FileOpener(self, GAMES, Message("game_widget.open"), self._open)
        self._questions: dict[QuestionView, Question] = {}  # one at most, beside its button
        self._setup_question, self._saving_question = QuestionView(controls), QuestionView(controls)
        self._setup = GameSetup(controls, proposal, seed, self._start)
        saving = controls.box(
            FileSaver(self, "my-game.json", self._saved_game).widget,
            *(self._opener.widget, self._saving_question.widget),
            controls.button(Message("game_widget.new_game"), self._set_up_again),
            css="rd-column",
        )
        self._put_together(
            notices=self._opener.notices,
            above_cards=(self._setup.widget, self._setup_question.widget),
            tabs={_SAVING_TAB: Tab(Message("game_widget.saving_tab"), saving)},
        )
        if started:
            self.act(lambda: self._begin_saving(proposal, self._opener.new_autosave()))

    def refresh(self) -> None:
        if is_setting_up := self._phase is Phase.SETTING_UP:
            self._setup.show()
        show(self._setup.widget, is_setting_up)
        is_at_stake = self.match and _is_under_way(self.match)  # it may end while they decide
        for view in (self._setup_question, self._saving_question):
            view.show(self._questions.get(view) if is_at_stake else None)
        super().refresh()

    def _next_position(self) -> Position:
        return self._setup.position

    def _setup_prompt(self) -> Message:
        return Message("game_widget.who_plays")

    def _start(self, match: Match) -> None:
        self._opener.withdraw_offer()
        self._ask_to_begin(match, self._opener.new_autosave(), self._setup_question)

    def _ask_to_begin(self, match: Match, autosave: Autosave, view: QuestionView) -> None:
        """Begin a game, but not in the place of an unfinished one without asking."""
        begin = partial(self._begin_saving, match, autosave)
        if self.match and _is_under_way(self.match):
            answers: dict[Message, Action] = {
                Message("game_widget.leave_it"): begin,
                Message("game_widget.keep_playing"): self._catch_up,
            }
            self._questions = {view: Question(Message("game_widget.leave_unfinished"), answers)}
            self.guide_focus(".rd-asking button")
        else:
            begin()

    def _begin_saving(self, match: Match, autosave: Autosave) -> None:
        self._setup.fill_in(match)  # for playing again
        self.listen(match.changes, partial(self._autosave, match, autosave))
        if match.events:
            self._autosave(match, autosave)
        self._begin(match)

    def _autosave(self, match: Match, autosave: Autosave) -> bool:
        """Keep a game for as long as people have one to come back to. Says whether to redraw."""
        if match.is_over:
            autosave.delete()
            self._opener.forget(partial(_leads_up_to, saved_games.from_json(match.to_json())))
        elif match.people and _is_under_way(match):
            self._opener.keep(autosave, match.to_json())
        return match.is_over and bool(self._questions)

    def _catch_up(self) -> None:
        self._questions = {}
        super()._catch_up()

    def _saved_game(self) -> str:
        if self.match is None:
            raise RiverError(Message("game_widget.nothing_to_save"))
        return self.match.to_json()

    def _open(self, text: str, autosave: Autosave) -> None:
        match = Match.from_json(text, self._setup.own_bots_in(text), TIME_LIMIT)
        self._drawer.tabs.open(_SAVING_TAB)
        self._ask_to_begin(match, autosave, self._saving_question)

    def _set_up_again(self) -> None:
        self._questions = {}
        super()._set_up_again()


def _is_under_way(match: Match) -> bool:
    """Whether leaving a game would lose anything."""
    return not match.is_over and bool(match.events or any(map(match.cards, match.people)))


def _leads_up_to(game: tuple[Settings, list[SavedStep]], text: str) -> bool:
    """Whether a saved game is an earlier moment of this one, wherever it was opened from."""
    settings, steps = saved_games.from_json(text)
    return (settings, steps) == (game[0], game[1][: len(steps)])
