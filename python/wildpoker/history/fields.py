"""The fields of a history other than its actions, to and from a `HandConfig`."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from ..catalogue.house_rules import from_dict, to_dict
from ..checks import check_format, flag, whole_number, wrong_type
from ..engine.chips.pots import divide
from ..engine.chips.stakes import MAX_CHIPS, antes_of, chips
from ..engine.config import HandConfig, checked_config
from ..engine.deck import shuffle_key
from ..engine.engine import Engine
from ..engine.steps.payout import pot_winners
from ..errors import HistoryError
from ..files import old_formats
from ..files.json import known_keys
from ..game import Variant, variant
from ..spec.fields import MAX_PLAYERS
from ..text import nearest, quote
from .amounts import MOST_PLACES, in_units, is_infinite, read_amount
from .saved_hand import read_seats, stakes_from_dict, stakes_to_dict
from .variant_codes import OWN_CODE, VariantCode, code_named

FORMAT = 3
UNKNOWN_STACK = 10**20
"""The least that a stack of `inf` stands for, in the history's units."""

_OWN_AMOUNTS = ("blinds_or_straddles", "bring_in", "small_bet", "big_bet")
_BY_SEAT = ("starting_stacks", "antes", "blinds_or_straddles")
_OWN_STAKES = ("limit", "max_raises", "freezer", "odd_chip", "rake", "royalties")
_TAPPING_OUT = ("must_cover", "keep_behind")


def write_standard_fields(config: HandConfig, code: VariantCode | None) -> dict[str, object]:
    """PHH's own fields for the game, the stakes and the stacks."""
    stakes, players = config.stakes, len(config.stacks)
    antes = antes_of(stakes, players)
    blinds = (*(stakes.blinds or ()), *(0,) * players)[:players]
    amounts: dict[str, Any] = {
        "antes": _heads_up_reversed(antes),
        "blinds_or_straddles": [-n if seat in config.posts else n for seat, n in enumerate(blinds)],
        "bring_in": stakes.bring_in,
        "small_bet": stakes.small_bet,
        "big_bet": stakes.big_bet,
        "min_bet": stakes.small_bet,
        "starting_stacks": config.where_known(config.stacks),
    }
    scale = config.scale if code else 1
    fields: dict[str, object] = {
        "variant": code.name if code else OWN_CODE,
        "ante_trimming_status": len(set(antes)) == 1,
    }
    for name in ("antes", *(code.amounts if code else _OWN_AMOUNTS), "starting_stacks"):
        value = amounts[name]
        by_seat = name in _BY_SEAT
        fields[name] = [in_units(n, scale) for n in value] if by_seat else in_units(value, scale)
    return fields


def write_extra_fields(engine: Engine, code: VariantCode) -> dict[str, object]:
    """The `_` fields that a standard code may need: a game's id, a raise cap and odd chips."""
    game, stakes, own = engine.config.variant, engine.config.stakes, dict[str, object]()
    if engine.outcome is None and stakes.limit == "fixed" and stakes.max_raises is not None:
        own["max_raises"] = stakes.max_raises
    if game.pot == "split" and stakes.odd_chip != code.odd_chip and _odd_chip_may_matter(engine):
        own["odd_chip"] = stakes.odd_chip
    game_id = {"_game": game.id} if game.id == code.own_id else {}
    return {**game_id, "_format": FORMAT, "_stakes": own} if own else {**game_id}


def _odd_chip_may_matter(engine: Engine) -> bool:
    if (outcome := engine.outcome) is None:
        return True
    pots = ((pot.amount, pot_winners(engine.state, outcome.result, pot)) for pot in outcome.pots)
    return any(divide(*pot, "even") != divide(*pot, "high") for pot in pots)


def _read_extra_stakes(fields: Mapping[str, Any], code: VariantCode) -> dict[str, Any]:
    """Reads only what `write_extra_fields` writes. Any other `_` field is a user's own."""
    usual = {"odd_chip": code.odd_chip}
    version, own = fields.get("_format"), fields.get("_stakes")
    if type(version) is not int or not 1 <= version <= FORMAT or not isinstance(own, dict):
        return usual
    others = dict(own)
    if code.limit == "fixed" and "finishing_stacks" not in fields:
        cap = others.pop("max_raises", 0)
        if type(cap) is not int or not 0 <= cap <= MAX_CHIPS:
            return usual
    return usual | own if others in ({}, {"odd_chip": "even"}) else usual


def write_own_fields(config: HandConfig, lenient: bool) -> dict[str, object]:
    """The `_` fields: the whole of the rules, and all else that PHH has no field for."""
    stakes = stakes_to_dict(config.stakes)
    rare = {
        "_carried": config.carried,
        **{f"_{name}": sorted(getattr(config, name)) for name in _TAPPING_OUT},
        "_scale": config.scale if config.scale > 1 else None,
        "_lenient": lenient,
        "_format_1_rules": config.is_format_1,
    }
    return {
        "_format": FORMAT,
        "_stakes": {name: stakes[name] for name in _OWN_STAKES},
        **{name: value for name, value in rare.items() if value},
        "_rules": to_dict(config.variant, whole=True),
    }


def _heads_up_reversed(antes: tuple[int, ...]) -> tuple[int, ...]:
    """PHH lists two players' antes as it does their blinds, the dealer's first."""
    return antes[::-1] if len(antes) == 2 else antes


class HandFields:
    """A history's fields, read as far as they can be before the amounts of its bets are known."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields
        name = self.required("variant")
        if not isinstance(name, str):
            raise wrong_type("variant", "text", name)
        self.code = None if name == OWN_CODE else code_named(name)
        if self.code is None:
            check_format(self.required("_format"), FORMAT, "a history", HistoryError)
        self.players = len(as_list(self.required("starting_stacks"), "starting_stacks"))
        if not 2 <= self.players <= MAX_PLAYERS:
            raise HistoryError(
                f"starting_stacks has 2 to {MAX_PLAYERS} amounts, not {self.players}"
            )
        names = ("starting_stacks", "antes", *(self.code.amounts if self.code else _OWN_AMOUNTS))
        self._posts: frozenset[int] = frozenset()
        self._unknown_stacks: frozenset[int] = frozenset()
        self._amounts = {name: self._read_amounts(name) for name in names}
        self.lenient = self.code is not None or flag(fields.get("_lenient", False), "_lenient")

    def required(self, name: str) -> Any:
        if name not in self._fields:
            match = nearest(name, self._fields)
            hint = "" if match is None else f" (it has {quote(match)})"
            raise HistoryError(f"the field {quote(name)} is missing{hint}")
        return self._fields[name]

    def _read_amounts(self, name: str) -> list[int | Fraction]:
        value = self.required(name)
        if name not in _BY_SEAT:
            return [read_amount(value, name)]
        values = as_list(value, name, self.players)
        if name == "starting_stacks":
            self._unknown_stacks = frozenset(n for n, it in enumerate(values) if is_infinite(it))
            values = [0 if is_infinite(each) else each for each in values]
        elif name == "blinds_or_straddles":
            # In histories converted from a card room's logs, a negative blind from p3 on is a post.
            self._posts = frozenset(n for n in range(2, self.players) if _is_negative(values[n]))
            values = [_unsigned(v) if n in self._posts else v for n, v in enumerate(values)]
        return [read_amount(each, f"p{n}'s amount in {name}") for n, each in enumerate(values, 1)]

    def scale_with(self, bets: Iterable[int | Fraction]) -> int:
        """The least power of ten that makes every amount whole."""
        scale = 1
        for amount in chain(bets, *self._amounts.values()):
            while scale % amount.denominator:
                scale *= 10
        return scale

    def config(self, scale: int, bets: Iterable[int | Fraction]) -> HandConfig:
        """The configuration of the hand, but for its cards."""
        fields, code = self._fields, self.code
        whole = {name: [int(n * scale) for n in each] for name, each in self._amounts.items()}
        unit = scale if code else scale * _read_scale(fields.get("_scale", 1))
        stacks = whole["starting_stacks"]
        if self._unknown_stacks:
            stand_in = _huge_stack(sum(map(sum, whole.values())) + sum(bets) * scale, unit)
            stacks = [stand_in if n in self._unknown_stacks else it for n, it in enumerate(stacks)]
        own = _read_extra_stakes(fields, code) if code else fields.get("_stakes", {})
        stakes = {
            "limit": code and code.limit,
            "max_raises": None,
            "ante": self._ante(_heads_up_reversed(tuple(whole["antes"])), stacks),
            "blinds": whole.get("blinds_or_straddles", []),
            "bring_in": whole.get("bring_in", [0])[0],
            "small_bet": (whole.get("small_bet") or whole["min_bet"])[0],
            "big_bet": whole.get("big_bet", [None])[0],
            **known_keys(own, "_stakes", _OWN_STAKES),
        }
        if stakes["limit"] is None:
            raise HistoryError("_stakes lacks the key 'limit'")
        if code is None:
            game = from_dict(self.required("_rules"), Variant)
            carried = chips(fields.get("_carried", 0), "_carried")
        else:
            has_own_id = code.own_id is not None and fields.get("_game") == code.own_id
            game, carried = variant(fields["_game"]) if has_own_id else code.game, 0
        # The key matters only to one who plays on from the end of the record.
        config = checked_config(game, stacks, stakes_from_dict(stakes), carried, shuffle_key(None))
        config = config.replace(scale=unit, posts=self._posts, unknown_stacks=self._unknown_stacks)
        if code is not None:
            return config
        lists = {name: as_list(fields.get(f"_{name}", []), f"_{name}") for name in _TAPPING_OUT}
        seats = {name: read_seats(lists[name], f"_{name}", config) for name in lists}
        is_format_1 = flag(fields.get("_format_1_rules", False), "_format_1_rules")
        is_format_1 |= old_formats.has_format_1_rules(fields["_format"])
        return config.replace(is_format_1=is_format_1, **seats)

    def _ante(self, antes: tuple[int, ...], stacks: list[int]) -> int | list[int]:
        trimmed = flag(self._fields.get("ante_trimming_status", False), "ante_trimming_status")
        if trimmed and len(set(antes)) > 1:
            # Trimming returns the part of an ante that nobody matches, as if it were a bet.
            matched = sorted(map(min, antes, stacks))[-2]
            antes = tuple(min(ante, matched) for ante in antes)
        if len(set(antes)) > 1:
            return list(antes)
        if trimmed or min(stacks) >= antes[0]:
            return antes[0]
        # Untrimmed, a player short of the ante may win all the antes, as if they were unequal.
        return [min(antes[0], stack) for stack in stacks]


def as_list(value: object, name: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise wrong_type(name, "a list", value)
    if length not in (None, len(value)):
        raise HistoryError(f"{name} must have {length} items, not {len(value)}")
    return value


def _huge_stack(chips: int | Fraction, scale: int) -> int:
    """A stand-in for a stack of `inf`: far more than all the chips that the history names."""
    stack = UNKNOWN_STACK * scale
    while stack < 10 * chips:
        stack *= 10
    if stack > MAX_CHIPS:
        raise HistoryError("beside a stack of inf, all amounts together are at most 10**39 chips")
    return stack


def _is_negative(value: object) -> bool:
    if isinstance(value, Decimal):
        return value.is_finite() and value < 0
    return isinstance(value, int) and value < 0


def _unsigned(value: int | Decimal) -> int | Decimal:
    # `abs` would round a decimal to the caller's precision.
    return value.copy_abs() if isinstance(value, Decimal) else abs(value)


def _read_scale(value: object) -> int:
    scale = whole_number(value, "_scale", 1, 10**MOST_PLACES)
    if str(scale).rstrip("0") != "1":
        raise HistoryError(f"_scale must be a power of ten, not {scale}")
    return scale
