"""The sizes of the bets and raises in a tree."""

import itertools
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..checks import is_in_order, real_number, wrong_type
from ..engine.actions import Action, is_all_in, nearest_size
from ..engine.chips.stakes import Stakes
from ..engine.steps.betting import BettingDecision
from ..errors import WildPokerError
from ..text import quote

MAX_SIZES = 20
MAX_POTS = 100_000
"""The most that a seat may put in, in pots. Larger sums would drown the pot in rounding."""

Sizes: TypeAlias = Iterable[float | str]
Size: TypeAlias = float | Literal["all-in"]

_LEAST_SHARE = 0.001


def read_sizes(sizes: object, name: str) -> tuple[Size, ...]:
    if not is_in_order(sizes):
        raise wrong_type(name, 'a list such as [0.5, 1, "all-in"]', sizes)
    given = list(itertools.islice(sizes, MAX_SIZES + 1))
    if len(given) > MAX_SIZES:
        raise WildPokerError(f"{name} may have at most {MAX_SIZES} sizes")
    return tuple(_size(size, name) for size in given)


def _size(size: object, name: str) -> Size:
    if not isinstance(size, str):
        return real_number(size, f"a share of the pot in {name}", _LEAST_SHARE, MAX_POTS)
    if not is_all_in(size):
        raise WildPokerError(
            f'{name} has {quote(size)}, but a size is a share of the pot, such as 0.5, or "all-in"'
        )
    return "all-in"


def actions_of(
    decision: BettingDecision, bets: tuple[Size, ...], raises: tuple[Size, ...]
) -> tuple[Action, ...]:
    """The legal actions, with a bet or a raise of each size where the limit leaves a choice."""
    actions = []
    for legal in decision.actions:
        most = legal.max_amount
        if most is None or decision.round.stakes.limit == "fixed":
            actions.append(legal)
            continue
        totals = {
            most if it == "all-in" else decision.round.bank.pot_share_total(decision.to_call, it)
            for it in (bets if legal.kind == "bet" else raises)
        }
        actions += dict.fromkeys(nearest_size(legal, total) for total in sorted(totals))
    return tuple(actions)


def fewer_lines(stakes: Stakes) -> str:
    """How to make the betting smaller."""
    return "lower max_raises" if stakes.limit == "fixed" else "bet in fewer and larger sizes"
