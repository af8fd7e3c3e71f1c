"""The dealer's list of games, and each one's rules and options."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from ..catalogue.registry import FAMILIES
from ..errors import RulesError
from ..game import Variant, variant
from ..options import OPTIONS, in_order, read_option
from ..options.differences import differences
from ..prose.phrases import wild_summary
from ..prose.rules_text import houses_differ, rulebook
from ..prose.search import matcher
from ..prose.titles import option_as_typed, title_with_options
from ..text import capitalized, sentence
from .cards import board_places

_OFFERED, _BY_NAME = "The host's games", "By its name"


def _by_key(offered: Sequence[Variant]) -> dict[str, Variant]:
    """No built-in game's name has a `#`."""
    return {f"#{number}": game for number, game in enumerate(offered)}


def find_game(offered: Sequence[Variant], key: str, options: Mapping[str, str]) -> Variant:
    """A game of the list, with options as they are typed. Nothing here is a file's name."""
    return with_typed_options(_by_key(offered).get(key) or variant(key), options)


def with_typed_options(game: Variant, options: Mapping[str, str]) -> Variant:
    try:
        return game.with_options(**{name: read_option(name, it) for name, it in options.items()})
    except TypeError as error:
        raise RulesError(str(error)) from None


def still_applying(game: Variant, options: Mapping[str, str], changed: str) -> dict[str, str]:
    """Without the options that the one just `changed` has ended, as a high pot ends a qualifier."""
    kept: dict[str, str] = {}
    for name in in_order(options):
        if name == changed or name in with_typed_options(game, kept).options:
            kept[name] = options[name]
    return kept


def game_list(offered: Sequence[Variant], search: str, players: int) -> list[dict[str, Any]]:
    """The games that match and that seat so many, by family, with the host's first."""
    families = {_OFFERED: _by_key(offered)}
    families |= {name: {it.id: variant(it.id) for it in games} for name, games in FAMILIES.items()}
    listed, named, matches = [], None, matcher(search)
    with contextlib.suppress(RulesError):
        named = variant(search).id
        families = {_BY_NAME: {named: variant(named)}} | families
    for family, games in families.items():
        found = [
            {"key": key, "title": title_with_options(game), "wild": wild_summary(game)}
            for key, game in games.items()
            if players <= game.max_players
            and (family == _BY_NAME if key == named else matches(game, family))
        ]
        listed += [{"family": family, "games": found}] if found else []
    return listed


def rules(game: Variant) -> dict[str, Any]:
    words = rulebook(game)
    wild = {"Wild": [*map(sentence, words.wild), *filter(None, [words.wild_notes])]}
    return {
        "title": title_with_options(game),
        "summary": words.summary,
        "board": board_places(game),
        "sections": [it for it in (wild | words.sentences()).items() if it[1]],
        "note": houses_differ(differences(game)),
    }


def option_list(game: Variant) -> list[dict[str, Any]]:
    """An option with no `values` takes any text."""
    listed = []
    for name, value in game.options.items():
        usual = [*OPTIONS[name].values(game)] or ([False, True] if type(value) is bool else [])
        values = [*dict.fromkeys(map(option_as_typed, [*usual, value]))] if usual else []
        listed.append(
            {
                "name": name,
                "label": capitalized(name.replace("_", " ")),
                "meaning": OPTIONS[name].meaning,
                "value": option_as_typed(value),
                "values": values,
            }
        )
    return listed
