"""Where in a game's flow a spot starts, and which games cannot be solved from there."""

import bisect
import itertools
from collections.abc import Sequence

from .. import parts
from ..errors import DealError, RulesError
from ..parts._base import every
from ..spec.game import GameSpec
from ..text import counted, listing


def played_steps(game: GameSpec) -> Sequence[parts.Step]:
    """The game's steps, without any that only show cards just before the showdown."""
    steps = game.steps
    while isinstance(steps[-1], parts.Show):
        steps = steps[:-1]
    return steps


def first_step(game: GameSpec, n_turned: int, is_from_the_ante: bool) -> int:
    """The index of the step at which a spot with so many board cards starts.

    It is the first after that board from which only betting and board cards are left.
    """
    steps = played_steps(game)
    effects = game.compiled.outline.effects[: len(steps)]
    turned_before = [0, *itertools.accumulate(effect.board for effect in effects)]
    if n_turned not in turned_before:
        sizes = listing(map(str, sorted(set(turned_before))), "or")
        raise DealError(f"the board of {game.id} has {sizes} cards, not {n_turned}")
    after_board = turned_before.index(n_turned)
    private = [index for index, effect in enumerate(effects) if not effect.is_public]
    first = max(after_board, private[-1] + 1)

    rounds = [index for index, step in enumerate(steps) if isinstance(step, parts.Bet)]
    if not rounds or first > rounds[-1]:
        if first == after_board:
            raise DealError(f"{game.id} has no betting after {counted(n_turned, 'board card')}")
        raise _refusal(game, steps[private[-1]])
    next_round, start = (rounds[bisect.bisect_left(rounds, it)] for it in (after_board, first))
    if next_round < first:
        # Rounds are passed over, as in stud, but only for a later one with the same board.
        next_private = steps[private[bisect.bisect_left(private, next_round)]]
        if turned_before[start] > n_turned:
            raise _refusal(game, next_private)
        if is_from_the_ante:
            raise _refusal(game, next_private, "; to solve the last round, give a pot")
    elif turned_before[first] > n_turned:
        raise _refusal(game, steps[private[-1]])
    _check_rules(game, is_first_round=start == rounds[0])
    return first


def _refusal(game: GameSpec, step: parts.Step, advice: str = "") -> RulesError:
    return RulesError(
        f"{game.id} cannot be solved from here, since {step._noun} is still to come: the solver "
        f"takes only betting and board cards{advice}"
    )


def _check_rules(game: GameSpec, is_first_round: bool) -> None:
    may_keep_banned = any(not ban.automatic for ban in every(parts.Ban, game.steps))
    if game.settlement is not None:
        cause = "its losers match the pot, so that one hand is played for the next"
    elif game.openers and is_first_round:
        cause = "who may open depends on cards that are hidden"
    elif may_keep_banned or any(effect.may_drop for effect in game.compiled.outline.effects):
        cause = "its players may have chosen to give up cards, so their hands differ in size"
    else:
        return
    raise RulesError(f"{game.id} cannot be solved, since {cause}")
