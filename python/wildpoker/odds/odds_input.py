"""The input of all odds: the cards known, the ranges and the draws, which make Rust's query."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._core import EquityQuery
from ..cards import UNKNOWN, CardsLike
from ..showdown.deal_input import DealInput, empty_deal, read_deal
from ..spec.game import GameSpec
from .choices.draw_policies import DrawLike, DrawPolicies, read_draw_policies
from .choices.strategies import ViewInput, play_settings, strategies
from .ranges import Range, hands_left, range_size
from .ranges.seats import SeatLike, read_ranges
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


class OddsArguments(NamedTuple):
    """The arguments of `Variant.equity` that say what is known, as the caller gave them."""

    game: GameSpec
    hands: Sequence[SeatLike]
    board: CardsLike | None = None
    folded: Iterable[int] | None = ()
    dead: CardsLike | None = None
    draw: DrawLike = None
    draws_left: int | None = None

    def read(self, runner: Runner) -> OddsInput:
        game = self.game
        entered, ranges = read_ranges(game, self.hands, runner)
        cards = read_deal(game, entered, self.board, self.folded, self.dead)
        sure = {n: functools.partial(_in_every_hand, game, it, runner) for n, it in ranges.items()}
        draws = read_draw_policies(game, cards.deal, self.draw, self.draws_left, ranges=sure)
        return OddsInput(game, cards, ranges, draws, len(cards.deal.board.rstrip(bytes([UNKNOWN]))))


def before_deal(game: GameSpec, players: int, draw: DrawLike, draws_left: int | None) -> OddsInput:
    """The start of a hand, with no card known."""
    deal = empty_deal(game, players)
    return OddsInput(game, DealInput(deal), {}, read_draw_policies(game, deal, draw, draws_left))


def _in_every_hand(game: GameSpec, held: Range, runner: Runner) -> bytes:
    hands = hands_left(game, held, b"", runner).codes().reshape(-1, range_size(game))
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
