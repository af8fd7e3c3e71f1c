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


class HandInProgress:
    """A play, with the names of its `seats` and of its `dealer`. It shares its table's lock."""

    def __init__(
        self,
        engine: Engine,
        seats: tuple[str, ...],
        dealer: str,
        now: Callable[[], float],
        lock: "threading.RLock",
    ) -> None:
        self.engine, self.seats, self.dealer, self._now = engine, seats, dealer, now
        self._call: _Call | None = None
        self.play = TimedPlay(self, lock)

    def start_clock(self, seconds: float) -> None:
        """Calls time on the seat to act, until it does."""
        engine = self.engine
        if engine.decision is None:
            raise IllegalActionError("the hand is over, so there is nobody to call time on")
        self._call = _Call(engine.decision.seat, len(engine.moves), self._now() + seconds)

    def time_left(self) -> float | None:
        """The seconds left, or `None` if the clock is not running."""
        call, decision = self._call, self.engine.decision
        if call is None or decision is None or decision.seat != call.seat:
            return None
        # Another seat's forfeit is a move too, but does not stop this one's clock.
        if any(action for _, action in self.engine.moves[call.moves :]):
            return None
        return max(call.deadline - self._now(), 0.0)


class TimedPlay(Play):
    """A `Play` that refuses an action made after the player's time has run out."""

    __slots__ = ("_hand",)

    def __init__(self, hand: HandInProgress, lock: "threading.RLock") -> None:
        self._engine, self._hand, self._lock = hand.engine, hand, lock

    @atomic
    def apply(self, action: Action | str, *, seat: int | None = None) -> None:
        if self._hand.time_left() == 0:
            raise IllegalActionError(
                f"seat {self.to_act}'s time has run out, so no action is legal until the table's "
                "check_clock() has taken the dead hand away"
            )
        super().apply(action, seat=seat)
