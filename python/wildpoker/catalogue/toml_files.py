"""House rules as TOML text and files, with errors that name the line."""

import functools
import os

from ..errors import RulesError
from ..files import PathLike, path_text, read_text, tidy
from ..files.rules import MAX_TOML_BYTES, locate, read_rules
from ..options import with_usual_names
from ..spec.game import Game, GameSpec, Origin, with_origin
from ..text import printable
from .house_rules import from_dict, to_dict
from .registry import has_borrowed_title, limit_named


def load(path: PathLike, kind: type[Game]) -> Game:
    """The game in a TOML file."""
    return from_toml(read_text(path, MAX_TOML_BYTES, RulesError), kind, printable(path_text(path)))


def from_toml(text: str, kind: type[Game], source: str = "the rules") -> Game:
    """The game in TOML text, which errors call `source`."""
    if len(text) > MAX_TOML_BYTES:
        raise RulesError(f"{source} is larger than the limit of {MAX_TOML_BYTES:,} characters")
    text = tidy(text)
    data = read_rules(text, source)
    game = from_dict(data, kind, functools.partial(locate, text, source))
    given = with_usual_names(data)
    is_untitled = "title" not in given and has_borrowed_title(game)
    limit = limit_named(given["base"]) if "base" in given else None
    return with_origin(game, Origin(os.path.basename(source) if is_untitled else None, limit))


def to_toml(game: GameSpec, whole: bool) -> str:
    """The TOML of `to_dict`."""
    import tomli_w

    text = tomli_w.dumps(to_dict(game, whole))
    if len(text.encode()) > MAX_TOML_BYTES:
        raise RulesError(f"{game.id} is past the limit of {MAX_TOML_BYTES:,} bytes for a file")
    return text
