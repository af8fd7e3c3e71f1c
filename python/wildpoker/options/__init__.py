"""House options. Each reads its value from a game's parts, and sets it by changing them."""

import contextlib
import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from ..checks import TRUTHS
from ..errors import RulesError
from ..spec.game import Game, GameSpec
from ..text import nearest, quote
from ..text.names import usual_name
from ..wilds.parsing import check_something_is_wild
from . import general, home, match_pot, stud

# An option comes after those that decide whether it applies.
OPTIONS = {option.name: option for it in (general, stud, home, match_pot) for option in it.OPTIONS}

_MAY_MAKE_ROOM = ("low", "jokers", "deck", "openers")
_OTHER_NAMES = {
    "wild_cards": "wild",
    "jacks_or_better": "openers",
    "roll_your_own": "roll",
    "naturals_win": "purity",
    "5_of_a_kind": "five_of_a_kind",
}


def current(game: GameSpec) -> dict[str, Any]:
    """Every option that applies to a game, with its value."""
    return {name: option.get(game) for name, option in OPTIONS.items() if option.applies(game)}


def apply(game: Game, changes: Mapping[str, Any], later: Mapping[str, Any] | None = None) -> Game:
    """A game with some options set. They are taken in the order of `OPTIONS`, not of `changes`.

    A caller that sets options one at a time gives all of them as `later`.
    """
    changes = with_usual_names(changes)
    for name in in_order(changes):
        option = OPTIONS.get(name)
        if option is None or not option.applies(game):
            raise RulesError(_refusal(game, name))
        # One value may sum up several parts, so giving the value that they have must leave them be.
        old, value = option.get(game), changes[name]
        if type(value) is not type(old) or value != old:
            changed = _replaced(game, option.set(game, value), later or changes)
            game = game if option.applies(changed) and option.get(changed) == old else changed
    check_something_is_wild(changes.get("wild"), game.compiled.jokers)
    return game


def _replaced(game: Game, fields: Mapping[str, Any], changes: Mapping[str, Any]) -> Game:
    """A change may fit only with a later one, as a low pot of four cards does with Badugi."""
    try:
        return dataclasses.replace(game, **fields)
    except RulesError:
        needed = {name: changes[name] for name in _MAY_MAKE_ROOM if name in changes}
        with contextlib.suppress(RulesError, TypeError):
            return dataclasses.replace(game, **{**fields, **needed})
        raise


def with_usual_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """`values`, each under its `option_name`."""
    renamed: dict[str, Any] = {}
    for name, value in values.items():
        if option_name(name) in renamed:
            raise RulesError(f"{quote(option_name(name))} is given twice")
        renamed[option_name(name)] = value
    return renamed


def option_name(name: str) -> str:
    """The usual name for an option or a field, however its words are written."""
    plain = re.sub("[- ]", "_", name.strip().lower())
    return _OTHER_NAMES.get(plain, plain)


def in_order(names: Mapping[str, Any]) -> list[str]:
    """Names in the order in which options are set, with any that are not options last."""
    return [name for name in OPTIONS if name in names] + [n for n in names if n not in OPTIONS]


def read_option(name: str, text: str) -> Any:
    """The value of an option that was typed as text, as in `qualifier=8` or `purity=true`."""
    word = text.strip().lower()
    if option_name(name) in ("wild", "deck", "pay_on", "roll", "dealing", "form"):
        return text
    if re.fullmatch("-?[0-9]{1,18}", word):
        return int(word)
    if word == "none":
        return None
    return TRUTHS.get(word, text)


def _refusal(game: GameSpec, name: str) -> str:
    valid = current(game)
    if name in OPTIONS:
        fault = f"the option {quote(name)} does not apply to {game.id}"
        if name in ("low", "qualifier") and "pot" in valid:
            fault += " unless pot is 'low' or 'split'"
        if name == "high":
            fault += " unless pot is 'high' or 'split'"
        if name == "spade":
            fault += ", since it needs a game of stud with a high pot"
    else:
        match = nearest(name, valid)
        hint = f" (did you mean {quote(match)}?)" if match else ""
        if pot := usual_name(name, ("split", "high", "low")):
            hint = f" (did you mean pot={pot}?)"
        fault = f"unknown option {quote(name)}{hint} for {game.id}"
    return f"{fault}; its options are {', '.join(valid)}"
