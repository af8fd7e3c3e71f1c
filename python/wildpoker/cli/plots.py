"""Charts. They need matplotlib, which is an optional extra."""

import importlib
import os
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..errors import WildPokerError
from ..files import write_atomically
from ..text import listing, printable, quote

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from ..odds.equity import Equity

_FORMATS = ("png", "svg", "pdf")
_MOST_BARS = 80
_STANDARD_ERRORS_FOR_95 = 1.96


def check_plot(path: str | None) -> None:
    """Refuses a chart that cannot be drawn, before the work for it is done."""
    if path is None:
        return
    if _format_of(path) not in _FORMATS:
        endings = listing((f".{name}" for name in _FORMATS), "or")
        raise WildPokerError(f"--plot needs a file name that ends in {endings}, not {quote(path)}")
    if not os.path.isdir(os.path.dirname(path) or os.curdir):
        raise WildPokerError(f"--plot: the folder of {printable(path)} does not exist")
    try:
        importlib.import_module("matplotlib")
    except ImportError:
        raise WildPokerError(
            "--plot needs matplotlib, which the extra wildpoker[plot] adds: pip install matplotlib"
        ) from None


def plot_frequencies(path: str, title: str, counts: Mapping[str, int]) -> None:
    """A bar for each kind of hand, on a log scale, since the best are so much rarer."""
    if len(counts) > _MOST_BARS:
        raise WildPokerError(
            f"--plot draws at most {_MOST_BARS} bars, not {len(counts):,}: count --by category"
        )
    total = sum(counts.values())
    shares = [100 * count / total for count in counts.values()]
    figure, axes = _bar_chart(title, list(counts), row_inches=0.33)
    bars = axes.barh(range(len(counts)), shares)
    axes.bar_label(bars, [f"{share:.3g}%" for share in shares], padding=3)
    axes.set(xscale="log", xlim=(min(shares) / 3, max(shares) * 4))
    axes.set(xlabel="Share of all hands (log scale)", ylabel="Hand")
    axes.xaxis.set_major_formatter("{x:g}%")
    axes.minorticks_off()
    _save(figure, path)


def plot_equity(path: str, title: str, seats: Sequence[str], odds: "Equity", split: bool) -> None:
    """A group of bars for each seat. Sampled equities show their 95% intervals."""
    equity = "Equity" if odds.exact else "Equity, with 95% interval"
    series = {equity: odds.equity, "Whole pot": odds.p_scoop}
    if split:
        series |= {"Part of the high": odds.p_high, "Part of the low": odds.p_low}
    figure, axes = _bar_chart(title, seats, row_inches=0.3 * len(series))
    height = 0.8 / len(series)
    margins = [100 * _STANDARD_ERRORS_FOR_95 * error for error in odds.stderr]
    for at, (name, values) in enumerate(series.items()):
        places = [seat - 0.4 + height * (at + 0.5) for seat in range(len(seats))]
        errors = margins if at == 0 and not odds.exact else None
        bars = axes.barh(places, [100 * value for value in values], height, xerr=errors, label=name)
        axes.bar_label(bars, fmt="%.1f%%", padding=3)
    axes.margins(x=0.12)
    axes.set(xlabel="Mean share of the pot, or chance", ylabel="Seat")
    axes.xaxis.set_major_formatter("{x:g}%")
    figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
    _save(figure, path)


def _bar_chart(title: str, labels: Sequence[str], row_inches: float) -> tuple["Figure", "Axes"]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 1.8 + row_inches * len(labels)), layout="constrained")
    # A game's title and a seat's name are the user's text, in which $ must not start a formula.
    figure.suptitle(textwrap.fill(printable(title), 80), parse_math=False)
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _format_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def _save(figure: "Figure", path: str) -> None:
    with write_atomically(path) as file:
        figure.savefig(file, format=_format_of(path), dpi=150)
