"""The chips and the stakes of a session."""

from typing import Self

from msgspec import Struct

from ..checks import whole_number
from ..engine.chips.stakes import Stakes, chips


class HostSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The flags that `play` and `serve` share. `chips` is what a player buys at a time."""

    chips: int = 200
    limit: str | None = None
    small_bet: int = 2
    ante: int | None = None

    def checked(self) -> Self:
        whole_number(self.small_bet, "--small-bet", 1)
        whole_number(self.ante or 0, "--ante", 0)
        chips(self.chips, "--chips", 1)
        self.stakes()
        return self

    def stakes(self, limit: str | None = None) -> Stakes:
        """Those of every hand, but for a `limit` that the dealer has named."""
        return Stakes(limit=limit or self.limit, small_bet=self.small_bet, ante=self.ante)
