"""Pays: any kind of number as an exact one, and back."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from ..checks import wrong_type
from ..errors import RulesError
from ..text import quote

Pay: TypeAlias = int | Fraction
PayLike: TypeAlias = int | float | Fraction | Decimal | str

MAX_PAY = 10**9
MAX_DENOMINATOR = 10**100

_LONGEST_TEXT = 400
# `Fraction` would work out any power of ten, however long that took.
_NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?)", re.IGNORECASE)


def read_pay(pay: object) -> Pay:
    """A float is taken as it is written, so 0.1 is a tenth."""
    if isinstance(pay, bool) or not isinstance(pay, str | numbers.Real | Decimal):
        raise wrong_type("pays", "a number", pay)
    if isinstance(pay, numbers.Rational):
        exact = Fraction(int(pay.numerator), int(pay.denominator))
    elif len(text := str(pay).strip()) <= _LONGEST_TEXT and _NUMBER.fullmatch(text):
        exact = Fraction(text)
    else:
        raise RulesError(f"pays must be a number such as 800, 2.5 or '1/3', not {quote(pay)}")
    if exact < 0:
        raise RulesError("a pay cannot be negative: it includes the stake, so a loss pays 0")
    if exact > MAX_PAY:
        raise RulesError(f"the pay is past the limit of {MAX_PAY:,}")
    check_denominator(exact.denominator, "the pay needs")
    return exact.numerator if exact.denominator == 1 else exact


def check_denominator(denominator: int, who_needs: str) -> None:
    if denominator > MAX_DENOMINATOR:
        raise RulesError(f"{who_needs} a denominator past the limit of {MAX_DENOMINATOR:.0e}")


def written(pay: Pay) -> int | float | str:
    """The plainest value that `read_pay` reads as exactly this pay."""
    if isinstance(pay, int):
        return pay
    return float(pay) if Fraction(str(float(pay))) == pay else str(pay)


def pay_text(pay: Pay) -> str:
    """A pay for people, with dots if its decimals go on."""
    rounded = f"{float(pay):.12g}"
    return rounded if Fraction(rounded) == pay else f"{float(pay):.6g}..."
