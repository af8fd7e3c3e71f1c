"""Charts as files, which need the optional matplotlib, and showing a result that has one."""

import importlib
import os
from collections.abc import Callable
from typing import Any

from ..display import charts
from ..errors import WildPokerError
from ..files import write_atomically
from ..text import listing, printable, quote
from .terminal import show, show_json

_FORMATS = ("png", "svg", "pdf")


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


def show_result(result: Any, plot: str | None, as_json: bool) -> None:
    """Saves its chart, if there is a file for one, and prints it."""
    if plot is not None:
        save_chart(plot, result.plot)
    if as_json:
        show_json(result.to_dict())
    else:
        show(str(result))


def save_chart(path: str, draw: Callable[["charts.Axes"], object]) -> None:
    """Writes the chart that `draw` puts on some axes, at the size that the chart chooses."""
    figure, axes = charts.blank_figure()
    draw(axes)
    with write_atomically(path) as file:
        figure.savefig(file, format=_format_of(path), dpi=150)


def _format_of(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()
