"""The orders of hands: those with a name, and `Ranking` for any other high order."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from ._core import check_order
from .cards import RANKS
from .checks import check_key, is_in_order, one_of, whole_number, wrong_type
from .errors import RulesError
from .scores import Category, category_words
from .text import counted, quote

HAND_SIZE = 5
"""The most cards that a hand plays."""

_MAX_ITEMS = 100
_LONGEST_STRAIGHT = 40
_BY_WORDS = {category_words(category): category for category in Category}


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Ranking:
    """An order of high hands. It goes wherever the name of a high ranking does.

    Attributes:
        order: The categories, best first, given as `Category` members or names. It needs every
            pair, set and full house that so many cards can make. High card is always last.
        cards: How many cards a hand has, from 1 to 5.
        straights: The straights, best first, each as its ranks: `"5432A"`. By default they run
            down from the ace, and end with the one in which the ace is low.
    """

    order: tuple[Category, ...]
    cards: int
    straights: tuple[str, ...]

    def __init__(
        self,
        order: Iterable[Category | str],
        *,
        cards: int = HAND_SIZE,
        straights: Iterable[str | Sequence[str]] | None = None,
    ) -> None:
        import json

        categories = [_read_category(item) for item in _items(order, "order")]
        if categories[-1:] == [Category.HIGH_CARD]:
            categories.pop()
        cards = whole_number(cards, "cards", 1, HAND_SIZE, RulesError)
        given = _usual_straights(cards) if straights is None else _items(straights, "straights")
        fields = tuple(categories), cards, tuple(map(_read_straight, given))
        vars(self).update(zip(("order", "cards", "straights"), fields, strict=True))
        check_order(json.dumps(for_rust(self)))

    def __repr__(self) -> str:
        fields = ranking_table(self)
        order = repr(fields.pop("order"))
        return f"Ranking({', '.join([order, *(f'{k}={v!r}' for k, v in fields.items())])})"


RankingLike: TypeAlias = str | Ranking


def _items(given: object, name: str) -> list[Any]:
    if not is_in_order(given):
        raise wrong_type(name, "a list, best first", given)
    items = list(itertools.islice(given, _MAX_ITEMS + 1))
    if len(items) > _MAX_ITEMS:
        raise RulesError(f"{name} has over {_MAX_ITEMS} items")
    return items


def _read_category(given: object) -> Category:
    if isinstance(given, Category):
        return given
    if not isinstance(given, str):
        raise wrong_type("an item of order", "a Category or its name", given)
    return _BY_WORDS[one_of(given, "category", _BY_WORDS)]


def _read_straight(given: object) -> str:
    ranks: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(rank, str) for rank in ranks):
        raise wrong_type("a straight", 'text such as "5432A"', given)
    if len(text := "".join(ranks)) > _LONGEST_STRAIGHT:
        raise RulesError(f"the straight {quote(text)} has the wrong length")
    return re.sub(r"[\s,\u2010-\u2013-]", "", text).upper().replace("10", "T")


def _usual_straights(cards: int) -> list[str]:
    ranks = RANKS[::-1] + "A"
    return [ranks[top : top + cards] for top in range(len(ranks) - cards + 1) if cards > 1]


def ranking_table(ranking: Ranking) -> dict[str, Any]:
    """Its arguments as plain values, without those that are the default."""
    table: dict[str, Any] = {"order": list(map(category_words, ranking.order))}
    if ranking.cards != HAND_SIZE:
        table["cards"] = ranking.cards
    if list(ranking.straights) != _usual_straights(ranking.cards):
        table["straights"] = list(ranking.straights)
    return table


def order_of(ranking: RankingLike) -> Ranking | None:
    """The `Ranking` that it is or names, if any."""
    return ranking if isinstance(ranking, Ranking) else _named_order(ranking)


@functools.cache
def _named_order(name: str) -> Ranking | None:
    return Ranking(**_ORDERS[name]) if name in _ORDERS else None


def for_rust(ranking: RankingLike) -> str | dict[str, Any]:
    """A ranking as Rust reads it from JSON."""
    order = order_of(ranking)
    if order is None:
        return str(ranking)
    names = [category.name for category in order.order]
    return {"order": names, "cards": order.cards, "straights": order.straights}


_BEST = ("five of a kind", "straight flush", "four of a kind")
_PAIRS = ("two pair", "one pair")
_SHORT_STRAIGHTS = ("AKQJT", "KQJT9", "QJT98", "JT987", "T9876", "9876A")

_ORDERS: dict[str, dict[str, Any]] = {
    "short-deck": {
        "order": (*_BEST, "flush", "full house", "straight", "three of a kind", *_PAIRS),
        "straights": _SHORT_STRAIGHTS,
    },
    "short-deck-trips": {
        "order": (*_BEST, "flush", "full house", "three of a kind", "straight", *_PAIRS),
        "straights": _SHORT_STRAIGHTS,
    },
    "wheel-second": {
        "order": (*_BEST, "full house", "flush", "straight", "three of a kind", *_PAIRS),
        "straights": ("AKQJT", "5432A", *_usual_straights(HAND_SIZE)[1:-1]),
    },
    "three-card": {
        "order": ("straight flush", "three of a kind", "straight", "flush", "one pair"),
        "cards": 3,
    },
}
"""The arguments of the named high rankings other than `high`."""
IMPLIED_DECKS: dict[RankingLike, str] = {"short-deck": "short", "short-deck-trips": "short"}

HIGHS = ("high", *_ORDERS)
BADUGIS = ("badugi", "badugi-ace-high")
LOWS = ("ace-to-five", "ace-to-six", "deuce-to-seven", *BADUGIS)

_BADUGI_WORDS = (
    "a hand is up to four cards with no rank or suit repeated; more cards win, and then the lowest"
)
_WORDS = {
    "high": "hands rank in the usual order",
    "ace-to-five": "the ace is low, and straights and flushes are ignored",
    "ace-to-six": "the ace is low, and straights and flushes count against a hand",
    "deuce-to-seven": "the ace is high, and straights and flushes count against a hand",
    "badugi": f"{_BADUGI_WORDS}, with the ace low",
    "badugi-ace-high": f"{_BADUGI_WORDS}, with the ace high",
}


def hand_size(ranking: RankingLike) -> int:
    """The most cards that a hand plays."""
    order = order_of(ranking)
    return order.cards if order else 4 if ranking in BADUGIS else HAND_SIZE


def ranking_words(ranking: RankingLike) -> str:
    """How hands rank, as a clause for a game's rules."""
    order = order_of(ranking)
    if order is None:
        return _WORDS[str(ranking)]
    names = ", ".join(map(category_words, (*order.order, Category.HIGH_CARD)))
    words = f"hands of {counted(order.cards, 'card')} rank, from the best: {names}"
    if "straights" in ranking_table(order) and any("STRAIGHT" in it.name for it in order.order):
        words += f"; the straights, from the best, are {', '.join(order.straights)}"
    return words


def read_ranking(
    given: object, name: str = "ranking", names: Sequence[str] = (*HIGHS, *LOWS)
) -> RankingLike:
    """One of the `names`, or a `Ranking`, which may be given as a table of its arguments."""
    if isinstance(given, Mapping):
        for key in given:
            check_key(key, Ranking.__annotations__, f" in {name}")
        if "order" not in given:
            raise RulesError(f"{name} needs an order: a list of categories, best first")
        return Ranking(**given)
    if not isinstance(given, str | Ranking):
        raise wrong_type(name, "a name or a Ranking", given)
    return given if isinstance(given, Ranking) else one_of(given, name, names)
