"""Reading TOML, within limits that keep it quick."""

import re
from collections.abc import Callable
from typing import Any

from ..errors import WildPokerError
from ..text import printable, quote

KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
COMMENT_OR_STRING = (
    r"""\#.*+|'{3}(?s:.*?)(?:'{3,5}|\Z)|"{3}(?s:\\.|.)*?(?:"{3,5}|\Z)"""
    r"""|'[^'\n]*+'?|"(?:[^"\\\n]|\\.)*+"?"""
)
"""Matches a comment or a string, so that a search can skip any TOML inside it."""

# A parser takes time and memory in the square of a key's parts.
_MOST_PARTS = 64
_DEEP_KEY = re.compile(rf"(?P<deep>(?:\.[ \t]*+{KEY}[ \t]*+){{{_MOST_PARTS}}})|{COMMENT_OR_STRING}")


class NotToml(WildPokerError):
    """Why a text cannot be read as TOML."""


def read_toml(
    text: str, lines_above: int = 0, number: Callable[[str], Any] = float
) -> dict[str, Any]:
    """The table in a text. `number` reads a number that has a point."""
    import tomli

    if text.count(".") >= _MOST_PARTS and any(found["deep"] for found in _DEEP_KEY.finditer(text)):
        raise NotToml(f"it nests too deeply, with a key of over {_MOST_PARTS} parts")
    try:
        return tomli.loads(text, parse_float=number)
    except RecursionError:
        raise NotToml("it nests too deeply") from None
    except tomli.TOMLDecodeError as fault:
        line = lines_above + min(fault.lineno, text.rstrip().count("\n") + 1)
        place = f"(at line {line}, column {fault.colno})"
        unseen = text[fault.pos : fault.pos + 1].strip("\t\n\r")
        if not unseen.isprintable():
            place += f", where there is the unseen character {quote(unseen)}"
        raise NotToml(f"{printable(fault.msg[:200])} {place}", line=line) from None
    except ArithmeticError:
        raise NotToml("a number in it has too large an exponent") from None
    except ValueError as fault:
        raise NotToml(printable(str(fault)[:200])) from None
