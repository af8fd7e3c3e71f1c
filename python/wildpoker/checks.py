"""Checks of plain arguments: a wrong type is a `TypeError`, a wrong value a `WildPokerError`."""

import numbers
import operator
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, SupportsIndex, TypeGuard

import numpy as np

from .errors import HistoryError, RulesError, WildPokerError
from .text import UNSAFE, did_you_mean, quote
from .text.names import usual_name

_LONGEST_NAME = 100

TRUTHS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
"""The words that people type for a switch."""


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument that is not what is `wanted`, such as "a whole number"."""
    return TypeError(f"{name} must be {wanted}, not {type_name(value)}")


def type_name(value: object) -> str:
    """With its module if it is another library's, which may have a `Card` too."""
    kind = type(value)
    is_known = kind.__module__.partition(".")[0] in ("builtins", __package__)
    return kind.__name__ if is_known else f"{kind.__module__}.{kind.__qualname__}"


def is_whole_number(value: object) -> TypeGuard[SupportsIndex]:
    """Whether it is one integer of any kind. A bool is not a number here."""
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and value.dtype.kind in "iu"
    return hasattr(type(value), "__index__") and not isinstance(value, (bool, np.bool_))


def is_in_order(values: object) -> TypeGuard[Iterable[Any]]:
    """Whether it has items in an order. Text, a set or a mapping would be misread as a list."""
    if type(values) in (list, tuple):
        return True
    return isinstance(values, Iterable) and not isinstance(values, (str, bytes, Mapping, Set))


def whole_number(
    value: object,
    name: str,
    least: int | None = None,
    most: int | None = None,
    error: type[WildPokerError] = WildPokerError,
) -> int:
    """`value` as an `int` within the bounds."""
    if type(value) is not int and not is_whole_number(value):
        raise wrong_type(name, "a whole number", value)
    number = operator.index(value)
    if (least is not None and number < least) or (most is not None and number > most):
        raise error(f"{name} must be {_bounds_words(least, most)}, not {quote(number)}")
    return number


def real_number(value: object, name: str, least: float, most: float) -> float:
    """`value` as a `float` within the bounds."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if value < least or not value <= most:
        raise WildPokerError(f"{name} must be from {least:,g} to {most:,g}, not {quote(value)}")
    return float(value)


def _bounds_words(least: int | None, most: int | None) -> str:
    if most is None:
        return f"at least {least:,}"
    return f"at most {most:,}" if least is None else f"from {least:,} to {most:,}"


def flag(value: object, name: str) -> bool:
    """`value` as a `bool`. Nothing else is taken, since the text "no" would count as true."""
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def one_line(value: object, name: str, limit: int) -> str:
    """`value` as text that is safe to print."""
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    if len(value) > limit or UNSAFE.search(value):
        raise RulesError(f"{name} must be one line of at most {limit} printable characters")
    return value


def one_of(
    value: object, name: str, valid: Collection[str], error: type[WildPokerError] = RulesError
) -> str:
    """The one of the lower-case `valid` names that `value` is, under any of its names."""
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    choice = value.strip().lower()
    if choice in valid:
        return choice
    if usual := usual_name(choice[:_LONGEST_NAME], valid):
        return usual
    raise error(f"unknown {name} {quote(value)}{did_you_mean(choice, valid)}")


def check_key(key: str, valid: Collection[str], place: str = "") -> None:
    """Refuses a key of stored rules that is not one of the `valid`."""
    if key not in valid:
        hint = did_you_mean(key, dict.fromkeys(valid))
        raise RulesError(f"unknown key {quote(key)}{place}{hint}")


def check_format(version: object, newest: int, what: str, error: type[WildPokerError]) -> None:
    """Refuses a stored format's number if it is none, or later than the `newest` that we read."""
    if version is None:
        raise error(f"this is not {what}: it has no format number")
    if type(version) is not int or version < 1:
        raise error(f"{what}'s format must be a whole number from 1, not {quote(version)}")
    if version > newest:
        raise error(
            f"this is {what} in format {quote(version)}, from a newer version of wildpoker; "
            f"this version reads up to format {newest}, so upgrade it"
        )


def check_size(size: int, limit: int, what: str, unit: str = "characters") -> None:
    """Refuses to store what would be too large to be read back."""
    if size > limit:
        raise HistoryError(f"{what} would take {size:,} {unit}, past the limit of {limit:,}")
