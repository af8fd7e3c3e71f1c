"""The points at which a replayed hand may depart from our rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._core import Deal


@dataclass(frozen=True, kw_only=True)
class ReplayPolicy:
    """The defaults depart from nothing.

    Attributes:
        mucked: The seats that give up at the showdown, in order.
        completes_bring_in: Whether the seat that posts the bring-in goes on to bet at once.
        opener: The seat that acts first after the blinds, if it is not the usual one.
        calls_short: Whether a short blind or bring-in is called for only what was posted.
    """

    mucked: tuple[int, ...] = ()
    completes_bring_in: bool = False
    opener: int | None = None
    calls_short: bool = False

    def bring_in_seat(self, deal: Deal, worst: int, with_chips: Sequence[int]) -> int:
        """Who posts the bring-in. `with_chips` runs clockwise from the seat with the worst card."""
        return worst


STRICT = ReplayPolicy()
