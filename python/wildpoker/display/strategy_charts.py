"""Charts of a strategy, coloured by action.

Each takes some groups of hands by name, with a weight and the chance of each action.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ..cards import RANKS
from .charts import PERCENT, PLAIN_TEXT, bar_axes, grid_names, legend_below, titled

if TYPE_CHECKING:
    from .charts import Axes

Groups: TypeAlias = Mapping[str, tuple[float, Sequence[float]]]

_JOKER = "X"
# Light enough for black text, and apart for those who confuse red with green.
_COLOURS = {"fold": "#8fb8e0", "check": "#bfe6cf", "call": "#bfe6cf", "freeze": "#d9b8e6"}
_SHADES_OF_WAGERS = 0.38, 0.72
_EMPTY_CELL = "#f2f2f2"
_GAP_BEFORE_JOKERS = 0.3


def strategy_grid(ax: "Axes | None", title: str, actions: Sequence[str], cells: Groups) -> "Axes":
    """The 13 x 13 two-card hands, with a column beside them for those with a joker, as `XA`.

    A cell is filled as high as its weight is, beside the heaviest's.
    """
    side = len(RANKS)
    places: dict[str, tuple[float, float]] = {
        name: (at % side, at // side) for at, name in enumerate(grid_names(RANKS[::-1]))
    }
    if any(name.startswith(_JOKER) for name in cells):
        others = enumerate(RANKS[::-1] + _JOKER)
        places |= {_JOKER + other: (side + _GAP_BEFORE_JOKERS, row) for row, other in others}
    ax = titled(ax, title, 7.6)
    left, top = np.transpose(list(places.values()))
    ax.bar(left, 1, 1, top, align="edge", color=_EMPTY_CELL)
    weights, strategy = zip(*(cells.get(it, (0, [0] * len(actions))) for it in places), strict=True)
    heights, start, bars = np.divide(weights, max(weights) or 1), left, []
    for colour, widths in zip(_colours(actions), np.transpose(strategy), strict=True):
        bars.append(ax.bar(start, -heights, widths, top + 1, align="edge", color=colour, lw=0))
        start = start + widths
    ax.bar(left, 1, 1, top, align="edge", fill=False, edgecolor="white")
    ax.set(xlim=(0, left.max() + 1), ylim=(top.max() + 1, 0))
    ax.set_axis_off()
    size = 72 / ax.figure.dpi * ax.bbox.width / side / 3.4
    for name, (column, row) in places.items():
        ink = "black" if name in cells else "#999999"
        style: dict[str, Any] = {"color": ink, "size": size, "ha": "center", "va": "center"}
        ax.text(column + 0.5, row + 0.5, name, **style, **PLAIN_TEXT)
    legend_below(ax, bars, actions, gap=0.3, columns=5)
    return ax


def strategy_bars(ax: "Axes | None", title: str, actions: Sequence[str], kinds: Groups) -> "Axes":
    """A bar for each kind of hand, whose label has its share of the range."""
    labels = [f"{name} ({weight:.1%})" for name, (weight, _) in kinds.items()]
    ax = bar_axes(ax, title, labels, row_inches=0.28, more_inches=0.5)
    strategy = 100 * np.transpose([chances for _, chances in kinds.values()])
    starts = strategy.cumsum(axis=0) - strategy
    bars = [
        ax.barh(range(len(kinds)), widths, left=start, color=colour)
        for colour, widths, start in zip(_colours(actions), strategy, starts, strict=True)
    ]
    ax.set(xlim=(0, 100), xlabel="How often each action is taken", ylabel="Hand (share of range)")
    ax.xaxis.set_major_formatter(PERCENT)
    legend_below(ax, bars, actions, columns=4)
    return ax


def _colours(actions: Sequence[str]) -> list[Any]:
    """A larger bet or raise is a darker red."""
    from matplotlib import colormaps

    n_wagers = sum(action not in _COLOURS for action in actions)
    least, most = _SHADES_OF_WAGERS
    shades = np.linspace(least, most, n_wagers) if n_wagers > 1 else [(least + most) / 2]
    reds = iter(colormaps["OrRd"](shades).tolist())
    return [_COLOURS.get(action) or tuple(next(reds)) for action in actions]
