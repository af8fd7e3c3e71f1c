"""Charts of plain data, with matplotlib.

Each draws on `ax` and returns it, or with `None` makes a pyplot figure. Shares, equities and
margins are fractions of 1. Any lines of a title after its first are notes.
"""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cards import RANKS
from ..checks import wrong_type
from ..text import printable
from .optional import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure

STANDARD_ERRORS_FOR_95 = 1.96

_Numbers: TypeAlias = Sequence[float] | NDArray[np.floating[Any]]

# Titles and names are the user's text, in which $ must not start a formula.
PLAIN_TEXT: dict[str, Any] = {"parse_math": False, "usetex": False}
_UNSIZED = "a figure for the chart to size"
_INCHES_WIDE = 8
_TITLE_LETTERS_AN_INCH = 10.5
_LABEL_LETTERS = 36
PERCENT = "{x:g}%"


def blank_figure() -> tuple["Figure", "Axes"]:
    """A figure that needs no pyplot or display, and its axes. The chart on them will size it."""
    require("matplotlib", "a chart")
    from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    figure.set_label(_UNSIZED)
    return figure, figure.add_subplot()


def equity_bars(
    ax: "Axes | None",
    title: str,
    seats: Sequence[str],
    series: Mapping[str, _Numbers],
    margins: _Numbers | None = None,
) -> "Axes":
    """A bar of each series for each seat. `margins` give the first series its 95% intervals."""
    ax = bar_axes(ax, title, seats, row_inches=0.15 + 0.25 * len(series), more_inches=0.5)
    height, names = 0.8 / len(series), list(series)
    tops = np.arange(len(seats)) - 0.4
    groups = [
        _bars(ax, tops + height * (at + 0.5), values, height, None if at else margins)
        for at, values in enumerate(series.values())
    ]
    if margins is not None:
        names[0] += ", with 95% interval"
    ax.set(xlabel="Mean share of the pot, or chance", ylabel="Seat")
    legend_below(ax, groups, names)
    return ax


def frequency_bars(ax: "Axes | None", title: str, counts: Mapping[str, int]) -> "Axes":
    """A bar for each kind of hand, on a log scale, since the best are so much rarer."""
    total = sum(counts.values())
    shares = [100 * count / total for count in counts.values()]
    ax = bar_axes(ax, title, list(counts))
    bars = ax.barh(range(len(counts)), shares)
    ax.bar_label(bars, [f"{share:.3g}%" for share in shares], padding=3)
    ax.set(xscale="log", xlim=(min(filter(None, shares)) / 3, max(shares) * 4))
    ax.set(xlabel="Share of all hands (log scale)", ylabel="Hand")
    ax.xaxis.set_major_formatter(PERCENT)
    ax.minorticks_off()
    return ax


def share_bars(
    ax: "Axes | None", title: str, contests: Mapping[str, Mapping[str, float]]
) -> "Axes":
    """A bar for each kind of hand, below the name of its contest."""
    labels = [label for name, shares in contests.items() for label in (name, *shares)]
    ax, heading = bar_axes(ax, title, labels, row_inches=0.28), 0
    for shares in contests.values():
        ax.get_yticklabels()[heading].set_fontweight("bold")
        _bars(ax, heading + 1 + np.arange(len(shares)), list(shares.values()), digits=2)
        heading += 1 + len(shares)
    ax.set(xlabel="Share of deals")
    return ax


def return_bars(ax: "Axes | None", title: str, parts: Mapping[str, float]) -> "Axes":
    """A bar for each line of a pay table."""
    ax = bar_axes(ax, title, list(parts))
    _bars(ax, np.arange(len(parts)), list(parts.values()), digits=2)
    ax.set(xlabel="Part of the return, as a share of the stake", ylabel="Line")
    return ax


def start_bars(
    ax: "Axes | None",
    title: str,
    labels: Sequence[str],
    equities: _Numbers,
    margins: _Numbers,
    even: float,
) -> "Axes":
    """The first starting hands, as many as have labels, with a line at the `even` share."""
    ax, n = bar_axes(ax, title, labels, row_inches=0.28, more_inches=0.3), len(labels)
    _bars(ax, np.arange(n), equities[:n], margins=margins[:n])
    line = ax.axvline(100 * even, color="C1", linestyle="--")
    of_all = f": the best {n} of {len(equities):,}" * (n < len(equities))
    ax.set(xlabel="Equity, with 95% interval", ylabel=f"Starting hand{of_all}")
    legend_below(ax, [line], [f"Even share, {even:.1%}"])
    return ax


def start_grid(
    ax: "Axes | None",
    title: str,
    equities: ArrayLike,
    extra: Mapping[str, float] | None = None,
    has_an_up_card: bool = False,
) -> "Axes":
    """The 13 x 13 two-card hands, aces first and suited above the diagonal.

    NaN is left blank, and a rank that has nothing else is left out.
    If a hand `has_an_up_card`, that gives its column, and its down card gives its row.
    The `extra` hands, which have no place in it, follow in rows below.
    """
    extra, grid = extra or {}, np.asarray(equities)
    is_blank = np.isnan(grid)
    is_shown = ~(is_blank.all(0) & is_blank.all(1)) | is_blank.all()
    ranks = [rank for rank, shown in zip(RANKS[::-1], is_shown, strict=True) if shown]
    side = len(ranks)
    n_rows = side + -(-len(extra) // side)
    cells = np.full((n_rows, side), np.nan)
    cells[:side] = grid[is_shown][:, is_shown]
    cells[side:].flat[: len(extra)] = list(extra.values())
    cells *= 100
    names = grid_names(ranks)
    if has_an_up_card:
        names = [f"({down}) {up}" for down in ranks for up in ranks]
    ax = titled(ax, title, 0.4 + 6.5 * n_rows / side)
    # A thin blank row sets the extra hands apart.
    edges = [*range(side + 1), *(np.arange(side, n_rows + 1) + 0.3 * bool(extra))]
    spaced = np.insert(cells, side, np.nan, axis=0)
    mesh = ax.pcolormesh(range(side + 1), edges, spaced, cmap="viridis")
    ax.set_ylim(edges[-1], 0)
    ax.set_axis_off()
    ax.figure.colorbar(mesh, ax=ax, label="Equity", format=PERCENT, fraction=0.04, pad=0.02)
    points = 72 / ax.figure.dpi
    wide, high = points * ax.bbox.width / side, points * ax.bbox.height / n_rows
    for at, name in enumerate([*names, *map(printable, extra)]):
        row, column = divmod(at, side)
        if not np.isnan(value := cells[row, column]):
            ax.text(
                column + 0.5,
                edges[row + (row >= side)] + 0.5,
                f"{name}\n{value:.1f}%",
                color=_ink_on(mesh.cmap(mesh.norm(value))),
                size=min(high / 3, 1.35 * wide / max(len(name), 5)),
                ha="center",
                va="center",
                **PLAIN_TEXT,
            )
    return ax


def grid_names(ranks: Sequence[str]) -> list[str]:
    """The two-card hands of some ranks, row by row, with the suited ones above the diagonal."""
    return [
        ranks[min(row, column)] + ranks[max(row, column)] + ("", "s", "o")[np.sign(column - row)]
        for row, column in np.ndindex(len(ranks), len(ranks))
    ]


def _ink_on(colour: ArrayLike) -> str:
    """Black or white, whichever has more contrast by the luminance of WCAG."""
    light = ((np.array(colour)[:3] + 0.055) / 1.055) ** 2.4
    return "black" if light @ (0.2126, 0.7152, 0.0722) > 0.179 else "white"


def titled(ax: "Axes | None", title: str, inches_high: float) -> "Axes":
    """The axes to draw on. A figure that the caller made keeps its size and its own title."""
    require("matplotlib", "a chart")
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise wrong_type("ax", "a matplotlib Axes or None", ax)
    elif ax.figure.get_label() != _UNSIZED:
        ax.set_title(_wrapped(title, ax.bbox.width / ax.figure.dpi), size=11, **PLAIN_TEXT)
        return ax
    figure, text = ax.figure, _wrapped(title, _INCHES_WIDE)
    assert isinstance(figure, Figure), "it was made here, and is no subfigure"
    figure.set_label("")
    figure.set_size_inches(_INCHES_WIDE, inches_high + 0.2 * (1 + text.count("\n")))
    figure.suptitle(text, size=11, **PLAIN_TEXT)
    return ax


def _wrapped(title: str, inches: float) -> str:
    width = max(_LABEL_LETTERS, int(inches * _TITLE_LETTERS_AN_INCH))
    return "\n".join(textwrap.fill(printable(line), width) for line in title.split("\n"))


def bar_axes(
    ax: "Axes | None",
    title: str,
    labels: Sequence[str],
    row_inches: float = 0.33,
    more_inches: float = 0,
) -> "Axes":
    texts = [textwrap.fill(printable(label), _LABEL_LETTERS) for label in labels]
    row_inches = max([row_inches, *(0.18 * (1 + text.count("\n")) for text in texts)])
    ax = titled(ax, title, 1.1 + more_inches + row_inches * len(labels))
    ax.set_yticks(range(len(labels)), texts, **PLAIN_TEXT)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _bars(
    ax: "Axes",
    places: ArrayLike,
    shares: _Numbers,
    height: float = 0.8,
    margins: _Numbers | None = None,
    digits: int = 1,
) -> object:
    # An interval stops where a share must, at none of the pot or all of it.
    room = np.array([shares, np.subtract(1, shares)]).clip(0)
    errors = None if margins is None else 100 * np.minimum(margins, room)
    ink = ax.xaxis.label.get_color()  # The default is black, even in a dark style.
    bars = ax.barh(places, np.multiply(100, shares), height, xerr=errors, ecolor=ink)
    ax.bar_label(bars, fmt=f"%.{digits}f%%", padding=3)
    ax.margins(x=0.14)
    ax.xaxis.set_major_formatter(PERCENT)
    return bars


def legend_below(
    ax: "Axes", handles: Iterable[Any], names: Sequence[str], gap: float = 3.5, columns: int = 2
) -> None:
    """Below the axis and its label, where it hides no bar. The `gap` is in lines of text."""
    legend = ax.legend(
        handles,
        [printable(name) for name in names],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=gap,
        ncols=columns,
        frameon=False,
    )
    for text in legend.get_texts():
        text.set(**PLAIN_TEXT)
