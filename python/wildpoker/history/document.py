"""The TOML of a history: cutting a file into its hands, and writing one hand's fields."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from ..checks import check_size
from ..errors import HistoryError
from ..files import tidy
from ..files.toml import COMMENT_OR_STRING, KEY, NotToml, read_toml
from ..text import printable, quote
from .amounts import read_decimal

MAX_HAND_CHARACTERS = 1_000_000

_HEADING = re.compile(
    rf"^[ \t]*+\[[ \t]*+(?P<name>{KEY})[ \t]*+\][ \t]*+(?:#.*+)?$|{COMMENT_OR_STRING}", re.MULTILINE
)
_NOT_A_COMMENT = re.compile(r"^[ \t]*+[^#\s]", re.MULTILINE)
_FILE_NAME = re.compile(r"[^\n=]{1,300}\.phhs?", re.IGNORECASE)
# A byte-order mark as `Path.read_text` gives it on Windows.
_MISREAD_MARK = "\xef\xbb\xbf"
_LONGEST_NAME = 40


class Section(NamedTuple):
    """One hand's text, which has `line` lines above it. A lone hand has no `heading`."""

    heading: str | None
    text: str
    line: int


def sections(text: str) -> Iterator[Section]:
    """The hands of a `.phhs`, or the one of a `.phh`, cut apart without being parsed."""
    # Files that were joined into one keep their marks.
    text = tidy(text).removeprefix(_MISREAD_MARK).replace("\n\ufeff", "\n")
    if _FILE_NAME.fullmatch(text):
        raise HistoryError(f"give the text of a history, not its file's name ({printable(text)})")
    first = _NOT_A_COMMENT.search(text)
    if first is None:
        return
    opening = _next_heading(text, first.start()) if first[0].endswith("[") else None
    if opening is None or opening.start() != first.start():
        yield Section(None, text, 0)
        return
    line = text.count("\n", 0, opening.start())
    while opening is not None:
        following = _next_heading(text, opening.end())
        part = text[opening.start() : following and following.start()]
        yield Section(short_name(opening["name"].strip("\"'")), part, line)
        line += part.count("\n")
        opening = following


def _next_heading(text: str, start: int) -> re.Match[str] | None:
    """Looks only a little past the longest hand, so that a longer one is refused quickly."""
    matches = _HEADING.finditer(text, start, start + 2 * MAX_HAND_CHARACTERS)
    return next((found for found in matches if found["name"]), None)


def short_name(name: str | int) -> str:
    """A hand's name as a message shows it."""
    return printable(name[:_LONGEST_NAME]) if isinstance(name, str) else quote(name)


def read_fields(section: Section) -> dict[str, Any]:
    """A hand's fields, with every number that has a point as a `Decimal`."""
    if len(section.text) > MAX_HAND_CHARACTERS:
        raise HistoryError(f"one hand has at most {MAX_HAND_CHARACTERS:,} characters")
    try:
        fields: dict[str, Any] = read_toml(section.text, section.line, read_decimal)
    except NotToml as fault:
        raise HistoryError._around(fault, "it is not valid TOML: ") from None
    if section.heading is None:
        if any(isinstance(value, dict) and "actions" in value for value in fields.values()):
            raise HistoryError("in a file of several hands, each needs a heading such as [1]")
        return fields
    hand: dict[str, Any] = next(iter(fields.values()))
    if len(fields) > 1:
        raise HistoryError(f"a table under it belongs to no hand: {short_name(list(fields)[1])}")
    return hand


def write_fields(fields: Mapping[str, object]) -> str:
    """A hand's text. It has no headings, so that it can stand under one in a `.phhs`."""
    lines = []
    for key, value in fields.items():
        if isinstance(value, Mapping):
            lines += [f"{key}.{name} = {_inline(item)}" for name, item in value.items()]
        elif key == "actions" and isinstance(value, list):
            lines += ["actions = [", *(f"  {_inline(action)}," for action in value), "]"]
        else:
            lines.append(f"{key} = {_inline(value)}")
    text = "\n".join(lines) + "\n"
    check_size(len(text), MAX_HAND_CHARACTERS, "the history")
    return text


# tomli-w gives each table a heading, which inside a `.phhs` would take it out of its hand.
def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key} = {_inline(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isprintable() and "'" not in value:
        return f"'{value}'"
    escaped = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08x}" for c in value)
    return f'"{"".join(escaped)}"'
