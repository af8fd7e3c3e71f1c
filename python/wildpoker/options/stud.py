"""The options of games with up cards: how those come, and what they cost or bring."""

from dataclasses import replace
from typing import Any

from .. import parts
from ..checks import flag, one_of, whole_number
from ..errors import RulesError
from ..parts import Ban, Bet, Down, PayOrFold, Step, Trigger, Up
from ..parts._base import every
from ..parts.steps import last_round
from ..spec.game import GameSpec
from ..text import quote
from ..wilds.parsing import read_ranks
from .option import Fields, Option, edited, field, indexes, offered

_DEALINGS = {"duuuud": "1-4-1", "dduuuu": "2-4"}
_ROLLS = ("none", "first", "all")
_RANKS_THAT_PAY = ("3 9", "3", "9")
_CRACK_STEPS = (parts.PayForWild(), parts.Forfeit(), parts.Replace())


def _set_dealing(game: GameSpec, value: Any) -> Fields:
    dealing, downs = one_of(value, "dealing", tuple(_DEALINGS.values())), indexes(game, Down)
    if dealing == _DEALINGS[game.compiled.outline.own]:
        return {}
    if dealing == "2-4":
        return {"flow": (Down(), *game.flow[: downs[-1]])}
    return {"flow": (*game.flow[: downs[0]], *game.flow[downs[0] + 1 :], Down(), Bet())}


def _can_roll(game: GameSpec) -> bool:
    reads = (rule._reads(game.compiled.outline) for rule in game.wild_rules)
    by_down_card = any(it.down and not it.up for it in reads)
    return by_down_card and bool(every(Up, game.flow))


def _roll(game: GameSpec) -> str:
    rolled = [step.rolled for step in every(Up, game.flow)]
    return "none" if not rolled[0] else "all" if len(rolled) > 1 and all(rolled) else "first"


def _set_roll(game: GameSpec, value: Any) -> Fields:
    roll = "none" if value is None else one_of(value, "roll", _ROLLS)
    ups = indexes(game, Up)
    rolled = {"none": [], "first": ups[:1], "all": ups}[roll]
    return {"flow": [Up(i in rolled) if i in ups else step for i, step in enumerate(game.flow)]}


def _can_buy_up(game: GameSpec) -> bool:
    is_last_down = game.compiled.outline.own.endswith("d") and Down(or_common=True) not in game.flow
    return _can_roll(game) and is_last_down


def _set_last_card_up(game: GameSpec, value: Any) -> Fields:
    return edited(game, indexes(game, Down)[-1:], may_buy_up=flag(value, "last_card_up"))


def _can_charge(game: GameSpec) -> bool:
    """Whether a rule of the game charges the fee, or one of its options would."""
    by_option = {"buy_on_four", "pay_for_wild", "replace"} & set(game.house_options)
    return bool(by_option) or _can_buy_up(game) or game.compiled.charges_fee


def _set_pay_on(game: GameSpec, value: Any) -> Fields:
    items = value if isinstance(value, list | tuple) and value else [value]
    ranks = read_ranks(" ".join(read_ranks(quote(i) if type(i) is int else i) for i in items))
    if ranks not in _RANKS_THAT_PAY:
        raise RulesError(f"pay_on must be '3 9', '3' or '9', not {quote(value)}")
    triggers = [replace(it, ranks=ranks) if type(it) is PayOrFold else it for it in game.triggers]
    return {"triggers": triggers}


def _trigger_switch(name: str, meaning: str, trigger: Trigger) -> Option:
    def switch(game: GameSpec, value: Any) -> Fields:
        if flag(value, name) == (trigger in game.triggers):
            return {}
        return {"triggers": sorted(set(game.triggers) ^ {trigger}, key=repr)}

    return Option(name, meaning, offered(name), lambda game: trigger in game.triggers, switch)


def _hole_cards(game: GameSpec) -> int:
    return next(index for index, step in enumerate(game.flow) if not isinstance(step, Down))


def _set_hole_cards(game: GameSpec, value: Any) -> Fields:
    count = whole_number(value, "hole_cards", 4, 5, RulesError)
    return {"flow": (Down(),) * count + game.flow[_hole_cards(game) :]}


def _step_switch(name: str, meaning: str, step: Step) -> Option:
    def switch(game: GameSpec, value: Any) -> Fields:
        """Adds or removes it before the last betting round, in the order of `_CRACK_STEPS`."""
        if flag(value, name) == (step in game.flow):
            return {}
        kept = [each for each in _CRACK_STEPS if (each in game.flow) != (each == step)]
        steps = tuple(each for each in game.flow if each not in _CRACK_STEPS)
        end = last_round(steps)
        return {"flow": (*steps[:end], *kept, *steps[end:])}

    return Option(name, meaning, offered(name), lambda game: step in game.flow, switch)


OPTIONS = (
    field(
        "aces_wild",
        "an ace can be a player's own wild rank",
        lambda game: any(rule._takes_aces_wild() for rule in game.wild_rules),
    ),
    Option(
        "dealing",
        "1-4-1 deals the second down card last, and 2-4 deals it first",
        lambda game: "dealing" in game.house_options and game.compiled.outline.own in _DEALINGS,
        lambda game: _DEALINGS[game.compiled.outline.own],
        _set_dealing,
    ).among(*_DEALINGS.values()),
    Option(
        "roll",
        "players pick their up cards on no street (none), the first, or all",
        _can_roll,
        _roll,
        _set_roll,
    ).among(*_ROLLS),
    Option(
        "last_card_up",
        "a player may pay the fee to take the last card up",
        _can_buy_up,
        lambda game: every(Down, game.flow)[-1].may_buy_up,
        _set_last_card_up,
    ),
    field("fee", "what a rule charges: chips, small, big or pot", _can_charge),
    Option(
        "pay_on",
        "the ranks that cost the fee when dealt up: 3 9, or one of them",
        lambda game: "pay_on" in game.house_options and bool(every(PayOrFold, game.triggers)),
        lambda game: every(PayOrFold, game.triggers)[0].ranks,
        _set_pay_on,
    ).among(*_RANKS_THAT_PAY),
    _trigger_switch(
        "buy_on_four",
        "a player dealt a four up may pay the fee for an extra down card",
        parts.ExtraCard("4", for_fee=True),
    ),
    _trigger_switch(
        "queen_of_hearts",
        "players with a five up pay two small bets to whoever is dealt Qh up",
        parts.Bounty("Qh", paid_by="5", small_bets=2),
    ),
    Option(
        "hole_cards",
        "the number of down cards, 5 or 4",
        offered("hole_cards"),
        _hole_cards,
        _set_hole_cards,
    ).among(5, 4),
    _step_switch("pay_for_wild", "whoever hit the gap pays the fee or folds", parts.PayForWild()),
    _step_switch("forfeit", "whoever hit the gap throws away a down card", parts.Forfeit()),
    _step_switch("replace", "anyone may pay the fee to exchange a down card", parts.Replace()),
    Option(
        "auto_discard",
        "the banned rank is thrown away for the players, rather than by them",
        lambda game: bool(every(Ban, game.flow)),
        lambda game: every(Ban, game.flow)[0].automatic,
        lambda game, value: edited(game, indexes(game, Ban), automatic=flag(value, "auto_discard")),
    ),
)
