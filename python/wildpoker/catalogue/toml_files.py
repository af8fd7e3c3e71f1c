"""House rules as TOML text and files, with errors that name the line."""

import functools
import os
import re

from ..errors import RulesError
from ..files import PathLike, path_text, read_text, tidy
from ..files.toml import NotToml, read_toml
from ..spec.game import Game, GameSpec
from ..text import printable, quote
from .house_rules import from_dict, to_dict
from .registry import has_borrowed_title

MAX_TOML_BYTES = 100_000

_CURLY_QUOTES = set("“”„‘’")
_BARE_WORDS = re.compile(r"[\w -]+=\s*([^\W\d][\w ,-]*|\d[\w-]*[ ,][\w ,-]+)")


def load(path: PathLike, kind: type[Game]) -> Game:
    """The game in a TOML file."""
    return from_toml(read_text(path, MAX_TOML_BYTES, RulesError), kind, printable(path_text(path)))


def from_toml(text: str, kind: type[Game], source: str = "the rules") -> Game:
    """The game in TOML text, which errors call `source`."""
    if len(text) > MAX_TOML_BYTES:
        raise RulesError(f"{source} is larger than the limit of {MAX_TOML_BYTES:,} characters")
    text = tidy(text)
    try:
        data = read_toml(text)
    except NotToml as fault:
        message = f"{source} is not valid TOML: {fault}{_advice(text, fault)}"
        raise RulesError(message, file=source, line=fault.line) from None
    game = from_dict(data, kind, functools.partial(_locate, text, source))
    is_untitled = "title" not in map(str.lower, data) and has_borrowed_title(game)
    return game._from_file(os.path.basename(source)) if is_untitled else game


def to_toml(game: GameSpec, whole: bool) -> str:
    """The TOML of `to_dict`."""
    import tomli_w

    text = tomli_w.dumps(to_dict(game, whole))
    if len(text.encode()) > MAX_TOML_BYTES:
        raise RulesError(f"{game.id} is past the limit of {MAX_TOML_BYTES:,} bytes for a file")
    return text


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


def _locate(text: str, source: str, fault: Exception, key: str | None, item: int) -> RulesError:
    """Names the line of a key or, where a list is written as `[[key]]` tables, of an item."""
    start = rf"^[ \t\[\"']*{re.escape(key or '')}[ \t\"']*[=.\]]"
    found = list(re.finditer(start, text, re.M | re.I)) if key else []
    if not found:
        return RulesError._around(fault, f"{source}: ", file=source)
    is_table = item < len(found) and "[[" in found[item][0]
    line = text.count("\n", 0, found[item if is_table else 0].start()) + 1
    return RulesError._around(fault, f"{source}, line {line}: ", file=source, line=line)
