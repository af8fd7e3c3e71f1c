"""Finding built-in games by words of their names or their rules."""

from ..catalogue.registry import FAMILIES, names_of, plain_words
from ..spec.game import GameSpec
from .rules_text import rulebook


def search_games(search: str) -> dict[str, tuple[GameSpec, ...]]:
    """The games that match, by family: each word of `search` must start a word of theirs."""
    wanted = set(plain_words(search))

    def matches(game: GameSpec, family: str) -> bool:
        known = plain_words(_searched_text(game, family))
        return all(any(word.startswith(start) for word in known) for start in wanted)

    found = {
        family: tuple(game for game in games if matches(game, family))
        for family, games in FAMILIES.items()
    }
    return {family: games for family, games in found.items() if games}


def _searched_text(game: GameSpec, family: str) -> str:
    rules = rulebook(game)
    sections = (item for items in rules.sections.values() for item in items)
    rounds = (text for _, text in rules.rounds)
    # "Without wild cards" must not be found by "wild".
    group = family.removesuffix(" without wild cards")
    group += " stud" if "u" in game.compiled.outline.own else ""
    return " ".join([*names_of(game), group, game.pot, *rules.wild, *rounds, *sections])
