"""Bar charts, such as that of win rates, with a whisker for each confidence interval."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import escape

from rd_widgets.common.text import Message, say
from rd_widgets.drawing.theme import FONT, INK, PAPER, SCREEN, WHITE

_WIDTH, _TOP, _ROW = 760, 34, 28
_LEFT, _SPAN = 170, 330  # where 0% is, and how far from it 100% is
_LONGEST_NAME = 20


class Bar(NamedTuple):
    """One bot's line of the standings."""

    name: str
    wins: int
    games: int
    low: float
    high: float

    @property
    def figures(self) -> Message:
        """The numbers that go beside the name."""
        _, wins, games, low, high = self
        rate = wins / games
        return Message("tournament.figures", rate=rate, low=low, high=high, wins=wins, games=games)


class ChartRow(NamedTuple):
    """A bar and its whisker, as parts of the scale from 0 to 1."""

    name: str
    end: float
    low: float
    high: float
    figures: Message
    paint: str = SCREEN.water


def in_words(bars: Sequence[Bar]) -> str:
    """The chart, for whoever cannot see it."""
    each = (say("tournament.bar_in_words", name=bar.name, figures=bar.figures) for bar in bars)
    return say("tournament.chart_in_words", bars="; ".join(each))


def chart_svg(bars: Sequence[Bar]) -> str:
    """The chart. It brings its own paper, so it reads in light and dark themes alike."""
    rows = [ChartRow(b.name, b.wins / b.games, b.low, b.high, b.figures) for b in bars]
    ticks = [f"{quarter / 4:.0%}" for quarter in range(5)]
    return rows_svg(say("tournament.win_rate"), ticks, rows, in_words(bars))


def rows_svg(
    title: str, ticks: Sequence[str], rows: Sequence[ChartRow], spoken: str, mark: float = 0
) -> str:
    """Bars under evenly spaced `ticks`, with a dashed line at any `mark` along the scale."""
    height = _TOP + _ROW * len(rows) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'style="max-width:100%;height:auto" role="img" aria-label="{escape(spoken)}" '
        f'font-family="{FONT}" font-size="13" fill="{INK}">',
        f'<rect width="{_WIDTH}" height="{height}" rx="8" fill="{WHITE}"/>',
        _text(_LEFT - 20, 20, title, "end"),
    ]
    for index, tick in enumerate(ticks):
        x = _x(index / (len(ticks) - 1))
        parts.append(f'<path d="M{x} {_TOP - 6}V{height - 8}" stroke="{PAPER.ripple}"/>')
        parts.append(_text(x, 20, tick, "middle"))
    for index, row in enumerate(rows):
        parts += _row(row, _TOP + _ROW * index + _ROW // 2)
    if mark:
        line = f"M{_x(mark)} {_TOP - 6}V{height - 8}"
        parts.append(f'<path d="{line}" stroke="{INK}" stroke-dasharray="3"/>')
    return "".join([*parts, "</svg>"])


def _row(bar: ChartRow, y: int) -> list[str]:
    name = bar.name if len(bar.name) <= _LONGEST_NAME else bar.name[: _LONGEST_NAME - 1] + "…"
    low, end, high = _x(bar.low), _x(bar.end), _x(bar.high)
    return [
        _text(_LEFT - 10, y + 4, name, "end"),
        f'<path d="M{_LEFT} {y}H{end}" stroke="{bar.paint}" stroke-width="18"/>',
        f'<path d="M{low} {y - 5}v10m0 -5H{high}m0 -5v10" stroke="{INK}" fill="none"/>',
        _text(_LEFT + _SPAN + 14, y + 4, str(bar.figures), "start"),
    ]


def _x(rate: float) -> float:
    return round(_LEFT + _SPAN * rate, 1)


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
