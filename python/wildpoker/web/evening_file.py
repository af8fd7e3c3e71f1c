"""The file of an evening: an SQLite database, so that a save costs the same after any hand."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator

from msgspec import MsgspecError, json

from ..errors import HistoryError, WildPokerError
from ..files.locks import IN_USE, is_replaceable
from ..host.host import HandAtTable
from ..play import Play
from ..text import printable
from . import saved_evening
from .evening import Evening

_APPLICATION_ID = int.from_bytes(b"wpkr")
_OWNER_ONLY = 0o600
_NOT_AN_EVENING = "it was not saved by wildpoker serve: give --save another file"
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE evening (id INTEGER PRIMARY KEY, saved TEXT);
    CREATE TABLE hands (number INTEGER PRIMARY KEY, names TEXT, dealer TEXT, play TEXT);
"""


class EveningFile:
    """It is locked until it is closed. A file of any other kind is refused, and left as it is."""

    def __init__(self, path: str) -> None:
        self.name = printable(path)
        if not is_replaceable(path):
            raise HistoryError(f"{self.name} is not an ordinary file", file=self.name)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, _OWNER_ONLY))
        self._path, self._opened = path, os.stat(path)
        with self._naming():
            # An absolute path, since some names mean something else to SQLite.
            self._database = sqlite3.connect(os.path.abspath(path), timeout=0)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        database, path = self._database, self._path
        (owner,) = database.execute("PRAGMA application_id").fetchone()
        is_new = not os.path.getsize(path)
        if not is_new and owner != _APPLICATION_ID:
            raise HistoryError(_NOT_AN_EVENING)
        os.chmod(path, _OWNER_ONLY)  # Before any write, since the journal gets the same mode.
        # In kilobytes. By default it would fill with megabytes of hands that nobody reads.
        database.execute("PRAGMA cache_size = -64")
        schema = _SCHEMA if is_new else ""
        database.executescript(f"PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; {schema} COMMIT")

    def close(self) -> None:
        self._database.close()

    def load(self) -> Evening | None:
        """The evening, or `None` if the file is new."""
        with self._naming():
            if (row := self._database.execute("SELECT saved FROM evening").fetchone()) is None:
                return None
            evening = saved_evening.load(row[0])
        evening.last = self.hand(evening.host.table.hands_played)
        return evening

    def save(self, evening: Evening) -> None:
        """Writes it with its unsaved hands, all or nothing, and waits for the disk."""
        hands = [
            (it.number, json.encode(it.names).decode(), it.dealer, it.play.to_json())
            for it in evening.unsaved
        ]
        with self._naming(), self._database as database:
            database.executemany("REPLACE INTO hands VALUES (?, ?, ?, ?)", hands)
            database.execute("REPLACE INTO evening VALUES (1, ?)", [saved_evening.dump(evening)])
        evening.unsaved.clear()
        # SQLite goes on writing to a file that has no name any more.
        if not (os.path.exists(self._path) and os.path.samestat(os.stat(self._path), self._opened)):
            raise HistoryError(f"{self.name} has been moved or deleted", file=self.name)

    def hand(self, number: int) -> HandAtTable | None:
        """A finished hand, by its number from 1."""
        with self._naming():
            query = "SELECT names, dealer, play FROM hands WHERE number = ?"
            if (row := self._database.execute(query, [number]).fetchone()) is None:
                return None
            names = json.decode(row[0], type=tuple[str, ...])
            play = Play.from_json(row[2])
            if len(names) != len(play.stacks) or not play.over:
                raise HistoryError(f"hand {number} is broken")
            return HandAtTable(number, names, str(row[1]), play)

    @contextlib.contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, MsgspecError, WildPokerError, TypeError) as error:
            causes = {"SQLITE_BUSY": IN_USE, "SQLITE_NOTADB": _NOT_AN_EVENING}
            cause = causes.get(getattr(error, "sqlite_errorname", ""), printable(str(error)))
            raise HistoryError(f"{self.name}: {cause}", file=self.name) from None
