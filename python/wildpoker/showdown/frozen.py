"""A quick way to make a frozen dataclass, whose own constructor sets each field by a slow call."""

from typing import Any, TypeVar

_Frozen = TypeVar("_Frozen")


def with_fields(kind: type[_Frozen], fields: dict[str, Any]) -> _Frozen:
    """An instance that keeps `fields`, which must be all of them, as its own."""
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    return made
