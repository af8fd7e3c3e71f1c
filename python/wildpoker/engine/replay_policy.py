"""The points at which a replayed hand may depart from our rules."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ReplayPolicy:
    """The defaults depart from nothing.

    Attributes:
        mucked: The seats that give up at the showdown, in order.
        bring_in: The seat that posts the bring-in, which is believed if its up card is unknown.
        completes_bring_in: Whether the seat that posts the bring-in goes on to bet at once.
        opener: The seat that acts first after the blinds, if it is not the usual one.
        calls_short: Whether a short blind or bring-in is called for only what was posted.
        lenient: Whether to allow what card rooms and PokerKit do, and our rules do not.
    """

    mucked: tuple[int, ...] = ()
    bring_in: int | None = None
    completes_bring_in: bool = False
    opener: int | None = None
    calls_short: bool = False
    lenient: bool = False


STRICT = ReplayPolicy()
