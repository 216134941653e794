"""Playing a command: it becomes one card, and the engine says what comes of it."""

from rd_widgets.common.text import Message
from rd_widgets.execution.code_errors import CodeError
from rd_widgets.execution.mistakes import Mistake
from rd_widgets.learning.missions.compass import heading_at
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.sensors import Outlook
from rd_widgets.learning.missions.trace import CommandPlayed
from rd_widgets.learning.missions.vocabulary import TURNS
from rd_widgets.puzzles.runs import play_slot
from rd_widgets.rules.cards import WAIT, Card
from rd_widgets.rules.events import Cancelled, Event, Fell, Wasted
from rd_widgets.rules.geometry import PLANK_NUMBERS, plank_length
from rd_widgets.rules.names import is_span
from rd_widgets.rules.position import WOOD, Plank
from rd_widgets.rules.refusals import Refusal, Rule, refuse_plank

_STEPS = {"move": 1, "jump": 2}


class CommandFailedError(Exception):
    """A fall, a refusal or a rival's arrival. `played` is None if no card was turned up."""

    def __init__(
        self, mistake: Mistake, reason: Message, played: CommandPlayed | None, place: str = ""
    ) -> None:
        super().__init__(reason)
        self.error, self.played = CodeError(mistake, reason), played
        self.faults = (place,) if place else ()


class Pawn:
    """The pupil's pawn on one river, and the game round it."""

    def __init__(self, river: MissionRiver) -> None:
        self._river, self._you = river, river.puzzle.you
        self._state = river.puzzle.engine_state()
        position = self._state.position
        self.outlook = Outlook(river, position, position.pawns[self._you], river.heading)

    def play(self, name: str, number: int | None = None) -> CommandPlayed:
        """Play a command in the next slot. Raises `CommandFailedError`."""
        before = self.outlook
        if name in _STEPS and before.at_goal:
            raise CommandFailedError(Mistake.PAST_THE_GOAL, Message("mission.past_the_goal"), None)
        after = before.turned(TURNS[name]) if name in TURNS else before
        for _ in range(_STEPS.get(name, 0)):
            after = after.advanced()
        card = _card(name, number, before, after)
        events, winner = self._play_slot(card)
        own = [event for event in events if getattr(event, "colour", None) == self._you]
        is_cancelled = any(isinstance(event, Cancelled) for event in own)
        played = CommandPlayed(name, f"{name}({number or ''})", tuple(events), is_cancelled)
        failure = next((event for event in own if isinstance(event, Fell | Wasted)), None)
        self._look_from(before if is_cancelled or failure else after, isinstance(failure, Fell))
        if failure:
            mistake = Mistake.FELL_IN if isinstance(failure, Fell) else Mistake.COMMAND_REFUSED
            reason = _explain(card, before._replace(position=failure.after), failure.why, number)
            place = before.far_end if name == "stone" else str(card.choices[-1])
            raise CommandFailedError(mistake, reason, played, place)
        if winner and winner != self._you and not before.at_goal:
            reason = Message("mission.rival_arrived", rival=winner)
            raise CommandFailedError(Mistake.RIVAL_ARRIVED_FIRST, reason, played)
        return played

    def _play_slot(self, card: Card) -> tuple[list[Event], str | None]:
        """The slot's events and who arrived in it. The game goes on after an arrival."""
        state, events, refusal = play_slot(self._river.puzzle, self._state, card)
        if refusal:
            state, more = state.fail_decision(refusal)
            events += more
        self._state = state._replace(winner=None, decision=None, tasks=())
        if card.name == "plank" and self._river.endless_planks:
            self._give_plank_back(str(card.choices[1]))
        return events, state.winner

    def _give_plank_back(self, span: str) -> None:
        position = self._state.position
        if (plank := position.planks.get(span)) and plank.owner == self._you:
            position = position.without_plank(span).with_plank(span, Plank(WOOD, plank.number))
            self._state = self._state._replace(position=position)

    def _look_from(self, outlook: Outlook, has_fallen: bool) -> None:
        position = self._state.position
        space = position.pawns[self._you]
        if has_fallen:
            heading = heading_at(space, self._river.neighbours, position)
            outlook = Outlook(self._river, position, space, heading)
        elif space != outlook.space:  # a rival arrived, which ends a slot before your turn in it
            outlook = self.outlook
        is_same = position is outlook.position
        self.outlook = outlook if is_same else outlook._replace(position=position)


def _card(name: str, number: int | None, before: Outlook, after: Outlook) -> Card:
    match name:
        case "move" if before.ahead == before.space:
            return WAIT  # along its own plank, which the engine counts as one space
        case "move":
            return Card(name, (before.ahead,))
        case "jump":
            return Card(name, (after.space if before.rival_ahead else "",))
        case "stone":
            return Card(name, (before.far_end,))
        case "plank":
            return Card(name, (number or _shortest_that_reaches(before), before.ahead))
        case "remove":
            return Card(name, (before.behind if is_span(before.behind) else "",))
    return WAIT


def _shortest_that_reaches(outlook: Outlook) -> int:
    """If none does, the longest, for the engine to refuse."""
    numbers = outlook.reserve or PLANK_NUMBERS
    return next((n for n in numbers if plank_length(n) >= outlook.gap), numbers[-1])


def _explain(card: Card, outlook: Outlook, why: Refusal, number: int | None) -> Message:
    """The engine's refusal in a mission's terms, where a pupil never names a place."""
    if card.name == "plank":
        return _explain_plank(outlook, why, number)
    if card.name == "jump":
        return Message("mission.no_landing" if card.choices[0] else "mission.nobody_to_jump")
    if card.name == "move":
        return Message("mission.rival_in_the_way" if outlook.way_ahead else "mission.no_plank")
    if card.name == "remove":
        is_taken = outlook.plank_behind
        return Message("mission.rival_behind" if is_taken else "mission.nothing_behind")
    if outlook.needs_stone:
        return why.message()
    is_island = outlook.far_end in outlook.position.board.islands
    return Message("mission.stone_already" if is_island else "mission.no_island")


def _explain_plank(outlook: Outlook, why: Refusal, number: int | None) -> Message:
    if not is_span(outlook.ahead):
        return Message("mission.no_span")
    if outlook.way_ahead:
        return Message("mission.plank_already")
    if not outlook.reserve:
        return Message("mission.no_planks_left")
    if number and number not in outlook.reserve:
        return Message("mission.plank_not_held", number=number, reserve=outlook.reserve)
    if why.rule is Rule.FITS_NOWHERE:  # which does not say what is wrong with this span
        why = refuse_plank(outlook.position, why.number, outlook.ahead) or why
    if why.rule is Rule.NO_STONE:
        return Message("mission.stone_first")
    if why.rule is Rule.TOO_SHORT and not number:
        return Message("mission.none_reaches", gap=why.gap, length=plank_length(why.number))
    return why.message()
