"""The hand in progress at a table, and the clock that may be called on a player."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from ..engine.actions import Action
from ..engine.engine import Engine
from ..errors import IllegalActionError
from ..play import Play, atomic


class _Call(NamedTuple):
    seat: int
    moves: int  # how many had been made when time was called
    deadline: float


class HandInProgress(Play):
    """A `Play` at a table, whose lock it shares. It refuses an action once time has run out."""

    __slots__ = ("_call", "_dealer", "_now", "_seats")

    def __init__(
        self,
        engine: Engine,
        seats: tuple[str, ...],
        dealer: str,
        now: Callable[[], float],
        lock: "threading.RLock",
    ) -> None:
        self._engine, self._lock = engine, lock
        self._seats, self._dealer, self._now = seats, dealer, now
        self._call: _Call | None = None

    def _start_clock(self, seconds: float) -> None:
        """Calls time on the seat to act, until it does."""
        if (seat := self.to_act) is None:
            raise IllegalActionError("the hand is over, so there is nobody to call time on")
        self._call = _Call(seat, len(self._engine.moves), self._now() + seconds)

    def _time_left(self) -> float | None:
        """The seconds left, or `None` if the clock is not running."""
        if (call := self._call) is None or call.seat != self.to_act:
            return None
        # Another seat's forfeit is a move too, but does not stop this one's clock.
        if any(action for _, action in self._engine.moves[call.moves :]):
            return None
        return max(call.deadline - self._now(), 0.0)

    @atomic
    def apply(self, action: Action | str, *, seat: int | None = None) -> None:
        if self._time_left() == 0:
            raise IllegalActionError(
                f"seat {self.to_act}'s time has run out, so no action is legal until the table's "
                "check_clock() has taken the dead hand away"
            )
        super().apply(action, seat=seat)
