"""The files of a sitting: the one that keeps it, and the one with the histories of its hands."""

import os
from collections.abc import Sequence
from typing import Any

from ...errors import HistoryError, WildPokerError
from ...files import read_text, write_atomically
from ...history.sections import next_hand_number
from ...history.writing import write_history
from ...play import Play, engine_of
from ...table import Table
from ...text import printable
from .settings import Settings

MAX_HISTORY_BYTES = 50_000_000


def open_sitting(path: str | None, flags: dict[str, Any]) -> tuple[Table, Settings]:
    """The sitting that is saved at `path`, if one is, or else a new one."""
    if path is not None and _has_contents(path):
        table, settings = _load(path)
        settings = settings.with_flags(flags, is_saved=True)
    else:
        settings = Settings().with_flags(flags)
        table = Table(seed=settings.seed)
        for name in settings.players():
            table.join(name, settings.chips)
        table.draw_seats()
    table._sitting.terminal = settings.to_dict()
    return table, settings


def _has_contents(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _load(path: str) -> tuple[Table, Settings]:
    table, name = Table.load(path), printable(path)
    if table._sitting.terminal is None:
        cause = "was not saved by wildpoker play, and bots must not play for its people"
        raise HistoryError(f"{name} {cause}: save to a new file", file=name)
    try:
        settings = Settings.from_dict(table._sitting.terminal)
        if sorted(table.players) != sorted(settings.players()):
            raise HistoryError("its players are not those that sat down")
    except (WildPokerError, TypeError) as error:
        raise HistoryError._around(error, f"{name}: a saved table is broken: ", file=name) from None
    return table, settings


class HistoryFile:
    """A `.phhs` to which hands are added. One that cannot take them is refused at once."""

    def __init__(self, path: str) -> None:
        self._path = path
        text, _ = self._read()
        self._write(text and f"{text}\n")

    def add(self, play: Play, names: Sequence[str], *, may_be_there: bool = False) -> None:
        """Adds the dealer's record of a hand, unless it `may_be_there` and is the last already."""
        (earlier, number), hand = self._read(), write_history(engine_of(play), None, names)
        if not (may_be_there and earlier.endswith(hand.rstrip())):
            self._write(f"{earlier}\n\n[{number}]\n{hand}".lstrip())

    def _read(self) -> tuple[str, int]:
        """The text, and the number of the next hand. Another sitting may add to it too."""
        if not _has_contents(self._path):
            return "", 1
        text = read_text(self._path, MAX_HISTORY_BYTES, HistoryError)
        try:
            return text.rstrip(), next_hand_number(text)
        except HistoryError as error:
            name = printable(self._path)
            raise HistoryError._around(error, f"cannot add hands to {name}: ", file=name) from None

    def _write(self, text: str) -> None:
        # All of it, so that a failure leaves no half of a hand, and the file has one encoding.
        with write_atomically(self._path) as file:
            file.write(text.encode())
