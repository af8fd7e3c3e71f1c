"""The input of all odds: the cards known, the ranges and the draws, which make Rust's query."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._core import EquityQuery
from ..cards import UNKNOWN, CardsLike
from ..checks import whole_number
from ..showdown.deal_input import DealInput, empty_deal
from ..spec.game import GameSpec
from .choices.draw_policies import DrawLike, DrawPolicies, read_draw_policies
from .choices.strategies import ViewInput, play_settings, strategies
from .ranges import Range, hands_left, range_size
from .ranges.seats import SeatLike, read_seats
from .runner import Runner


class OddsInput(NamedTuple):
    """What is known of a hand, and how it is played on. It can go to another process.

    Board cards past those `turned` are hypothetical, as in `outs`: no seat saw them when it chose.
    """

    game: GameSpec
    cards: DealInput
    ranges: Mapping[int, Range]
    draws: DrawPolicies
    turned: int = 0
    view: ViewInput | None = None

    def unsolved_query(self, threads: int = 1) -> EquityQuery:
        """The query without its strategies, which is quick to make and checks the input."""
        game, (deal, dead, _), ranges = self.game, self.cards, {}
        if self.ranges:
            known, runner = self.cards.codes(), Runner(threads, None, None)
            ranges = {seat: hands_left(game, it, known, runner) for seat, it in self.ranges.items()}
        settings = play_settings(self.draws, self.turned, self.view)
        return EquityQuery(game.compiled.plan, deal, dead, ranges, settings)

    def solved(self, query: EquityQuery) -> EquityQuery:
        """An `unsolved_query` with the strategies that it needs."""
        needs = query.draws_best, query.looks_ahead
        if not any(needs):
            return query
        return query.with_strategies(strategies(self.game, self.draws, *needs))

    def query(self, threads: int = 1) -> EquityQuery:
        return self.solved(self.unsolved_query(threads))


def before_deal(game: GameSpec, players: int, draw: DrawLike, draws_left: int | None) -> OddsInput:
    """The start of a hand, with no card known."""
    deal = empty_deal(game, whole_number(players, "players"))
    return OddsInput(game, DealInput(deal), {}, read_draw_policies(game, deal, draw, draws_left))


def read_odds_input(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    draw: DrawLike,
    draws_left: int | None,
    runner: Runner,
) -> OddsInput:
    """From the arguments of `Variant.equity`."""
    cards, ranges = read_seats(game, hands, board, folded, dead, runner)
    sure = {
        seat: functools.partial(_in_every_hand, game, it, runner) for seat, it in ranges.items()
    }
    draws = read_draw_policies(game, cards.deal, draw, draws_left, ranges=sure)
    return OddsInput(game, cards, ranges, draws, len(cards.deal.board.rstrip(bytes([UNKNOWN]))))


def _in_every_hand(game: GameSpec, held: Range, runner: Runner) -> bytes:
    hands = hands_left(game, held, b"", runner).codes().reshape(-1, range_size(game))
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
