"""The strategies that make the choices left in a deal. Each is worked out once, and cached."""

from typing import NamedTuple

from ..._core import Lookahead, PlayOptions, SolvedDraw, Strategies
from ...forks import delays_forks
from ...spec.game import GameSpec
from ..cache import cached
from .draw_policies import DrawPolicies


class ViewInput(NamedTuple):
    """What a seat's `View` tells the odds, beside its deal.

    Attributes:
        offered: The cards on the table, for a seat to take.
        gifts: For each pass, whom the viewer gave to, what, and what came back if that seat gave
            to the viewer.
        may_wash_out: Whether a washout would end the hand.
        skill: For each seat, the chance that it has made its choices well, and not at random.
    """

    offered: bytes
    gifts: tuple[tuple[int, bytes, bytes | None], ...]
    may_wash_out: bool
    skill: tuple[float, ...]


@delays_forks
def play_settings(
    draws: DrawPolicies, turned: int = 0, view: ViewInput | None = None
) -> PlayOptions:
    """For Rust: how a deal is played on, from so many board cards `turned` or from a view."""
    return PlayOptions(draws.policies, draws.left, draws.foreseen, turned, view)


@cached
def solved_draw(game: GameSpec, board: bytes, opponents: int, draws: int) -> SolvedDraw:
    """The best holds at a game's last `draws` draws."""
    return SolvedDraw(game.compiled.plan, board, opponents, draws)


@cached
def lookahead(game: GameSpec, opponents: int) -> Lookahead:
    """The tables for every choice but a solved draw."""
    return Lookahead(game.compiled.plan, opponents)


def strategies(
    game: GameSpec, draws: DrawPolicies, draws_best: bool, looks_ahead: bool
) -> Strategies:
    """The solved draws if a seat `draws_best`, and the tables for any other choice."""
    n_draws, boards = draws.left or len(game.compiled.draws), draws.boards if draws_best else ()
    solved = [solved_draw(game, board, draws.opponents, n_draws) for board in boards]
    needs_tables = looks_ahead or (draws_best and not solved)
    return Strategies(
        game.compiled.plan, solved, lookahead(game, draws.opponents) if needs_tables else None
    )
