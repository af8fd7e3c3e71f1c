"""What a history says of a hand, other than its stakes and its players' decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..._core import Deal
from ...cards import UNKNOWN
from ...engine.replay_policy import ReplayPolicy


@dataclass(frozen=True, kw_only=True)
class HandRecord(ReplayPolicy):
    """Any card may be `UNKNOWN`.

    Attributes:
        dealt: The cards for each seat, the `BOARD` and the `TABLE`, in the order dealt.
        shown: The cards that seats show at the end.
        bring_in: The seat that posts the bring-in, which is believed if its up card is unknown.
        lenient: Whether to allow what card rooms and PokerKit do, and our rules do not.
    """

    dealt: Mapping[int, bytes]
    shown: Mapping[int, bytes]
    bring_in: int | None
    lenient: bool

    def bring_in_seat(self, deal: Deal, worst: int, with_chips: Sequence[int]) -> int:
        named = self.bring_in
        if named is None or not deal.is_in(named):
            return worst
        # In a card room it passes clockwise from a player whom the ante put all in.
        has_passed = self.lenient and named in with_chips[:1]
        return named if has_passed or UNKNOWN in deal.up(named) else worst
