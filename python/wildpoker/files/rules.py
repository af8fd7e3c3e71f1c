"""Rules that people write in TOML, with errors that name the line."""

import functools
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from ..errors import RulesError, WildPokerError
from ..rankings import RankingLike, read_ranking
from ..text import printable, quote
from . import PathLike, path_text, read_text
from .toml import NotToml, read_toml

MAX_TOML_BYTES = 100_000

Locate: TypeAlias = Callable[[Exception, str | None, int | None], RulesError]
"""Makes the error for a fault in a key, or in an item of its list, with its place in the source."""

_CURLY_QUOTES = set("“”„‘’")
_BARE_WORDS = re.compile(r"[\w -]+=\s*([^\W\d][\w ,-]*|\d[\w-]*[ ,][\w ,-]+)")


def read_rules(text: str, source: str, number: Callable[[str], Any] = float) -> Any:
    """The table in a tidy text, which errors call `source`."""
    try:
        return read_toml(text, number=number)
    except NotToml as fault:
        message = f"{source} is not valid TOML: {fault}{_advice(text, fault)}"
        raise RulesError(message, file=source, line=fault.line) from None


def load_ranking(path: PathLike) -> RankingLike:
    """The `Ranking` whose arguments are the keys of a file."""
    text, source = read_text(path, MAX_TOML_BYTES, RulesError), printable(path_text(path))
    table = read_rules(text, source)
    with blaming(functools.partial(locate, text, source), None):
        return read_ranking(table)


def _advice(text: str, fault: NotToml) -> str:
    """For the slips of people who seldom write TOML."""
    line = text.split("\n")[fault.line - 1].partition("#")[0].strip() if fault.line else ""
    if _CURLY_QUOTES & set(line) and '"' not in line:
        return '; use straight quotes, "like these"'
    bare = _BARE_WORDS.fullmatch(line[:200])
    if bare is None or (bare[1] in ("true", "false")):
        return ""
    if bare[1].lower() in ("true", "false"):
        return f"; write {bare[1].lower()} in lower case"
    return f"; put {quote(bare[1])} in quotes"


@contextmanager
def blaming(locate: Locate, key: str | None, item: int | None = None) -> Iterator[None]:
    """In stored data even a wrong type is a fault of the rules, and has a place."""
    try:
        yield
    except (WildPokerError, TypeError) as fault:
        raise locate(fault, key, item) from None


def locate(
    text: str, source: str, fault: Exception, key: str | None, item: int | None
) -> RulesError:
    """Names the line of a key or, where a list is written as `[[key]]` tables, of an item."""
    start = rf"^[ \t\[\"']*{re.escape(key or '')}[ \t\"']*[=.\]]"
    found = list(re.finditer(start, text, re.M | re.I)) if key else []
    if not found:
        return RulesError._around(fault, f"{source}: ", file=source)
    if item is not None and item < len(found) and "[[" in found[item][0]:
        return at_offset(text, source, fault, found[item].start())
    return at_offset(text, source, fault, found[0].start())


def at_offset(text: str, source: str, fault: Exception, offset: int) -> RulesError:
    """Names the line of a place in the text."""
    line = text.count("\n", 0, offset) + 1
    return RulesError._around(fault, f"{source}, line {line}: ", file=source, line=line)
