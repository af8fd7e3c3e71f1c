"""The rules of a session that hold for every hand."""

import math
import numbers
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal, InvalidOperation
from typing import TypeAlias

from ..checks import flag, one_of, wrong_type
from ..engine.chips.stakes import Stakes, antes_of, chips
from ..engine.config import stakes_for
from ..errors import RulesError
from ..game import Variant
from ..text import quote

CashLike: TypeAlias = Decimal | int | float | str

_MOST_SECONDS = 10**15
_MOST_CASH = 10**9
_MOST_PLACES = 8


class TableSettings:
    """`Table`'s arguments, checked. Times are in seconds."""

    def __init__(
        self,
        stakes: Stakes | None,
        tap_out: str,
        dealer_antes: bool,
        hourly: int,
        chip_value: CashLike | None,
        clock: float | timedelta,
        ends_at: float | datetime | None,
    ) -> None:
        if not isinstance(stakes, Stakes | None):
            raise wrong_type("stakes", "a Stakes", stakes)
        if isinstance(clock, timedelta):
            clock = clock.total_seconds()
        if isinstance(ends_at, datetime):
            ends_at = ends_at.timestamp()
        self.stakes = stakes
        self.tap_out = one_of(tap_out, "tap_out", ("table-stakes", "freeze-out", "once"))
        self.dealer_antes = flag(dealer_antes, "dealer_antes")
        self.hourly = chips(hourly, "hourly")
        self.chip_value = None if chip_value is None else read_chip_value(chip_value)
        self.clock = seconds(clock, "clock")
        self.ends_at = None if ends_at is None else seconds(ends_at, "ends_at")
        _check_one_charge(stakes, self.hourly)
        if self.clock <= 0:
            raise RulesError(f"clock must be more than 0 seconds, not {self.clock:g}")

    def stakes_of_hand(self, game: Variant, stakes: Stakes | None, players: int) -> Stakes:
        """The stakes of one hand: those given, or else the table's."""
        fitted = stakes_for(game, self.stakes if stakes is None else stakes, players)
        _check_one_charge(fitted, self.hourly)
        if not self.dealer_antes or not fitted.ante:
            return fitted
        total = sum(antes_of(fitted, players))
        return replace(fitted, ante=(*[0] * (players - 1), total))


def seconds(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number of seconds", value)
    if abs(value) > _MOST_SECONDS or math.isnan(value):  # type: ignore[operator]
        raise RulesError(f"{name} must be a number of seconds below 10**15")
    return float(value)


def _check_one_charge(stakes: Stakes | None, hourly: int) -> None:
    if hourly and stakes is not None and stakes.rake is not None:
        raise RulesError("a table takes a rake or charges by the hour, not both")


def read_chip_value(value: CashLike) -> Decimal:
    """The cash value of one white chip. A float is read as it prints, so 0.1 is a tenth."""
    if isinstance(value, bool) or not isinstance(value, CashLike):
        raise wrong_type("chip_value", "a number or its text", value)
    try:
        cash = Decimal(str(value) if isinstance(value, float) else value)
    except InvalidOperation:
        raise RulesError(f"chip_value must be a number such as 0.25, not {quote(value)}") from None
    if not (cash.is_finite() and 0 < cash <= _MOST_CASH):
        raise RulesError(
            f"chip_value must be above 0 and at most {_MOST_CASH:,}, not {quote(value)}"
        )
    if int(cash.as_tuple().exponent) < -_MOST_PLACES:
        raise RulesError(f"chip_value may have {_MOST_PLACES} decimal places, not {quote(value)}")
    return cash
