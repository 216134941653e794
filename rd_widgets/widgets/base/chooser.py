"""Answering one of the engine's decisions by clicks: what is lit, and what each click comes to."""

from dataclasses import dataclass

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, sentences
from rd_widgets.drawing.highlights import Highlight
from rd_widgets.drawing.theme import WHITE
from rd_widgets.rules import decisions, options
from rd_widgets.rules.cards import Choice
from rd_widgets.rules.decisions import Decision
from rd_widgets.rules.geometry import plank_length
from rd_widgets.rules.names import ends, in_order, is_span, span_name
from rd_widgets.rules.position import Position
from rd_widgets.rules.refusals import Refusal, Rule
from rd_widgets.widgets.base.clicks import Click

Choices = tuple[Choice, ...]


class RefusedError(RiverError):
    """A click that the rules do not allow."""

    def __init__(self, refusal: Refusal, *, by_eye: bool = False) -> None:
        advice = Message("choosing.try_another_gap") if by_eye and refusal.number else None
        super().__init__(sentences(refusal.message(lengths=not by_eye), advice))
        self.refusal = refusal


@dataclass
class Chooser:
    """One decision, with the plank in hand and the end of a span that was clicked first.

    A plank is only held until its span is chosen, so that another can be picked in its place.
    Played `by_eye`, nothing shows where it reaches and picking it is final.
    """

    position: Position
    decision: Decision
    by_eye: bool = False
    held: int = 0
    first_end: str = ""

    def __post_init__(self) -> None:
        self.held = self.held or self.decision.number

    @property
    def takes_point(self) -> bool:
        """Whether any point of the water is an answer, as for a stone on the open side."""
        return self.decision.kind == "island" and self.position.board.is_open

    @property
    def pickable(self) -> tuple[Choice, ...]:
        """The planks that may be picked up now."""
        return tuple(self.decision.options) if self.decision.kind == "number" else ()

    @property
    def fits_nowhere(self) -> bool:
        return bool(self.held) and not self._spans()

    @property
    def nothing_fits(self) -> bool:
        """Whether the plank in hand fits nowhere, and nor would the longest in the reserve."""
        longest = max([self.held, *(n for n in self.pickable if isinstance(n, int))])
        return self.fits_nowhere and not options.plank_spans(self.position, longest)

    @property
    def prompt(self) -> Message:
        """What to do next."""
        if self.takes_point:
            return Message("choosing.click_point")
        if not self.held:
            return Message(f"choosing.ask_{self.decision.kind}")
        if self.first_end:
            return Message("choosing.click_other_end", number=self.held, end=self.first_end)
        if self.by_eye:
            return Message("choosing.click_both_ends", number=self.held)
        if self.fits_nowhere:
            advice = None if self.nothing_fits else Message("choosing.pick_longer")
            return sentences(Message("choosing.fits_nowhere", number=self.held), advice)
        return Message("choosing.click_lit_gap", number=self.held, length=plank_length(self.held))

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        """The options to light."""
        if self.held and self.by_eye:
            places = in_order(self.position.supports)
        elif self.held:
            places = [
                span for span in self._spans() if not self.first_end or self.first_end in ends(span)
            ]
        elif self.decision.kind == "number" or self.takes_point:
            places = []
        else:
            places = in_order(map(str, self.decision.options))
        clicked = (Highlight(self.first_end, WHITE),) if self.first_end else ()
        return (
            *clicked,
            *(Highlight(place, style="option") for place in places if place != self.first_end),
        )

    def pick(self, number: int) -> Choices:
        """Pick up a plank. Returns the choices that are now final, if any."""
        if number not in self.pickable:
            final = Message("choosing.plank_is_final", number=self.held) if self.held else None
            raise RiverError(sentences(final, self.prompt))
        self.held, self.first_end = number, ""
        return (number,) if self.by_eye else ()

    def click(self, click: Click) -> Choices:
        """Take a click. Returns the choices that are now final, or says why there are none."""
        board = self.position.board
        if self.held:
            supports = self.position.supports.keys()
            supported = [span for span in board.spans if supports >= set(ends(span))]
            return self._click_span(click.locate(board, self._lit_spans(), supported, board.spans))
        if self.decision.kind == "number":
            raise RiverError(Message("choosing.pick_plank_first"))
        if self.takes_point:
            return self._checked(self.decision, click.point)
        spans = () if self.decision.kind == "island" else (self.position.planks, board.spans)
        if (place := click.locate(board, *spans)) is None:
            raise RiverError(sentences(Message("choosing.only_water"), self.prompt))
        return self._checked(self.decision, place)

    def _click_span(self, place: str | None) -> Choices:
        first_end, self.first_end = self.first_end, ""
        if place is None:
            raise RiverError(
                sentences(Message("choosing.only_water"), Message("choosing.click_gap_or_ends"))
            )
        if not is_span(place):
            if not first_end or place == first_end:
                self.first_end = "" if first_end else place
                return ()
            place = span_name(first_end, place)
        span = self._checked(self.decision._replace(kind="span", number=self.held), place)
        return span if self.decision.kind == "span" else (self.held, *span)

    def _checked(self, decision: Decision, choice: Choice) -> Choices:
        refusal = decisions.refusal(self.position, decision, choice)
        if refusal is None:
            return (choice,)
        if refusal.rule is Rule.NOT_A_SPACE and choice in self.position.board.islands:
            raise RiverError(Message("choosing.pawn_on_island"))
        raise RefusedError(refusal, by_eye=self.by_eye)

    def _spans(self) -> tuple[str, ...]:
        return options.plank_spans(self.position, self.held)

    def _lit_spans(self) -> tuple[str, ...]:
        return () if self.by_eye else self._spans()
