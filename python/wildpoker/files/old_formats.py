"""Every way in which a file in an older format is read differently from the newest."""

import re
from typing import Any

from .._core import Deal
from ..cards import RANKS

_SPADES_IN_ORDER = re.compile("".join(f"({rank}s( |$))?" for rank in RANKS))


def _wild_cards(wild: Any, has_plain_numbers: bool) -> Any:
    """A set of spades alone, which used to be written like plurals: `3s As`.

    Only a format that `has_plain_numbers` wrote `3s 9s` for spades. In others it means ranks.
    """
    is_ours = isinstance(wild, str) and _SPADES_IN_ORDER.fullmatch(wild)
    if is_ours and (has_plain_numbers or re.search("[TJQKA]", wild)):
        return wild.replace("s", "♠")
    return wild


def house_rules(data: dict[str, Any], format: int) -> dict[str, Any]:
    """The keys of a game, with their wild cards as they are written now."""

    def respelled(table: Any, key: str) -> Any:
        if not isinstance(table, dict) or key not in table:
            return table
        return table | {key: _wild_cards(table[key], format == 1)}

    if format > 2:
        return data
    if isinstance(rules := data.get("wild_rules"), list):
        data = data | {"wild_rules": [respelled(rule, "cards") for rule in rules]}
    return dict(respelled(data, "wild"))


def pay_table(data: dict[str, Any], format: int) -> dict[str, Any]:
    """Format 1 had no `coins`: its pays are for one, even if all are multiples of five."""
    if format > 1:
        return data
    return {"coins": 1} | data | {"wild": _wild_cards(data.get("wild", ""), False)}


def ignores_declare(format: int, pot: str) -> bool:
    """Up to format 2 of house rules, nobody declared for a spade."""
    return format <= 2 and pot != "split"


def house_of_a_session(house: dict[str, Any], format: int) -> dict[str, Any]:
    """Up to format 2, a table with no stakes of its own had the odd-chip rule `high`."""
    is_old = format <= 2 and house.get("stakes") is None
    return house | {"stakes": {"odd_chip": "high"}} if is_old else house


def has_format_1_rules(format: int) -> bool:
    """Whether a saved hand or a history is played by the two rules below."""
    return format == 1


def ends_unopened(is_format_1: bool, is_anyone_all_in: bool) -> bool:
    """Whether a hand that nobody opens ends. In format 1 it did even with a player all in."""
    return is_format_1 or not is_anyone_all_in


def deal_for_who_starts(deal: Deal, rounds_left: int, last_step: int) -> Deal:
    """The deal by which format 1 found the best hand showing.

    `rounds_left` leaves out a round that may not happen, so the players were counted early.
    """
    old = deal.as_in_format_1()
    if rounds_left <= 1:
        old.step = last_step
    return old
