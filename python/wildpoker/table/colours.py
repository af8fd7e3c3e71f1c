"""The colours of chips, and what they are worth."""

from decimal import Context, Decimal, InvalidOperation
from typing import TypeAlias

from ..checks import wrong_type
from ..errors import RulesError
from ..text import quote

COLOURS = {"yellow": 25, "blue": 10, "red": 5, "white": 1}

CashLike: TypeAlias = Decimal | int | float | str

_MOST_CASH = 10**9
_MOST_PLACES = 8
# Wide enough for every product of chips and cash, whatever precision the caller has set.
_EXACT = Context(prec=60)


def by_colour(chips: int) -> dict[str, int]:
    """How many of each colour make up `chips`, taking the largest first."""
    counts = {}
    for colour, value in COLOURS.items():
        counts[colour], chips = divmod(chips, value)
    return counts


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


def in_cash(chips: int, chip_value: Decimal) -> Decimal:
    """What `chips` are worth, exactly."""
    return _EXACT.multiply(chips, chip_value)
