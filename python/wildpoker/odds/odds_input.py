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

_UNKNOWN = bytes([UNKNOWN])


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
        game, (deal, dead, _), held, draws, turned, view = self
        compiled, ranges, settings = game.compiled, None, None
        if held:
            known, runner = self.cards.codes(), Runner(threads, None, None)
            ranges = {seat: hands_left(game, it, known, runner) for seat, it in held.items()}
        if view or compiled.has_street_rules or compiled.has_assumptions:
            settings = play_settings(draws, turned, view)
        return EquityQuery(compiled.plan, deal, dead, ranges, settings)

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
        game, hands, board, folded, dead, draw, draws_left = self
        entered, ranges = read_ranges(game, hands, runner)
        cards = read_deal(game, entered, board, folded, dead)
        deal, sure = cards.deal, {}
        for seat in ranges:
            sure[seat] = functools.partial(_in_every_hand, game, ranges[seat], runner)
        draws = read_draw_policies(game, deal, draw, draws_left, False, sure)
        return OddsInput(game, cards, ranges, draws, len(deal.board.rstrip(_UNKNOWN)))


def before_deal(game: GameSpec, players: int, draw: DrawLike, draws_left: int | None) -> OddsInput:
    """The start of a hand, with no card known."""
    deal = empty_deal(game, players)
    return OddsInput(game, DealInput(deal), {}, read_draw_policies(game, deal, draw, draws_left))


def _in_every_hand(game: GameSpec, held: Range, runner: Runner) -> bytes:
    hands = hands_left(game, held, b"", runner).codes().reshape(-1, range_size(game))
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
