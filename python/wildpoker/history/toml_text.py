"""The TOML of a history: reading and writing one hand's fields."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ..checks import check_size
from ..errors import HistoryError
from ..files.toml import NotToml, read_toml
from ..text import printable, quote
from .amounts import read_decimal

MAX_HAND_CHARACTERS = 1_000_000
NEEDS_HEADING = "in a file of several hands, each needs a heading such as [1]"

_LONGEST_NAME = 40


class Section(NamedTuple):
    """One hand's text, which has `line` lines above it. A lone hand has no `heading`.

    Text above the first heading of a `.phhs` has none either, and `is_stray`.
    """

    heading: str | None
    text: str
    line: int
    is_stray: bool = False


def short_name(name: str | int) -> str:
    """A hand's name as a message shows it."""
    return printable(name[:_LONGEST_NAME]) if isinstance(name, str) else quote(name)


def read_tables(section: Section) -> dict[str, Any]:
    """The TOML of a section, with every number that has a point as a `Decimal`."""
    if len(section.text) > MAX_HAND_CHARACTERS:
        raise HistoryError(f"one hand has at most {MAX_HAND_CHARACTERS:,} characters")
    try:
        return read_toml(section.text, section.line, read_decimal)
    except NotToml as fault:
        raise HistoryError._around(fault, "it is not valid TOML: ") from None


def read_fields(section: Section) -> dict[str, Any]:
    tables = read_tables(section)
    if section.heading is None:
        for name, value in tables.items():
            if isinstance(value, dict) and "actions" in value and not is_users_field(name, value):
                raise HistoryError(NEEDS_HEADING)
        return tables
    hand: dict[str, Any] = tables.pop(next(iter(tables)))
    for name, value in tables.items():
        if not is_users_field(name, value):
            raise HistoryError(f"a table under it belongs to no hand: {short_name(name)}")
    return hand


def is_users_field(name: str, value: object) -> bool:
    """Whether PHH leaves it to users: it starts with `_`, or holds only such, as `[1._x]` does."""
    keys = list(value) if isinstance(value, dict) else []
    return name.startswith("_") or (bool(keys) and all(key.startswith("_") for key in keys))


def write_fields(fields: Mapping[str, object]) -> str:
    """A hand's text. It has no headings, so that it can stand under one in a `.phhs`."""
    lines = []
    for key, value in fields.items():
        if isinstance(value, Mapping):
            lines += [f"{key}.{pair}" for pair in _pairs(value)]
        elif key == "actions" and isinstance(value, list):
            lines += ["actions = [", *(f"  {_inline(action)}," for action in value), "]"]
        else:
            lines.append(f"{key} = {_inline(value)}")
    text = "\n".join(lines) + "\n"
    check_size(len(text), MAX_HAND_CHARACTERS, "the history")
    return text


def _pairs(table: Mapping[str, object]) -> list[str]:
    """TOML has no `None`, so such a value is left out."""
    return [f"{key} = {_inline(item)}" for key, item in table.items() if item is not None]


# tomli-w gives each table a heading, which inside a `.phhs` would take it out of its hand.
def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() else "inf"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isprintable() and "'" not in value:
        return f"'{value}'"
    escaped = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08x}" for c in value)
    return f'"{"".join(escaped)}"'
