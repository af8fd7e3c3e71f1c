"""A series of hands that each start afresh, as a match and a learning environment play them."""

import os
from collections.abc import Sequence

from ..checks import is_whole_number, wrong_type
from ..engine.chips.stakes import MAX_CHIPS, Stakes
from ..engine.config import HandConfig, checked_config, stakes_for
from ..engine.engine import Engine
from ..errors import RulesError
from ..files import PathLike
from ..game import Variant, find_variant
from ..showdown.deal_input import check_players

USUAL_BIG_BETS = 50


def series_config(
    game: Variant | PathLike,
    players: int,
    stakes: Stakes | None,
    stacks: int | Sequence[int] | None,
) -> HandConfig:
    """The configuration of every hand, but for the key of its shuffle."""
    if not isinstance(game, Variant | str | os.PathLike):
        raise wrong_type("game", "a Variant, a game's name or a .toml file", game)
    variant = game if isinstance(game, Variant) else find_variant(os.fsdecode(game))
    check_players(variant, players)
    fitted = stakes_for(variant, stakes, players)
    if stacks is None:
        stacks = min(USUAL_BIG_BETS * fitted.big_bet, MAX_CHIPS)
    by_seat = [stacks] * players if is_whole_number(stacks) else stacks
    if hasattr(by_seat, "__len__") and not isinstance(by_seat, str) and len(by_seat) != players:
        raise RulesError(f"stacks has {len(by_seat)} amounts for {players} seats")
    return checked_config(variant, by_seat, fitted, 0, b"")


def winnings(engine: Engine) -> list[int]:
    """What each seat won in a hand that has ended, scaled so that a big bet is `per_big_bet`.

    No hand follows to play for a pot that stays, so each seat has an equal share of it.
    """
    assert engine.outcome is not None
    payoffs, carried = engine.payoffs() or (), engine.outcome.carried
    return [payoff * len(payoffs) + carried for payoff in payoffs]


def per_big_bet(config: HandConfig) -> int:
    return len(config.stacks) * config.stakes.big_bet
