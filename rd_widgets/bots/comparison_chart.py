"""One measure of bots' games under two sets of rules, as a chart."""

from math import ceil

from rd_widgets.bots.chart import ChartRow, rows_svg
from rd_widgets.bots.comparison import Estimate
from rd_widgets.common.text import Message, say, sentences
from rd_widgets.drawing.theme import SCREEN, WHAT_IF_BAR

_QUARTERS = range(5)


def measure_svg(measure: str, pair: tuple[Estimate, Estimate], seats: int) -> str:
    """The first player's share has a line where it would be with no advantage."""
    if measure == "length":
        top = 4 * ceil(max(each.high for each in pair) / 4)
        ticks = [str(top * quarter // 4) for quarter in _QUARTERS]
    else:
        top, ticks = 1, [f"{quarter / 4:.0%}" for quarter in _QUARTERS]
    names = say("what_if.old_rules"), say("what_if.new_rules")
    rows = [
        ChartRow(name, (value or 0) / top, low / top, high / top, _figures(measure, each), paint)
        for name, each, paint in zip(names, pair, (SCREEN.water, WHAT_IF_BAR), strict=True)
        for value, low, high in [each]
    ]
    title = say(f"what_if.chart_{measure}")
    told = (Message("what_if.row_in_words", name=row.name, figures=row.figures) for row in rows)
    spoken = say("what_if.spoken_chart", title=title, rows=sentences(*told))
    return rows_svg(title, ticks, rows, spoken, mark=1 / seats if measure == "first" else 0)


def _figures(measure: str, estimate: Estimate) -> Message:
    value, low, high = estimate
    if value is None:
        return Message("what_if.nobody_won")
    id = "what_if.rounds_figures" if measure == "length" else "what_if.share_figures"
    return Message(id, value=value, low=low, high=high)
