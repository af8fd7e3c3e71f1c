"""Results as the values that JSON can hold."""

import enum
import math
from fractions import Fraction
from typing import Any

from .._core import Hand
from ..cards import Card


def json_fields(result: Any, *names: str, no_key: str = "NONE") -> dict[str, Any]:
    """The fields named, or else all the public ones. A dict's key of `None` becomes `no_key`."""
    names = names or tuple(name for name in vars(result) if not name.startswith("_"))
    return {name: json_value(getattr(result, name), no_key) for name in names}


def json_value(value: Any, no_key: str = "NONE") -> Any:
    """Cards and fractions as text, categories by name, and `None` for infinity."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or type(value) in (int, bool, str):
        return value
    if isinstance(value, (tuple, list)):
        return [json_value(item, no_key) for item in value]
    if type(value) in (Card, Fraction):
        return str(value)
    if isinstance(value, Hand):
        return {
            "category": value.category.name,
            "ranks": value.ranks,
            "cards": list(map(str, value.cards)),
            "plays_as": list(map(str, value.plays_as)),
            "wilds_used": value.wilds_used,
            "score": value.score,
        }
    if isinstance(value, dict):
        return {json_value(key) or no_key: json_value(item) for key, item in value.items()}
    if isinstance(value, enum.Enum):
        return value.name
    return value.to_dict() if hasattr(value, "to_dict") else value
