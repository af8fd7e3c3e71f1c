"""Finding games by words of their names or their rules."""

import functools
from collections.abc import Callable

from ..catalogue.registry import FAMILIES, names_of, plain_words
from ..spec.game import GameSpec
from .rules_text import rulebook
from .titles import game_title


def search_games(search: str) -> dict[str, tuple[GameSpec, ...]]:
    """The built-in games that match, by family."""
    matches = matcher(search)
    found = {
        family: tuple(game for game in games if matches(game, family))
        for family, games in FAMILIES.items()
    }
    return {family: games for family, games in found.items() if games}


def matcher(search: str) -> Callable[[GameSpec, str], bool]:
    """Tests whether each word of `search` starts a word of a game's names, family or rules."""
    wanted = set(plain_words(search))

    def matches(game: GameSpec, family: str) -> bool:
        known = _words_of(game, family, game_title(game))
        return all(any(word.startswith(start) for word in known) for start in wanted)

    return matches


@functools.lru_cache(maxsize=256)
def _words_of(game: GameSpec, family: str, title: str) -> frozenset[str]:
    rules = rulebook(game)
    sections = (item for items in rules.sections.values() for item in items)
    rounds = (text for _, text in rules.rounds)
    # "Without wild cards" must not be found by "wild".
    group = family.removesuffix(" without wild cards")
    group += " stud" if "u" in game.compiled.outline.own else ""
    texts = title, *names_of(game), group, game.pot, *rules.wild, *rounds, *sections
    return frozenset(plain_words(" ".join(texts)))
