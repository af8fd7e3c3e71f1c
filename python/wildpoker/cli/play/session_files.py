"""The files of a session: the one that keeps it, and the one with the histories of its hands.

Two files cannot be replaced at once. So a hand enters the ledger and the list of unwritten hands in
one save, and leaves that list only when the history has it.
"""

import os
from typing import Any

from msgspec import to_builtins

from ...engine.chips.stakes import Stakes
from ...errors import HistoryError, WildPokerError
from ...files import read_text, replacing
from ...files.locks import locked
from ...history.sections import next_hand_number
from ...history.writing import write_history
from ...host.host import HandAtTable, Host, Roster
from ...table import Table, saved_session
from ...text import printable
from .settings import Settings, UnwrittenHand

MAX_HISTORY_BYTES = 50_000_000
# Some dozens of times the length of an ordinary hand.
_ROOM_FOR_A_HAND = 100_000
_SECONDS_TO_WAIT_FOR_HISTORY = 30


class SessionFiles:
    """The session saved at `path`, or else a new one. The caller holds the lock of that file.

    A file that cannot be used is refused at once.
    """

    def __init__(self, path: str | None, history: str | None, flags: dict[str, Any]) -> None:
        self.path, self.history = path, history
        if history is not None:
            _read_history(history)  # Another kind of file may stay locked, so do not wait for it.
        if path is not None and _has_contents(path):
            table, saved = _load(path)
            self.settings = saved.with_flags(flags, is_saved=True)
        else:
            self.settings = Settings().with_flags(flags)
            table = _new_table(self.settings)
        self.host = Host(table, self.settings, Roster(bots=self.settings.players()[1:]))
        self.unwritten = self.settings.unwritten
        self._terminal = self.settings.to_dict()
        self.write_history()
        self.save()

    def save(self) -> None:
        """Writes the session, if it has a file."""
        if self.path is not None:
            session = self.host.table._session
            session.terminal = self._terminal | {"unwritten": to_builtins(self.unwritten)}
            with replacing(self.path) as file:
                file.write(saved_session.encode(session))

    def go_back_to_saved(self) -> None:
        """Drops whatever a fault or a Ctrl-C has left half done."""
        if self.path is not None and _has_contents(self.path):
            self.host.table, saved = _load(self.path)
            self.unwritten = saved.unwritten

    def finish(self, hand: HandAtTable) -> None:
        """Records and saves a hand that has ended."""
        text = self.settings.history and write_history(hand.play._engine, None, hand.names)
        self.host.finish()
        if text:
            self.unwritten.append(UnwrittenHand(text))
        self.save()

    def check_room(self) -> None:
        """Refuses to deal a hand that the history could not take."""
        if self.history is not None and _has_contents(self.history):
            _check_not_full(self.history, os.path.getsize(self.history) + _ROOM_FOR_A_HAND)

    def write_history(self) -> None:
        """Adds the unwritten hands that the history lacks. Another session may add to it too."""
        if self.history is None:
            return
        with locked(self.history, _SECONDS_TO_WAIT_FOR_HISTORY):
            text, number = _read_history(self.history)
            missing = [it for it in self.unwritten if not (it.number and _section(it) in text)]
            for hand in missing:
                hand.number, number = number, number + 1
            text = "\n\n".join([text.rstrip(), *map(_section, missing)]).lstrip()
            data = (text and f"{text}\n").encode()
            _check_not_full(self.history, len(data))
            if missing:
                self.save()  # With their numbers, by which they are found after a crash.
            # All of it, so that a failure leaves no half of a hand, and the file has one encoding.
            with replacing(self.history) as file:
                file.write(data)
        if self.unwritten:
            self.unwritten = []
            self.save()


def _has_contents(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _new_table(settings: Settings) -> Table:
    table = Table(Stakes(), seed=settings.seed)
    for name in settings.players():
        table.join(name, settings.chips)
    table.draw_seats()
    return table


def _load(path: str) -> tuple[Table, Settings]:
    table, name = Table.load(path), printable(path)
    if table._session.terminal is None:
        cause = "was not saved by wildpoker play, and bots must not play for its people"
        raise HistoryError(f"{name} {cause}: save to a new file", file=name)
    try:
        settings = Settings.from_dict(table._session.terminal)
        if sorted(table.players) != sorted(settings.players()):
            raise HistoryError("its players are not those that sat down")
    except (WildPokerError, TypeError) as error:
        raise HistoryError._around(error, f"{name}: a saved table is broken: ", file=name) from None
    return table, settings


def _read_history(path: str) -> tuple[str, int]:
    """The text, and the number of the next hand."""
    if not _has_contents(path):
        return "", 1
    _check_not_full(path, os.path.getsize(path))
    text, name = read_text(path, MAX_HISTORY_BYTES, HistoryError), printable(path)
    try:
        return text, next_hand_number(text)
    except HistoryError as error:
        raise HistoryError._around(error, f"cannot add hands to {name}: ", file=name) from None


def _check_not_full(path: str, size: int) -> None:
    if size > MAX_HISTORY_BYTES:
        name, limit = printable(path), f"the limit is {MAX_HISTORY_BYTES:,} bytes"
        raise HistoryError(f"{name} is full ({limit}): give --history a new file", file=name)


def _section(hand: UnwrittenHand) -> str:
    return f"[{hand.number}]\n{hand.text.rstrip()}"
