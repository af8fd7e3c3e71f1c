"""Finding a built-in game by its id, its title or another name."""

import functools
import re
import unicodedata
from typing import Any, cast

from .. import options
from ..checks import flag, wrong_type
from ..errors import RulesError
from ..spec.game import Game, GameSpec
from ..text import nearest, quote
from . import board, draw, plain, stud
from .other_names import OTHER_NAMES, OtherName

FAMILIES = {
    "Card-room games without wild cards": plain.CARD_ROOM_GAMES,
    "Home games without wild cards": plain.HOME_GAMES,
    "Draw games": draw.GAMES,
    "Board games: exactly two own cards": board.TWO_OWN_CARDS,
    "Board games: any five": board.ANY_FIVE_CARDS,
    "Stud games: the wild cards are fixed": stud.FIXED_WILD_CARDS,
    "Stud games: each player has their own wild rank": stud.OWN_WILD_RANK,
    "Stud games: the table shares its wild rank": stud.SHARED_WILD_RANK,
}

_GAMES = {game.id: game for games in FAMILIES.values() for game in games}
_made: dict[tuple[str, type], GameSpec] = {}
_LONGEST_NAME = 200
_RESPELLINGS = {"ax": "axe", "five": "5", "six": "6", "seven": "7"}
_IGNORED_WORDS = ("and", "the")
_IGNORED_AT_ENDS = ("poker", "wild")


def plain_words(text: str) -> list[str]:
    """The words of a text, in lower case and without punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"[^\W_]+", re.sub("['’ʼ`]", "", folded))


def _key(name: str) -> str:
    """What is left of a name without the case, punctuation and words that people vary."""
    words = [word for word in plain_words(name) if word not in _IGNORED_WORDS]
    while len(words) > 1 and words[0] in _IGNORED_AT_ENDS:
        del words[0]
    while len(words) > 1 and words[-1] in _IGNORED_AT_ENDS:
        del words[-1]
    return "".join(_RESPELLINGS.get(word, word) for word in words)


_OWN_NAMES = {name: OtherName(it.id, {}) for it in _GAMES.values() for name in (it.title, it.id)}
_NAMES = OTHER_NAMES | _OWN_NAMES


@functools.cache
def _by_key() -> dict[str, OtherName]:
    """Each name is also known with its words run together, where none of them can be ignored."""
    return {
        _key(text): it for name, it in _NAMES.items() for text in (name, re.sub(r"\W", "", name))
    }


def variants(*, wild: bool | None = None) -> list[str]:
    """The id of every built-in game; with `wild`, only those with wild cards, or without."""
    if wild is None:
        return list(_GAMES)
    wanted = flag(wild, "wild")
    return [game.id for game in _GAMES.values() if game.compiled.has_wild_cards == wanted]


def built_in(name: str, kind: type[Game]) -> Game:
    """A built-in game by any of its names, as an instance of `kind`."""
    if not isinstance(name, str):
        raise wrong_type("a game's name", "text", name)
    found = _by_name(name)
    if found is None:
        raise RulesError(f"unknown game {quote(name)}; {_advice(name)}")
    if (found.id, kind) not in _made:
        _made[found.id, kind] = kind(**_GAMES[found.id].__getstate__())
    return options.apply(cast(Game, _made[found.id, kind]), found.options)


def _by_name(name: str) -> OtherName | None:
    if len(name) > _LONGEST_NAME:
        return None
    return _OWN_NAMES.get(name) or _by_key().get(_key(name))


def _advice(name: str) -> str:
    # A name that brings options is suggested itself, since its id alone is another game.
    names = {_key(known): known if it.options else it.id for known, it in _NAMES.items()}
    key = nearest(_key(name[:_LONGEST_NAME]), names)
    if match := names[key] if key else nearest(name, _GAMES):
        return f"did you mean {quote(match)}?"
    return "'wildpoker games' and wildpoker.variants() list them"


def names_of(game: GameSpec) -> list[str]:
    """Every name by which a built-in game is found, under any options."""
    return [name for name, it in _NAMES.items() if it.id == game.id]


def limit_named(name: str) -> str | None:
    """The limit that a game's name asks for, as `nlhe` does."""
    found = _by_name(name)
    return None if found is None else found.limit


def twin_with_wild(game: GameSpec, wild: str) -> str | None:
    """The id of the built-in game that has the same wild rules, with these cards always wild."""
    twins = (it for it in _GAMES.values() if (it.wild, it.wild_rules) == (wild, game.wild_rules))
    return next((twin.id for twin in twins), None)


def has_borrowed_title(game: GameSpec) -> bool:
    """Whether a game has the title of a built-in game, but other rules."""
    base = _GAMES.get(game.id)
    return base is not None and game.title == base.title and bool(changed_options(game))


def changed_options(game: GameSpec) -> dict[str, Any] | None:
    """The fewest options that make a game of the built-in one with its id, if any do."""
    if game.id not in _GAMES:
        return None
    rebuilt = built_in(game.id, type(game))
    if game is rebuilt:
        return {}
    changes = {}
    for name, value in options.current(game).items():
        option = options.OPTIONS[name]
        if option.applies(rebuilt) and option.get(rebuilt) != value:
            changes[name] = value
            try:
                rebuilt = options.apply(rebuilt, {name: value})
            except RulesError:
                return None
    is_same = rebuilt.__getstate__() | {"title": game.title} == game.__getstate__()
    return changes if is_same else None
