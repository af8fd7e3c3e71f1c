"""Pays for several coins. Machines show pays for five, which could be mistaken for one."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction

from ..checks import whole_number
from ..errors import Argument, RulesError
from .lines import Line, line_words
from .pays import Pay, pay_text

MAX_COINS = 1000

_USUAL = 5
_ROYAL_WITHOUT_A_BONUS = 250
_FEWEST_BESIDE_A_JACKPOT = 3
# One machine's pay for a hand is seldom further than this from another's.
_LEAST_RATIO, _MOST_RATIO = Fraction(2, 3), 2
# A progressive jackpot grows, by any fraction of a coin.
_MOST_JACKPOT_RATIO = 10


def read_coins(coins: object) -> int:
    return whole_number(coins, "coins", 1, MAX_COINS, RulesError)


def for_one_coin(line: Line, coins: int) -> Line:
    """A line whose pay was for some coins."""
    if coins == 1:
        return line
    return dataclasses.replace(line, pays=Fraction(line.pays, coins))


def may_be_for_five(lines: Sequence[Line]) -> bool:
    """Whether every pay is a multiple of five, but perhaps a progressive jackpot."""
    pays = sorted(line.pays for line in lines if line.pays)
    if len(pays) > _FEWEST_BESIDE_A_JACKPOT:
        pays.pop()
    return bool(pays) and not any(pay % _USUAL for pay in pays)


def check_new_table(lines: Sequence[Line]) -> None:
    """Refuses pays that may be for five coins, when no `coins` was given."""
    if may_be_for_five(lines):
        raise _two_readings("the pays are multiples of five, so they")


def check_new_pay(line: Line, pay: Pay) -> None:
    """Refuses about five times a line's pay, when no `coins` was given."""
    ratio = Fraction(pay, _USUAL * line.pays) if line.pays else 0
    if line.hand == "natural royal":
        is_a_jackpot = _LEAST_RATIO <= ratio <= _MOST_JACKPOT_RATIO
        is_in_doubt = is_a_jackpot or pay == _USUAL * _ROYAL_WITHOUT_A_BONUS != line.pays
    else:
        is_in_doubt = _LEAST_RATIO <= ratio <= _MOST_RATIO and pay % _USUAL == 0
    if is_in_doubt:
        raise _two_readings(f"{line_words(line.name)}: {pay}, in place of {pay_text(line.pays)},")


def _two_readings(start: str) -> RulesError:
    return RulesError(
        f"{start} may be for five coins or for one: give ",
        Argument("coins", _USUAL),
        " for pays as a machine shows them, or ",
        Argument("coins", 1),
        " for a stake of one",
    )
