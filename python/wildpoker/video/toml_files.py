"""Pay tables as TOML: users' files, and the built-in tables."""

import dataclasses
import functools
import importlib.resources
import re
from decimal import Decimal
from typing import Any, TypeVar

from ..checks import check_format, check_key, wrong_type
from ..errors import Argument, RulesError, reworded
from ..files import PathLike, old_formats, path_text, read_text, tidy
from ..files.rules import MAX_TOML_BYTES, at_offset, blaming, locate, read_rules
from ..files.toml import COMMENT_OR_STRING
from ..text import printable, quote
from ..wilds.parsing import read_wild
from .coins import may_be_for_five, read_coins
from .lines import Line
from .spec import (
    MAX_LINES,
    TableSpec,
    check_wild_jokers,
    line_faults,
    read_joker_count,
    read_title,
)

FORMAT = 2

_Table = TypeVar("_Table", bound=TableSpec)

_TABLE_KEYS = ("format", "title", "wild", "jokers", "coins", "lines")
_LINE_KEYS = tuple(field.name for field in dataclasses.fields(Line))
_START_OF_A_LINE = re.compile(rf"(?P<start>\{{|^[ \t]*\[\[)|{COMMENT_OR_STRING}", re.MULTILINE)


@functools.cache
def built_in() -> dict[str, dict[str, Any]]:
    """The keys of each built-in table, by its id."""
    file = importlib.resources.files(__package__) / "built_in.toml"
    tables: dict[str, dict[str, Any]] = read_rules(tidy(file.read_text("utf-8")), file.name)
    return tables


def to_toml(table: TableSpec) -> str:
    """`PayTable.to_toml`."""
    import tomli_w

    fields = {"format": FORMAT, "title": table.title, "wild": table.wild, "jokers": table.jokers}
    # Written only if needed, so that five-coin pays edited into the file are still refused.
    fields["coins"] = 1 if may_be_for_five(table.lines) else None
    lines = [line._fields() for line in table.lines]
    return tomli_w.dumps({key: value for key, value in fields.items() if value} | {"lines": lines})


def load(path: PathLike, kind: type[_Table], coins: int | None = None) -> _Table:
    """The table in a file, whose pays may be said to be for `coins`. A fault is a `RulesError`."""
    text, source = read_text(path, MAX_TOML_BYTES, RulesError), printable(path_text(path))
    data = read_rules(text, source, Decimal)
    starts = [found.start() for found in _START_OF_A_LINE.finditer(text) if found["start"]]

    def placed(fault: Exception, key: str | None, index: int | None) -> RulesError:
        if index is not None and len(starts) == len(given):
            return at_offset(text, source, fault, starts[index])
        return locate(text, source, fault, key, None)

    with blaming(placed, "format"):
        fields = _in_lower_case(data)
        version = fields.pop("format", FORMAT)
        check_format(version, FORMAT, "a pay table", RulesError)
    with blaming(placed, "coins"):
        if "coins" in fields and coins not in (None, read_coins(fields["coins"])):
            raise RulesError(f"the file says that its pays are for {fields['coins']}, not {coins}")
    fields = old_formats.pay_table(fields | {"coins": coins} if coins else fields, version)
    for key in fields:
        with blaming(placed, key):
            check_key(key, _TABLE_KEYS)
    with blaming(placed, "title"):
        read_title(fields.get("title", ""))
    with blaming(placed, "jokers"):
        jokers = read_joker_count(fields.get("jokers", 0))
    with blaming(placed, "wild"):
        read_wild(fields.get("wild"))
        check_wild_jokers(fields.get("wild"), jokers)
    with blaming(placed, "lines"):
        if not isinstance(given := fields.pop("lines", []), list):
            raise RulesError("lines must be a list: head each line with [[lines]]")
    lines = []
    for index, keys in enumerate(given[: MAX_LINES + 1]):
        with blaming(placed, "lines", index):
            lines.append(_read_line(keys, index + 1))
    for index, fault in line_faults(lines, jokers):
        raise placed(fault, "lines", index)
    with blaming(placed, "lines"):
        try:
            return kind(lines, **fields)
        except RulesError as fault:
            raise RulesError(reworded(fault, _as_key)) from None


def _as_key(piece: object) -> object:
    """Advice about an argument, as advice about its key."""
    return f"{piece.name} = {piece.value}" if isinstance(piece, Argument) else piece


def _read_line(given: object, number: int) -> Line:
    if not isinstance(given, dict):
        raise wrong_type(f"pay line {number}", 'a table such as {pays = 4, hand = "flush"}', given)
    keys = _in_lower_case(given)
    for key in keys:
        if key in _TABLE_KEYS:
            raise RulesError(f"{quote(key)} is a key of the whole table: put it above the lines")
        check_key(key, _LINE_KEYS, f" in pay line {number}")
    if "pays" not in keys:
        raise RulesError(f"pay line {number} needs the key 'pays'")
    if isinstance(cards := keys.get("holds"), list) and any(type(it) is int for it in cards):
        raise RulesError(f'pay line {number}: holds must be cards such as "2c 2d", not numbers')
    return Line(**keys)


def _in_lower_case(keys: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in keys.items():
        if key.lower() in lowered:
            raise RulesError(f"{quote(key.lower())} is given twice")
        lowered[key.lower()] = value
    return lowered
