"""Exact counts of all the hands of a size."""

import collections
import math
import operator
from collections.abc import Sequence
from typing import Any, Unpack

from .._core import count_hands
from ..arrays import thread_count
from ..cards import CardsLike, read_jokers
from ..checks import one_of, whole_number, wrong_type
from ..decks import deck_codes
from ..errors import CardError, RulesError
from ..rules import RuleFields, Rules, deck_for, resolve_rules
from ..scores import category_of_each
from ..wilds.parsing import check_something_is_wild

_KEYS = ("category", "score", "wilds_used", "wilds_held")


def frequencies(
    k: int,
    rules: Rules | None = None,
    *,
    jokers: int | CardsLike = 0,
    by: str | Sequence[str] = "category",
    threads: int | None = None,
    **fields: Unpack[RuleFields],
) -> dict[Any, int]:
    """How many of all the hands of `k` cards are of each kind, best first.

    Zero counts are omitted, and hands that do not qualify are under `None`.

    Args:
        k: The cards in a hand: up to 9, or 7 with `runs`. Work past a limit is refused.
        rules: How to rank them; by default high, with only jokers wild.
        jokers: The jokers in the deck: a count of plain ones, or their text.
        by: `"category"`, `"score"`, `"wilds_used"` or `"wilds_held"`, or a tuple of them for
            tuple keys. A hand that does not qualify has `None` for all but `wilds_held`.
        threads: How many to use; by default every core. The result does not depend on it.
        **fields: Fields of `Rules`, such as `deck`, which replace those of `rules`.
    """
    rules = resolve_rules(rules, fields)
    names, added = _read_by(by), read_jokers(jokers)
    check_something_is_wild(fields.get("wild"), added)
    deck = deck_codes(deck_for(rules.ranking, rules.deck)) + added
    size = whole_number(k, "k", 1, len(deck), CardError)
    rows = count_hands(rules._evaluator, size, added, "wilds_used" in names, thread_count(threads))
    rows.sort(key=operator.itemgetter(0), reverse=True)
    columns = [_column(name, rows) for name in names]
    counts: dict[tuple[int | None, ...], int] = collections.defaultdict(int)
    for key, row in zip(zip(*columns, strict=True), rows, strict=True):
        counts[key] += row[3]
    places = list(map(_places, names, columns))
    keys = sorted(counts, key=lambda key: list(map(dict.__getitem__, places, key)))
    return {key[0] if isinstance(by, str) else key: counts[key] for key in keys}


def _read_by(by: object) -> list[str]:
    if not isinstance(by, str | tuple | list):
        raise wrong_type("by", "text or a tuple of texts", by)
    names = [one_of(name, "key in by", _KEYS) for name in ([by] if isinstance(by, str) else by)]
    if not names or len(set(names)) < len(names):
        raise RulesError(f"by needs one or more of {', '.join(_KEYS)}, each at most once")
    return names


def _column(name: str, rows: list[tuple[int, int, int, int]]) -> Sequence[int | None]:
    if name == "category":
        return category_of_each([row[0] for row in rows])
    if name == "score":
        return [row[0] or None for row in rows]
    if name == "wilds_used":
        return [used if score else None for score, used, _, _ in rows]
    return [row[2] for row in rows]


def _places(name: str, column: Sequence[int | None]) -> dict[int | None, int]:
    """The order of a column's values: hands from the best, and wild cards from the fewest."""
    values = list(dict.fromkeys(column))
    if name.startswith("wilds"):
        values.sort(key=lambda wilds: math.inf if wilds is None else wilds)
    return {value: place for place, value in enumerate(values)}
