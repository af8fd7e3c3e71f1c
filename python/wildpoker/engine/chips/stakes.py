"""What a hand is played for: the limit, the forced bets, the rake and the royalties."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...checks import is_in_order, one_of, whole_number, wrong_type
from ...errors import RulesError
from ...scores import Category
from ...spec.fields import MAX_PLAYERS
from ...text import quote

LIMITS = ("fixed", "spread", "pot", "no")
MAX_CHIPS = 10**40
USUAL_SMALL_BET = 2


def chips(value: object, name: str, least: int = 0) -> int:
    amount = whole_number(value, name, least, None, RulesError)
    if amount > MAX_CHIPS:
        raise RulesError(f"{name} must be at most 10**40 chips")
    return amount


def chips_by_seat(values: object, name: str, least: int = 0) -> tuple[int, ...]:
    """A sequence of amounts, counted from seat 0."""
    if isinstance(values, (list, tuple)) and 0 < len(values) <= MAX_PLAYERS:
        # Every hand checks its stacks, and most need no name made for an error.
        are_ints = set(map(type, values)) == {int}
        if are_ints and least <= min(values) and max(values) <= MAX_CHIPS:
            return tuple(values)
    if not is_in_order(values):
        raise wrong_type(name, "a sequence of whole numbers", values)
    amounts: list[int] = []
    for seat, value in enumerate(values):
        if seat == MAX_PLAYERS:
            raise RulesError(f"{name} has more than {MAX_PLAYERS} amounts, and no game seats more")
        amounts.append(chips(value, f"{name}[{seat}]", least))
    return tuple(amounts)


@dataclass(frozen=True)
class Rake:
    """The house's charge on a pot of at least `min_pot` chips.

    It is `flat` chips plus a `share` of the pot (0.05 is 5%), rounded down and at most `cap`.
    """

    flat: int = 0
    share: float | Fraction = 0
    cap: int | None = None
    min_pot: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "flat", chips(self.flat, "the rake's flat"))
        object.__setattr__(self, "share", _share(self.share))
        object.__setattr__(self, "min_pot", chips(self.min_pot, "the rake's min_pot"))
        if self.cap is not None:
            object.__setattr__(self, "cap", chips(self.cap, "the rake's cap"))


def rake_from(pot: int, rake: Rake | None) -> int:
    if rake is None or pot < rake.min_pot:
        return 0
    # Through text, since 0.29 * 100 is just under 29 in floating point.
    charge = rake.flat + int(Fraction(str(rake.share)) * pot)
    return min(charge, pot, pot if rake.cap is None else rake.cap)


def _share(value: object) -> float | Fraction:
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        raise wrong_type("the rake's share", "a number", value)
    share: float | Fraction
    if isinstance(value, numbers.Integral):
        share = int(value)
    elif isinstance(value, Fraction):
        share = value.limit_denominator(MAX_CHIPS)
    else:
        share = float(str(value))
    if not 0 <= share <= 1:
        raise RulesError(f"the rake's share must be from 0 to 1 (0.05 is 5%), not {quote(value)}")
    return share


class Royalties(Mapping[Category, int]):
    """Chips by category, in a mapping that is frozen like the `Stakes` that hold it."""

    def __init__(self, amounts: object) -> None:
        if not isinstance(amounts, Mapping):
            raise wrong_type("royalties", "a mapping of Category to chips", amounts)
        read = {_category(key): chips(amount, "a royalty") for key, amount in amounts.items()}
        self._amounts = dict(sorted(read.items()))

    def __getitem__(self, category: Category) -> int:
        return self._amounts[category]

    def __iter__(self) -> Iterator[Category]:
        return iter(self._amounts)

    def __len__(self) -> int:
        return len(self._amounts)

    def __hash__(self) -> int:
        return hash(tuple(self._amounts.items()))

    def __repr__(self) -> str:
        return f"{{{', '.join(f'Category.{key.name}: {n}' for key, n in self.items())}}}"


def _category(key: object) -> Category:
    if isinstance(key, str):
        names = [category.name.lower() for category in Category]
        return Category[one_of(key.strip().replace(" ", "_"), "category", names).upper()]
    return Category(whole_number(key, "a royalty's category", 0, max(Category), RulesError))


@dataclass(frozen=True, init=False)
class Stakes:
    """The limit and the amounts of a hand, in whole chips.

    `limit` is fixed, spread, pot or no, and defaults to the game's usual one. `small_bet` defaults
    to the largest blind or else 2, and `big_bet` to twice that. If none of `ante` (one amount, or
    one for each seat), `blinds` and `bring_in` is given, the game's usual forced bets apply.
    `max_raises` caps a round under fixed and spread limit. `freezer` is the size of a raise that
    nobody may raise again. `odd_chip` is even, high or carry, and `royalties` maps a `Category`
    to chips.
    """

    limit: str | None
    small_bet: int
    big_bet: int
    ante: int | tuple[int, ...] | None
    blinds: tuple[int, ...] | None
    bring_in: int | None
    max_raises: int | None
    freezer: int | None
    odd_chip: str
    rake: Rake | None
    royalties: Mapping[Category, int] | None

    def __init__(
        self,
        *,
        limit: str | None = None,
        small_bet: int | None = None,
        big_bet: int | None = None,
        ante: int | Sequence[int] | None = None,
        blinds: Sequence[int] | None = None,
        bring_in: int | None = None,
        max_raises: int | None = 3,
        freezer: int | None = None,
        odd_chip: str = "even",
        rake: Rake | None = None,
        royalties: Mapping[Category, int] | None = None,
    ) -> None:
        blinds = None if blinds is None else chips_by_seat(blinds, "blinds")
        if small_bet is None:
            small_bet = max(blinds or (0,)) or USUAL_SMALL_BET
        small_bet = chips(small_bet, "small_bet", 1)
        big_bet = min(2 * small_bet, MAX_CHIPS) if big_bet is None else chips(big_bet, "big_bet", 1)
        if big_bet < small_bet:
            raise RulesError(f"big_bet ({big_bet}) cannot be less than small_bet ({small_bet})")
        bring_in = None if bring_in is None else chips(bring_in, "bring_in")
        if bring_in and any(blinds or ()):
            raise RulesError("a bring-in cannot be played with blinds: give one or the other")
        if bring_in and bring_in > small_bet:
            raise RulesError(f"bring_in ({bring_in}) cannot be more than small_bet ({small_bet})")
        if not isinstance(rake, Rake | None):
            raise wrong_type("rake", "a Rake", rake)
        vars(self).update(  # The class is frozen.
            limit=None if limit is None else one_of(limit, "limit", LIMITS),
            small_bet=small_bet,
            big_bet=big_bet,
            ante=None if ante is None else _ante(ante),
            blinds=blinds,
            bring_in=bring_in,
            max_raises=None if max_raises is None else chips(max_raises, "max_raises"),
            freezer=None if freezer is None else chips(freezer, "freezer", 1),
            odd_chip=one_of(odd_chip, "odd_chip", ("even", "high", "carry")),
            rake=rake,
            royalties=None if royalties is None else Royalties(royalties) or None,
        )


def antes_of(stakes: Stakes, players: int) -> tuple[int, ...]:
    return stakes.ante if isinstance(stakes.ante, tuple) else (stakes.ante or 0,) * players


def _ante(ante: object) -> int | tuple[int, ...]:
    if isinstance(ante, Iterable) and not isinstance(ante, str):
        return chips_by_seat(ante, "ante")
    return chips(ante, "ante")
