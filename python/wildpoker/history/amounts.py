"""A history's amounts, which may have decimals, and the whole chips that they come to."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction

from ..engine.chips.stakes import MAX_CHIPS
from ..errors import HistoryError
from ..text import quote

MOST_PLACES = 18
_MOST_DIGITS = 80


def read_decimal(text: str) -> Decimal:
    """The number in a text, which is not-a-number if there is none."""
    try:
        return Decimal(text)
    except InvalidOperation:
        return Decimal("NaN")


def read_amount(value: object, name: str) -> int | Fraction:
    """The exact value of a number from a history."""
    if isinstance(value, Decimal) and value.is_finite():
        _, digits, exponent = value.as_tuple()
        # Checked first, since 1e999999999 takes minutes to write out in full.
        if len(digits) > _MOST_DIGITS or abs(int(exponent)) > _MOST_DIGITS:
            raise HistoryError(f"{name} has too many digits")
        value = Fraction(value)
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        raise HistoryError(f"{name} must be a number, not {quote(value)}")
    if not 0 <= value <= MAX_CHIPS:
        raise HistoryError(f"{name} must be from 0 to 10**40")
    if 10**MOST_PLACES % value.denominator:
        raise HistoryError(f"{name} has more than {MOST_PLACES} decimal places")
    return value


def is_infinite(value: object) -> bool:
    """Whether it is `inf`, which is how PHH writes a stack that is not known."""
    return isinstance(value, Decimal) and value.is_infinite() and value > 0


def in_units(chips: int | None, scale: int) -> Decimal:
    """Whole chips as the amount that a history with this scale has for them. `None` is `inf`."""
    if chips is None:
        return Decimal("inf")
    return Decimal(f"{chips}e-{len(str(scale)) - 1}")
